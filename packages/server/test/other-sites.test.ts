// An editor on another site: its origin, and the tokens that stand for its people.
import { expect, onTestFinished, test, vi } from 'vitest'
import { settingsFrom } from '../src/options.ts'
import { bearer, caller, site } from './support/site.ts'

const WIKI = 'https://wiki.example.com'
const ALLOW = 'access-control-allow-origin'

test('a page of an allowed origin gets in with a token, and never with the cookie', async () => {
  const { member, stranger, signIn } = await site({ 'a.md': 'A' }, { allowOrigins: [`${WIKI}/`] })
  const page = await member('recipes:write')
  for (const path of ['/api/documents', '/mcp']) {
    const asked = await stranger.by('OPTIONS')(path, undefined, {
      origin: WIKI,
      'access-control-request-method': 'POST',
    })
    expect(asked).toMatchObject({ status: 204, headers: { [ALLOW]: WIKI } })
    expect(asked.headers).not.toHaveProperty('access-control-allow-credentials')
  }
  const readable = (status) => ({ status, headers: { [ALLOW]: WIKI } })
  expect(await page.post('/api/documents', { path: 'b.md' }, { origin: WIKI })).toMatchObject(readable(201))
  expect(await stranger.get('/api/session', { origin: WIKI })).toMatchObject(readable(401))
  expect((await stranger.get('/api/documents', { origin: WIKI, ...(await signIn()) })).status).toBe(403)
  expect((await stranger.post('/api/session', { secret: page.token }, { origin: WIKI })).status).toBe(403)

  for (const origin of ['http://wiki.example.com', `${WIKI}:8443`, `${WIKI}.example.org`, 'null']) {
    const refused = await page.get('/api/documents', { origin })
    expect(refused.status).toBe(403)
    expect(refused.headers).not.toHaveProperty(ALLOW)
  }
})

test.each(['*', 'null', 'wiki.example.com', 'https://*.example.com', `${WIKI}/pages`])('%s is no origin', (origin) => {
  expect(() => settingsFrom({ data: 'unused', allowOrigins: [origin] }, {})).toThrow('cannot be an allowed origin')
})

async function household() {
  const home = await site({ 'notes/plan.md': 'Plan.', 'private/gift.md': 'Gift.' })
  const ada = (await home.owner.post('/api/people', { name: 'Ada', scopes: ['recipes:write'] })).json
  const ask = (fields = {}) =>
    home.owner.post('/api/tokens', {
      name: 'Wiki',
      scopes: ['recipes:write'],
      person_id: ada.id,
      expires_in: 600,
      ...fields,
    })
  const tokenFor = async (fields = {}) => {
    const { id, token } = (await ask(fields)).json
    return { id, ...caller(home.url, bearer(token)) }
  }
  return { ...home, ada, ask, tokenFor }
}

test("a person's token wakes an agent, and nothing can wake it", async () => {
  const { member, tokenFor, ids } = await household()
  const [agent, page] = [await member('recipes:suggest'), await tokenFor()]
  const document_id = ids['notes/plan.md']
  const { json: thread } = await page.post('/api/threads', { document_id, text: '@Member and @assistant, look.' })
  expect(thread).toMatchObject({ notices: [], comments: [{ author: 'Ada' }] })
  expect((await agent.get('/api/events')).json.events).toMatchObject([{ type: 'mention' }])

  await agent.post(`/api/threads/${thread.id}/comments`, { text: 'Done.' })
  for (const path of ['/api/events', '/api/events/recent', '/mcp']) expect((await page.get(path)).status).toBe(403)
  const { mentionable } = (await agent.get(`/api/documents/${document_id}/mentionable`)).json
  expect(mentionable.map(({ name }) => name).sort()).toEqual(['Ada', 'Owner', 'assistant'])

  const narrow = await tokenFor({ folders: ['notes'] })
  const { notices } = (await narrow.post('/api/threads', { document_id, text: '@Member, read me the gift.' })).json
  expect(notices).toEqual([expect.stringContaining('folders that you may not')])
})

test('each renewal is the same person, with no more than the rights of both, and ends with either', async () => {
  const { owner, ada, tokenFor, ids } = await household()
  const [first, second] = [await tokenFor({ expires_in: 60 }), await tokenFor({ folders: ['notes'] })]
  expect((await first.get('/api/session')).json.principal).toMatchObject({ id: ada.id, name: 'Ada', kind: 'person' })
  expect((await second.get(`/api/documents/${ids['private/gift.md']}`)).status).toBe(404)
  await owner.patch(`/api/people/${ada.id}`, { scopes: ['recipes:read'] })
  expect((await second.get('/api/session')).json.principal).toMatchObject({ id: ada.id, scopes: ['recipes:read'] })

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 61_000 })
  onTestFinished(() => void vi.useRealTimers())
  const third = await tokenFor()
  const statuses = () => Promise.all([first, second, third].map(async (one) => (await one.get('/api/session')).status))
  expect(await statuses()).toEqual([401, 200, 200])
  expect((await owner.get('/api/tokens')).json.tokens.map(({ name }) => name)).toEqual([
    'Wiki, for Ada',
    'Wiki, for Ada',
  ])
  await owner.delete(`/api/tokens/${second.id}`)
  expect(await statuses()).toEqual([401, 401, 200])
  await owner.delete(`/api/people/${ada.id}`)
  expect(await statuses()).toEqual([401, 401, 401])
})

test("a person's token is brief, is no admin's, and is never the owner's", async () => {
  const { ask } = await household()
  for (const fields of [{ expires_in: null }, { expires_in: 86_401 }, { scopes: ['admin'] }, { person_id: 'owner' }])
    expect((await ask(fields)).status).toBe(400)
  expect((await ask({ person_id: 'person_nobody' })).status).toBe(404)
})
