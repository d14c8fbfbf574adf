import { once } from 'node:events'
import { hostname } from 'node:os'
import { expect, onTestFinished, test, vi } from 'vitest'
import WebSocket from 'ws'
import { describeOnPostgres, newDatabase } from '../../../test/support/postgres.ts'
import { app } from './support/app.ts'
import { bearer, caller, cookieFrom, ownerToken, site } from './support/site.ts'

const EMPTY_SYNC_STEP_1 = Uint8Array.of(0, 0, 1, 0)
const elsewhere = { origin: 'https://elsewhere.example' }

/** The code that the socket is closed with, or `open` once the server has answered it. */
async function knock(url, path, headers = {}) {
  const socket = new WebSocket(url.replace('http', 'ws') + path, { headers })
  onTestFinished(() => socket.terminate())
  socket.on('open', () => socket.send(EMPTY_SYNC_STEP_1))
  return Promise.race([once(socket, 'message').then(() => 'open'), once(socket, 'close').then(([code]) => code)])
}

test('an invited person signs in once by their link, and is out when removed', async () => {
  const { owner, stranger, url } = await site()
  const invited = (await owner.post('/api/people', { name: 'Ada', scopes: ['recipes:read'] })).json
  const [address, secret] = invited.url.split('#')
  expect(address).toBe(`${url}/sign-in`)
  expect((await stranger.get('/api/session', bearer(secret))).status).toBe(401)
  const racers = await Promise.all([1, 2, 3].map(() => stranger.post('/api/session', { secret })))
  expect(racers.map(({ status }) => status).sort()).toEqual([200, 401, 401])
  const signedIn = racers.find(({ status }) => status === 200)
  expect(signedIn.headers['set-cookie'][0]).toMatch(/; Path=\/; HttpOnly; SameSite=Lax$/)
  const ada = caller(url, cookieFrom(signedIn))
  await owner.patch(`/api/people/${invited.id}`, { scopes: ['recipes:write'] })
  expect((await ada.get('/api/session')).json.principal).toMatchObject({ name: 'Ada', scopes: ['recipes:write'] })
  await owner.delete(`/api/people/${invited.id}`)
  expect((await ada.get('/api/documents')).status).toBe(401)
})

test('signing out ends the cookie on the server, and not the token that it came from', async () => {
  const { owner, url, signIn } = await site()
  const browser = caller(url, await signIn())
  expect((await browser.delete('/api/session')).headers['set-cookie'][0]).toContain('Max-Age=0')
  expect((await browser.get('/api/session')).status).toBe(401)
  expect((await owner.get('/api/session')).status).toBe(200)
})

test('revoking a token closes its sockets', async () => {
  const { owner, open } = await site({ 'a.md': '' })
  const { id, token } = (await owner.post('/api/tokens', { name: 'Tablet', scopes: ['recipes:read'] })).json
  const tablet = await open('a.md', token).synced()
  await owner.delete(`/api/tokens/${id}`)
  await expect.poll(() => tablet.closes).toEqual([4401])
})

test("another site's page cannot use the cookie", async () => {
  const { url, signIn, stranger } = await site({ 'a.md': '' })
  const cookie = await signIn()
  const browser = caller(url, cookie)
  const foreign = [elsewhere, { origin: 'null' }, { origin: 'http://127.0.0.1:1' }, { 'sec-fetch-site': 'same-site' }]
  for (const headers of foreign) {
    expect((await browser.post('/api/documents', { path: 'b.md' }, headers)).status).toBe(403)
    expect((await browser.delete('/api/session', undefined, headers)).status).toBe(403)
    expect((await stranger.post('/api/session', { secret: ownerToken }, headers)).status).toBe(403)
  }
  expect(await knock(url, '/ws/a.md', { ...cookie, ...elsewhere })).toBe(4403)
  expect(await knock(url, '/ws/a.md', { ...cookie, origin: url })).toBe('open')
  expect((await browser.post('/api/documents', { path: 'b.md' }, { origin: url })).status).toBe(201)
})

test('a token opens a socket from any page, but MCP and the API from none but ours', async () => {
  const { url, owner, signIn } = await site({ 'a.md': '' })
  expect((await owner.get('/api/documents', elsewhere)).status).toBe(403)
  expect(await knock(url, `/ws/a.md?token=${ownerToken}`, elsewhere)).toBe('open')
  expect(await knock(url, '/ws/a.md', bearer(ownerToken))).toBe('open')
  expect(await knock(url, '/ws/a.md?token=wrong', { ...(await signIn()), ...elsewhere })).toBe(4401)
  expect(await knock(url, '/ws/a.md')).toBe(4401)
  expect(await knock(url, `/ws/a.md?token=${ownerToken}&store=another`)).toBe(4409)
  expect((await owner.post('/mcp', {}, elsewhere)).status).toBe(403)
  expect((await caller(url, await signIn()).post('/mcp', {})).status).toBe(401)
})

test.each(['100% rye.md', 'What now?.md', 'Супы/борщ.md'])('a stock editor opens %s', async (path) => {
  const { open } = await site({ [path]: 'here' })
  await open(path).sees('here')
  await open(encodeURIComponent(path)).sees('here')
})

test.each([
  ['127.0.0.1', 'localhost:4700', 200],
  ['127.0.0.1', '[::1]', 200],
  ['127.0.0.1', 'recipes.example.com', 200],
  ['127.0.0.1', 'rebound.example', 403],
  ['127.0.0.1', 'localhost.rebound.example', 403],
  ['127.0.0.1', '127.0.0.1.rebound.example', 403],
  ['127.0.0.1', '192.0.2.7', 403],
  ['0.0.0.0', '192.0.2.7:4700', 200],
  ['0.0.0.0', '[2001:db8::7]', 200],
  ['0.0.0.0', `${hostname().split('.')[0]}.local`, 200],
  ['0.0.0.0', 'rebound.example', 403],
])('listening on %s, the Host %s gets %i', async (bind, host, status) => {
  const { url, owner, stranger } = await site({ 'a.md': '' }, { bind, publicUrl: 'https://recipes.example.com' })
  const answer = await owner.get('/api/documents', { host })
  expect(answer.status).toBe(status)
  if (status === 403) expect(answer.json.error.message).toContain('--public-url')
  expect((await stranger.get('/.well-known/oauth-authorization-server', { host })).status).toBe(status)
  expect(await knock(url, `/ws/a.md?token=${ownerToken}`, { host })).toBe(status === 200 ? 'open' : 4403)
  expect((await stranger.get('/healthz', { host })).status).toBe(200)
})

test('behind a proxy, links and cookies follow the public URL', async () => {
  const origin = 'https://recipes.example.com'
  const { owner, stranger } = await site({}, { publicUrl: `${origin}/` })
  const link = (await owner.post('/api/sign-in-links', undefined, { 'x-forwarded-host': 'other.example' })).json.url
  expect(link).toContain(`${origin}/sign-in#`)
  const secret = link.split('#')[1]
  expect((await stranger.post('/api/session', { secret }, { origin: 'http://recipes.example.com' })).status).toBe(403)
  expect((await stranger.post('/api/session', { secret }, { origin })).headers['set-cookie'][0]).toContain('; Secure')
})

test('too many requests wait for the next minute, and hold up nobody else', async () => {
  const { owner, member } = await site({}, { limits: { requestsPerMinute: 2 } })
  const busy = await member('recipes:read')
  for (const _ of [1, 2]) expect((await busy.get('/api/documents')).status).toBe(200)
  const refused = await busy.post('/mcp', {})
  expect(refused).toMatchObject({ status: 429, text: expect.stringContaining('STOCKPOT_LIMIT_REQUESTS_PER_MINUTE') })
  expect((await owner.get('/api/documents')).status).toBe(200)
  const later = performance.now() + Number(refused.headers['retry-after']) * 1000
  const clock = vi.spyOn(performance, 'now').mockReturnValue(later)
  onTestFinished(() => clock.mockRestore())
  expect((await busy.get('/api/documents')).status).toBe(200)
})

test('each message of an MCP batch counts as a request', async () => {
  const { owner } = await site({}, { limits: { requestsPerMinute: 3 } })
  const pings = [1, 2].map((id) => ({ jsonrpc: '2.0', id, method: 'ping' }))
  expect([(await owner.post('/mcp', pings)).status, (await owner.post('/mcp', pings)).status]).toEqual([200, 429])
})

const guessable = { limits: { failedSignInsPerMinute: 3 } }

test('past the limit, a short token fails at every door whether it is right or wrong', async () => {
  const { url, owner, stranger } = await site({ 'a.md': '' }, guessable)
  const chef = await app(url)
  for (const _ of [1, 2, 3, 4]) expect((await stranger.get('/api/session')).status).toBe(401)
  expect((await stranger.get('/api/documents', bearer('one'))).status).toBe(401)
  expect(await knock(url, '/ws/a.md?token=two')).toBe(4401)
  expect((await owner.get('/api/documents')).status).toBe(200)
  expect((await stranger.post('/api/session', { secret: 'three' })).status).toBe(401)
  for (const token of ['four', ownerToken]) {
    const answers = [
      await stranger.post('/mcp', {}, bearer(token)),
      await stranger.post('/api/session', { secret: token }),
      await chef.answer({ token }),
    ]
    for (const answer of answers)
      expect(answer).toMatchObject({ status: 429, text: expect.stringContaining('FAILED_SIGN_INS_PER_MINUTE') })
    expect(await knock(url, `/ws/a.md?token=${token}`)).toBe(1013)
  }
  const later = performance.now() + Number((await owner.get('/api/documents')).headers['retry-after']) * 1000
  const clock = vi.spyOn(performance, 'now').mockReturnValue(later)
  onTestFinished(() => clock.mockRestore())
  expect((await owner.get('/api/documents')).status).toBe(200)
})

test('a right guess that was under way when the limit was reached fails too', async () => {
  const { library, owner, stranger } = await site({}, guessable)
  let answer: ((principal: unknown) => void) | undefined
  vi.spyOn(library.credentials, 'authenticate').mockReturnValueOnce(new Promise((resolve) => (answer = resolve)))
  const right = owner.get('/api/documents')
  await expect.poll(() => library.credentials.authenticate).toHaveBeenCalled()
  for (const token of ['one', 'two', 'three']) await stranger.get('/api/documents', bearer(token))
  answer(await library.credentials.owner())
  expect((await right).status).toBe(429)
})

test('a guesser locks out no issued token, browser or open socket, and an ended token still gets 401', async () => {
  const { url, library, stranger, member, signIn, open } = await site({ 'a.md': '' }, guessable)
  const [tablet, ended, browser] = [await member('recipes:read'), await member('admin'), caller(url, await signIn())]
  const editor = await open('a.md').synced()
  for (const token of ['1', '2', '3']) {
    for (const length of [1, 40]) await stranger.get('/api/documents', bearer(token.repeat(length)))
  }
  await library.principals.revoke(await library.credentials.owner(), 'token', ended.id)
  const statusOf = async (who) => (await who.get('/api/documents')).status
  expect([await statusOf(tablet), await statusOf(browser), await statusOf(ended)]).toEqual([200, 200, 401])
  await editor.append('Still here.')
  await open('a.md', tablet.token).sees('Still here.')
  expect(editor.closes).toEqual([])
})

test('a long owner token works however many wrong ones came before it', async () => {
  const chosen = '9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822c'
  const { stranger } = await site({}, { ...guessable, ownerToken: chosen })
  const statuses = []
  for (const token of [...[1, 2, 3, 4].map((number) => chosen + number), chosen])
    statuses.push((await stranger.get('/api/documents', bearer(token))).status)
  expect(statuses).toEqual([401, 401, 401, 429, 200])
})

describeOnPostgres('on several nodes', () => {
  test('first starts that come together make one owner token', async () => {
    const options = { data: undefined, ownerToken: undefined, ...(await newDatabase()) }
    const nodes = await Promise.all([1, 2, 3].map(() => site({}, options)))
    const made = (await Promise.all(nodes.map(({ library }) => library.credentials.makeOwnerToken()))).filter(Boolean)
    expect(made).toHaveLength(1)
    for (const { stranger } of nodes) expect((await stranger.get('/api/session', bearer(made[0]))).status).toBe(200)
  })
})
