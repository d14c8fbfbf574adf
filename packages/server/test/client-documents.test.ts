import { expect, onTestFinished, test, vi } from 'vitest'
import { redirectTo, site as webSite } from '../../library/test/support/site.ts'
import { app } from './support/app.ts'
import { bearer, caller, site } from './support/site.ts'

const CALLBACK = 'http://127.0.0.1/callback'

/** An app whose id is an address on a site of its own. `document` can be changed later. */
async function described(changes = {}, { headers = {}, allowed = true, limits = {} } = {}) {
  const pages = { '/client.json': (response) => response.writeHead(200, headers).end(JSON.stringify(document)) }
  const home = await webSite(pages, { allowed })
  const id = `${home.url}/client.json`
  const document = { client_id: id, client_name: 'Sous Chef', redirect_uris: [CALLBACK], ...changes }
  const server = await site({}, { limits })
  const chef = await app(server.url, { client_id: id })
  return { ...server, home, pages, document, chef, page: (query = {}) => server.stranger.get(chef.page(query)) }
}

test('an app connects by its address, which the person is shown, and refreshes while its site is down', async () => {
  const { chef, page, home, pages, url, owner } = await described()
  const { text } = await page()
  expect(text).toContain(`<strong>${home.host}</strong>`)
  expect(text).toContain('Any program on this device')
  const first = await chef.connect()
  expect((await owner.get('/api/apps')).json.apps).toMatchObject([{ name: 'Sous Chef' }])
  delete pages['/client.json']
  const second = (await chef.refresh(first.refresh_token)).json
  expect((await caller(url, bearer(second.access_token)).get('/api/session')).status).toBe(200)
  expect((await page()).status).toBe(400)
})

test('a document is kept for as long as it says, and then its changes count', async () => {
  const { chef, page, home, document } = await described({}, { headers: { 'cache-control': 'public, max-age=300' } })
  await chef.connect()
  document.redirect_uris = ['https://app.example/new']
  expect([(await page()).status, home.seen.requests.length]).toEqual([200, 1])
  vi.setSystemTime(Date.now() + 301_000)
  onTestFinished(() => vi.useRealTimers())
  expect((await page()).text).toContain('not an address that it registered')
  expect((await page({ redirect_uri: 'https://app.example/new' })).status).toBe(200)
})

test('an app that prefers signed requests, and can do without, connects', async () => {
  const { chef } = await described({
    token_endpoint_auth_method: 'private_key_jwt',
    token_endpoint_auth_methods_supported: ['none', 'private_key_jwt'],
  })
  expect(await chef.connect()).toHaveProperty('access_token')
})

test.each([
  [{ client_id: 'https://app.example/client.json' }, 'another address'],
  [{ redirect_uris: undefined }, 'is not JSON with'],
  [{ redirect_uris: [CALLBACK, 'javascript:alert(1)'] }, 'leads to no app'],
  [{ token_endpoint_auth_method: 'client_secret_basic' }, 'does not offer'],
  [{ padding: 'x'.repeat(20_000) }, 'could not be fetched'],
])('a document with a fault is refused on a page that leads nowhere: %#', async (changes, fault) => {
  const { status, text, headers } = await (await described(changes)).page()
  expect([status, headers.location, text]).toEqual([400, undefined, expect.stringContaining(fault)])
})

test('a private address is never connected to, and a redirect is not followed', async () => {
  const hidden = await described({}, { allowed: false })
  expect([(await hidden.page()).status, hidden.home.seen.connections]).toEqual([400, 0])
  const { pages, page, home } = await described()
  pages['/client.json'] = redirectTo('/other.json')
  expect((await page()).text).toContain('status 302')
  expect(home.seen.requests).toHaveLength(1)
})

test('only a plain address with a path is fetched, only for a consent, and not without end', async () => {
  const { page, home, chef } = await described({}, { limits: { failedSignInsPerMinute: 2 } })
  const odd = ['/', '/a/../client.json', '/client.json#x'].map((path) => home.url + path)
  for (const client_id of [...odd, `http://me@${home.host}/client.json`])
    expect((await page({ client_id })).status).toBe(400)
  expect((await chef.exchange('code')).status).toBe(401)
  expect(home.seen.connections).toBe(0)
  expect([(await page()).status, (await page()).status, (await page()).status]).toEqual([200, 200, 429])
})
