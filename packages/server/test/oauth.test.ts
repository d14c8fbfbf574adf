import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { OAuthMetadataSchema, OAuthProtectedResourceMetadataSchema } from '@modelcontextprotocol/sdk/shared/auth.js'
import { expect, onTestFinished, test, vi } from 'vitest'
import { describeOnPostgres, newDatabase } from '../../../test/support/postgres.ts'
import { temporaryFolder } from '../../library/test/support/kitchen.ts'
import { MOST_WAITING } from '../src/oauth/clients.ts'
import { app, challenge } from './support/app.ts'
import { bearer, caller, cookieFrom, ownerToken, site } from './support/site.ts'

const MINUTE = 60_000
const refusal = (error, status = 400) => ({ status, json: { error } })
const answerOf = ({ headers }) => Object.fromEntries(new URL(headers.location).searchParams)
const sessionOf = (url, tokens) => caller(url, bearer(tokens.access_token)).get('/api/session')

function letPass(ms) {
  vi.setSystemTime(Date.now() + ms)
  onTestFinished(() => vi.useRealTimers())
}

test('a refusal from /mcp leads to both documents, under the public URL', async () => {
  const base = 'https://recipes.example.com'
  const { stranger } = await site({}, { publicUrl: base })
  const pointer = `resource_metadata="${base}/.well-known/oauth-protected-resource/mcp", scope="recipes:read recipes:suggest recipes:write"`
  expect(await stranger.post('/mcp', {})).toMatchObject({
    status: 401,
    headers: { 'www-authenticate': `Bearer ${pointer}` },
  })
  expect((await stranger.get('/mcp', bearer('old'))).headers['www-authenticate']).toBe(
    `Bearer error="invalid_token", ${pointer}`,
  )
  for (const path of ['', '/mcp']) {
    const resource = await stranger.get(`/.well-known/oauth-protected-resource${path}`)
    const server = await stranger.get(`/.well-known/oauth-authorization-server${path}`)
    expect(OAuthProtectedResourceMetadataSchema.parse(resource.json)).toMatchObject({
      resource: base + path,
      authorization_servers: [base],
    })
    expect(OAuthMetadataSchema.parse(server.json)).toMatchObject({
      issuer: base,
      token_endpoint: `${base}/oauth/token`,
      code_challenge_methods_supported: ['S256'],
    })
  }
})

test('a page anywhere may discover, register and ask for tokens, but not read the consent page', async () => {
  const { stranger, url } = await site()
  const headers = { origin: 'https://app.example', 'access-control-request-headers': 'mcp-protocol-version' }
  const paths = ['/.well-known/oauth-protected-resource/mcp', '/oauth/register', '/oauth/token', '/oauth/revoke']
  for (const path of paths) {
    expect(await stranger.by('OPTIONS')(path, undefined, headers)).toMatchObject({
      status: 204,
      headers: { 'access-control-allow-origin': '*', 'access-control-allow-headers': 'mcp-protocol-version' },
    })
  }
  const chef = await app(url)
  expect((await chef.exchange('wrong', {}, headers)).headers).toMatchObject({
    'access-control-allow-origin': '*',
    'cache-control': 'no-store',
  })
  expect((await stranger.get(chef.page())).headers).not.toHaveProperty('access-control-allow-origin')
})

test('an app that asks for everything gets recipes:suggest, and is told what it lacks', async () => {
  const { url, owner } = await site()
  const chef = await app(url)
  const answer = await chef.answer(
    {},
    { scope: 'recipes:read recipes:write admin offline_access', resource: `${url}/mcp` },
  )
  expect(answer.status).toBe(303)
  expect(answerOf(answer)).toEqual({ code: expect.any(String), state: 'a b&c', iss: url })
  const tokens = (await chef.exchange(answerOf(answer).code, { resource: `${url}/mcp` })).json
  expect(tokens).toMatchObject({ token_type: 'Bearer', expires_in: 3600, scope: 'recipes:read recipes:suggest' })
  expect(await caller(url, bearer(tokens.access_token)).post('/api/documents', { path: 'a.md' })).toMatchObject({
    status: 403,
    headers: { 'www-authenticate': expect.stringMatching(/error="insufficient_scope", .*scope="recipes:write"/) },
  })
  expect((await owner.get('/api/apps')).json.apps).toMatchObject([{ name: 'Sous Chef', granted_by: 'Owner' }])
})

test('an app gets no more than it asked for, the person chose, or the person has', async () => {
  const { url, member, owner } = await site({ 'mains/a.md': '', 'soups/b.md': '' })
  const chef = await app(url)
  const rights = async (fields, query = {}) => {
    const { scopes, folders } = (await sessionOf(url, await chef.connect(fields, query))).json.principal
    return [scopes, folders]
  }
  expect(await rights({ scope: 'recipes:write', folders: 'mains\r\n soups/ ' })).toEqual([
    ['recipes:write'],
    ['mains', 'soups'],
  ])
  expect(await rights({ scope: 'recipes:write' }, { scope: 'recipes:read' })).toEqual([['recipes:read'], null])
  expect(await rights({ scope: 'admin' }, { scope: 'admin' })).toEqual([['recipes:suggest'], null])
  const { token, id } = await member('recipes:read', ['mains'])
  expect(await rights({ token, scope: 'recipes:write' })).toEqual([['recipes:read'], ['mains']])
  expect((await chef.answer({ token, folders: 'soups' })).status).toBe(400)
  expect((await chef.answer({ folders: '../x' })).status).toBe(400)
  const tokens = await chef.connect({ token })
  await owner.delete(`/api/tokens/${id}`)
  expect((await sessionOf(url, tokens)).status).toBe(401)
  expect(await chef.refresh(tokens.refresh_token)).toMatchObject(refusal('invalid_grant'))
})

test("an app's tokens cannot be traded for a cookie, another consent, or each other", async () => {
  const { url, stranger } = await site()
  const chef = await app(url)
  const { access_token, refresh_token } = await chef.connect()
  expect((await stranger.post('/api/session', { secret: access_token })).status).toBe(401)
  expect((await chef.answer({ token: access_token })).status).toBe(401)
  expect((await stranger.get('/api/session', bearer(refresh_token))).status).toBe(401)
  expect(await chef.refresh(access_token)).toMatchObject(refusal('invalid_grant'))
})

test.each([
  ['http://127.0.0.1:1/cb', 'http://127.0.0.1:53211/cb', true],
  ['http://localhost/cb?x=%2f+y', 'http://localhost:53211/cb?x=%2f+y', true],
  ['http://[::1]/', 'http://[::1]:53211/', true],
  ['cursor://anysphere.cursor-mcp/oauth/callback', 'cursor://anysphere.cursor-mcp/oauth/callback', true],
  ['vscode://auth/callback', 'vscode://auth/callback', true],
  ['com.example.app:/callback', 'com.example.app:/callback', true],
  ['https://app.example/cb', 'https://app.example:444/cb', false],
  ['https://app.example/cb', 'https://app.example/cb/more', false],
  ['http://localhost/cb', 'http://localhost/other', false],
  ['http://localhost/cb', 'http://localhost:53211/other/../cb', false],
  ['http://127.0.0.1/cb', 'http://2130706433:53211/cb', false],
  ['http://localhost', 'http://localhost:53211/', true],
  ['http://localhost/cb', 'http://localhost@app.example/cb', false],
  ['http://localhost/cb', 'not a URL', false],
])('having registered %s, returning to %s is allowed: %s', async (registered, redirect_uri, allowed) => {
  const chef = await app((await site()).url, { redirect_uris: [registered] })
  const { status, headers } = await chef.answer({}, { redirect_uri })
  expect([status, headers.location?.split(/[?&]code=/)[0]]).toEqual(allowed ? [303, redirect_uri] : [400, undefined])
})

test('a registration that cannot work is refused', async () => {
  const { stranger } = await site()
  const register = (metadata) => stranger.post('/oauth/register', metadata)
  for (const uri of [
    'javascript:alert(1)',
    ' JavaScript:1',
    'data:,',
    'http://app.example/',
    'https://a.example/#x',
    '/cb',
  ])
    expect(await register({ redirect_uris: [uri] }), uri).toMatchObject(refusal('invalid_redirect_uri'))
  const good = { redirect_uris: ['https://a.example/'] }
  const bad = [
    '{',
    {},
    { ...good, grant_types: ['password'] },
    { ...good, token_endpoint_auth_method: 'private_key_jwt' },
  ]
  for (const metadata of bad) expect(await register(metadata)).toMatchObject(refusal('invalid_client_metadata'))
})

test('registrations are bounded, and never push out an app that someone approved', async () => {
  const { url, library, stranger } = await site({}, { limits: { failedSignInsPerMinute: MOST_WAITING + 10 } })
  const chef = await app(url)
  const tokens = await chef.connect()
  for (let count = 1; count < MOST_WAITING + 10; count++) await app(url)
  expect(await stranger.post('/oauth/register', {})).toMatchObject(refusal('too_many_requests', 429))
  expect(await library.keyValueStore('oauth-clients').of('waiting')).toHaveLength(MOST_WAITING)
  expect((await chef.refresh(tokens.refresh_token)).status).toBe(200)
})

test.each([
  [{ code_challenge: undefined }, 'invalid_request'],
  [{ code_challenge_method: 'plain' }, 'invalid_request'],
  [{ response_type: 'token' }, 'unsupported_response_type'],
  [{ resource: 'https://other.example/mcp' }, 'invalid_target'],
])('asking with %j is answered with %s', async (query, error) => {
  const { url, stranger } = await site()
  expect(answerOf(await (await app(url)).answer({}, query))).toEqual({
    error,
    error_description: expect.any(String),
    state: 'a b&c',
    iss: url,
  })
  const unknown = await app(url, { redirect_uris: ['https://app.example/cb'] })
  expect(await stranger.get(unknown.page(query))).toMatchObject({ status: 400, text: expect.stringContaining(error) })
})

test('saying no needs no credential, and connects nothing', async () => {
  const { url, owner } = await site()
  const answer = await (await app(url)).answer({ token: undefined, decision: 'deny' })
  expect(answerOf(answer)).toMatchObject({ error: 'access_denied', state: 'a b&c' })
  expect((await owner.get('/api/apps')).json.apps).toEqual([])
})

test("a cookie consents only from our own page, with that page's proof", async () => {
  const { url, signIn, owner } = await site()
  const chef = await app(url)
  const proofOf = async (cookie) =>
    /name="proof" value="(\w+)"/.exec((await caller(url, cookie).get(chef.page())).text)[1]
  const cookie = await signIn()
  const answer = async (proof, origin) =>
    (await chef.answer({ token: undefined, proof }, {}, { ...cookie, origin })).status
  expect(await answer(undefined, url)).toBe(403)
  expect(await answer(await proofOf(await signIn()), url)).toBe(403)
  expect(await answer(await proofOf(cookie), 'https://app.example')).toBe(403)
  expect((await owner.get('/api/apps')).json.apps).toEqual([])
  expect(await answer(await proofOf(cookie), url)).toBe(303)
})

test('a code needs its client, verifier, address and audience, and soon expires', async () => {
  const { url } = await site()
  const [chef, other] = [await app(url), await app(url)]
  const [code, late] = [await chef.code(), await chef.code()]
  expect(await other.exchange(code)).toMatchObject(refusal('invalid_grant'))
  expect(await chef.exchange(code, { code_verifier: challenge })).toMatchObject(refusal('invalid_grant'))
  expect(await chef.exchange(code, { code_verifier: undefined })).toMatchObject(refusal('invalid_request'))
  expect(await chef.exchange(code, { redirect_uri: 'http://127.0.0.1:2/callback' })).toMatchObject(
    refusal('invalid_grant'),
  )
  expect(await chef.exchange(code, { resource: 'https://other.example' })).toMatchObject(refusal('invalid_target'))
  expect(await chef.exchange(code, { grant_type: 'password' })).toMatchObject(refusal('unsupported_grant_type'))
  expect(await chef.exchange(code, { client_id: 'https://app.example/id' })).toMatchObject(
    refusal('invalid_client', 401),
  )
  expect((await chef.exchange(code)).status).toBe(200)
  letPass(11 * MINUTE)
  expect(await chef.exchange(late)).toMatchObject(refusal('invalid_grant'))
})

test('a verifier that is too short to be secret is refused, though it fits its challenge', async () => {
  const chef = await app((await site()).url)
  const code = await chef.code({}, { code_challenge: createHash('sha256').update('1234').digest('base64url') })
  expect(await chef.exchange(code, { code_verifier: '1234' })).toMatchObject(refusal('invalid_grant'))
})

test('a repeated state is refused', async () => {
  const { url, stranger } = await site()
  const answer = await stranger.get(`${(await app(url)).page()}&state=another`)
  expect(answerOf(answer)).toMatchObject({ error: 'invalid_request' })
})

test('a client with a secret must show it, in the header or the form', async () => {
  const chef = await app((await site()).url, { token_endpoint_auth_method: 'client_secret_basic' })
  const { client_id, client_secret } = chef.client
  const code = await chef.code()
  expect(await chef.exchange(code)).toMatchObject(refusal('invalid_client', 401))
  const authorization = `Basic ${btoa(`${client_id.replaceAll('-', '%2D')}:${client_secret}`)}`
  for (const other of [{ client_id: 'another' }, { client_secret: 'another' }])
    expect(await chef.exchange(code, other, { authorization })).toMatchObject(refusal('invalid_request'))
  const tokens = (await chef.exchange(code, { client_id: undefined }, { authorization })).json
  expect(await chef.refresh(tokens.refresh_token, { client_secret: 'wrong' })).toMatchObject(
    refusal('invalid_client', 401),
  )
  expect((await chef.refresh(tokens.refresh_token, { client_secret })).status).toBe(200)
})

test('a refresh token rotates, may be repeated for half an hour, and after that ends the grant', async () => {
  const { url, owner } = await site()
  const chef = await app(url)
  const first = await chef.connect()
  letPass(61 * MINUTE)
  expect((await sessionOf(url, first)).status).toBe(401)
  expect(await chef.refresh(first.refresh_token, { scope: 'recipes:write' })).toMatchObject(refusal('invalid_scope'))
  const second = (await chef.refresh(first.refresh_token)).json
  expect(second.refresh_token).not.toBe(first.refresh_token)
  expect((await chef.refresh(first.refresh_token)).json.refresh_token).toBe(second.refresh_token)
  expect((await sessionOf(url, second)).status).toBe(200)
  letPass(31 * MINUTE)
  expect(await chef.refresh(first.refresh_token)).toMatchObject(refusal('invalid_grant'))
  expect((await sessionOf(url, second)).status).toBe(401)
  expect(await chef.refresh(second.refresh_token)).toMatchObject(refusal('invalid_grant'))
  expect((await owner.get('/api/apps')).json.apps).toEqual([])
})

test('a second window that is minutes and two rotations behind catches up, and both stay connected', async () => {
  const { url } = await site()
  const chef = await app(url)
  const shared = await chef.connect()
  const once = (await chef.refresh(shared.refresh_token)).json
  letPass(5 * MINUTE)
  const twice = (await chef.refresh(once.refresh_token)).json
  letPass(10 * MINUTE)
  const late = (await chef.refresh(shared.refresh_token)).json
  expect(late.refresh_token).toBe(twice.refresh_token)
  expect([(await sessionOf(url, twice)).status, (await sessionOf(url, late)).status]).toEqual([200, 200])
  letPass(61 * MINUTE)
  expect((await chef.refresh(late.refresh_token)).status).toBe(200)
  letPass(10 * MINUTE)
  expect((await chef.refresh(twice.refresh_token)).status).toBe(200)
})

test('an app revokes its own tokens, and no others', async () => {
  const { url, owner, open } = await site({ 'a.md': '' })
  const [chef, other] = [await app(url), await app(url)]
  const first = await chef.connect()
  expect((await other.revoke(first.refresh_token)).status).toBe(400)
  expect(await other.refresh(first.refresh_token)).toMatchObject(refusal('invalid_grant'))
  expect((await chef.revoke(ownerToken)).status).toBe(200)
  expect((await owner.get('/api/session')).status).toBe(200)
  await chef.revoke(first.access_token)
  expect((await sessionOf(url, first)).status).toBe(401)
  const second = (await chef.refresh(first.refresh_token)).json
  const editor = await open('a.md', second.access_token).synced()
  await chef.revoke(second.refresh_token)
  await expect.poll(() => editor.closes).toEqual([4401])
  expect(await chef.refresh(second.refresh_token)).toMatchObject(refusal('invalid_grant'))
})

test('the store holds no secret as it was sent', async () => {
  const data = temporaryFolder()
  const { url, signIn } = await site({}, { data })
  const chef = await app(url)
  const code = await chef.code()
  const first = (await chef.exchange(code)).json
  const second = (await chef.refresh(first.refresh_token)).json
  const confidential = await app(url, { token_endpoint_auth_method: 'client_secret_post' })
  const secrets = [ownerToken, code, confidential.client.client_secret, (await signIn()).cookie.split('=')[1]]
  for (const tokens of [first, second]) secrets.push(tokens.access_token, ...tokens.refresh_token.split('.'))
  const files = readdirSync(data).filter((name) => !name.includes('lock'))
  const stored = files.map((name) => readFileSync(join(data, name), 'latin1')).join()
  expect(stored).toContain(chef.client.client_id)
  expect(secrets.filter((secret) => stored.includes(secret))).toEqual([])
})

async function race([one, two]) {
  const chef = await app(one)
  const { client_id } = chef.client
  const nodes = [chef, await app(two)]
  const many = (ask) => Promise.all([0, 1, 0, 1, 0, 1].map((node) => ask(nodes[node])))
  const { refresh_token } = (await nodes[1].exchange(await chef.code(), { client_id })).json
  const refreshed = await many((node) => node.refresh(refresh_token, { client_id }))
  expect(refreshed.map(({ status }) => status)).toEqual(Array(6).fill(200))
  expect(new Set(refreshed.map(({ json }) => json.refresh_token)).size).toBe(1)

  const code = await chef.code()
  const winners = (await many((node) => node.exchange(code, { client_id }))).filter(({ status }) => status === 200)
  expect(winners).toHaveLength(1)
  expect((await sessionOf(two, winners[0].json)).status).toBe(401)
  expect(await chef.refresh(winners[0].json.refresh_token)).toMatchObject(refusal('invalid_grant'))
  expect((await sessionOf(two, refreshed[0].json)).status).toBe(200)
}

test('racing refreshes agree, and a code used twice gives no working token', async () => {
  const { url } = await site()
  await race([url, url])
})

describeOnPostgres('on two nodes', () => {
  test('either serves any step, and races end as on one', async () => {
    const options = { data: undefined, ...(await newDatabase()) }
    await race([(await site({}, options)).url, (await site({}, options)).url])
  })
})

test('an app that calls a tool beyond its scope is challenged to ask for it', async () => {
  const { url } = await site({ 'a.md': '' })
  const agent = caller(url, bearer((await (await app(url)).connect()).access_token))
  const call = (name, given) =>
    agent.post('/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: given } })
  expect((await call('read', { file_path: 'a.md' })).status).toBe(200)
  const batch = [{ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'move' } }]
  expect((await agent.post('/mcp', batch)).status).toBe(403)
  const refused = await call('move', { file_path: 'a.md', new_path: 'b.md' })
  expect(refused.status).toBe(403)
  expect(refused.headers['www-authenticate']).toBe(
    `Bearer error="insufficient_scope", resource_metadata="${url}/.well-known/oauth-protected-resource/mcp", scope="recipes:write"`,
  )
})

test('a new consent sets the rights of every connection, disconnects none, and the app keeps its suggestions', async () => {
  const { url, owner, ids, member } = await site({ 'mains/dal.md': 'Add salt.' })
  const chef = await app(url)
  const as = (tokens) => caller(url, bearer(tokens.access_token))
  const laptop = await chef.connect({ scope: 'recipes:write' })
  const anothers = await chef.connect({ scope: 'recipes:write', token: (await member('recipes:write')).token })
  const { id } = (
    await as(laptop).post('/api/suggestions', { document_id: ids['mains/dal.md'], old: 'salt', new: 'soy' })
  ).json
  const desktop = await chef.connect({ folders: 'mains' })
  const narrow = { scopes: ['recipes:suggest'], folders: ['mains'] }
  const refreshed = (await chef.refresh(laptop.refresh_token, { scope: laptop.scope })).json
  expect(refreshed.scope).toBe('recipes:suggest')
  for (const tokens of [laptop, refreshed, desktop])
    expect((await sessionOf(url, tokens)).json.principal).toMatchObject(narrow)
  expect((await sessionOf(url, anothers)).json.principal.scopes).toEqual(['recipes:write'])
  const { apps } = (await owner.get('/api/apps')).json
  expect(apps).toMatchObject([{ ...narrow, granted_by: 'Owner' }, { granted_by: 'Member' }])

  await chef.revoke(refreshed.refresh_token)
  expect([(await sessionOf(url, laptop)).status, (await sessionOf(url, desktop)).status]).toEqual([401, 200])
  await owner.delete(`/api/apps/${apps[0].id}`)
  const again = await chef.connect()
  expect((await sessionOf(url, desktop)).status).toBe(401)
  expect(await chef.refresh(desktop.refresh_token)).toMatchObject(refusal('invalid_grant'))
  expect((await as(again).post(`/api/suggestions/${id}/withdraw`)).status).toBe(200)
})

test('a folder that does not exist is refused, and the link that was pasted has still signed the person in', async () => {
  const { url, owner } = await site({ 'mains/a.md': '', 'soups/b.md': '' })
  const chef = await app(url)
  const refused = await chef.answer({
    token: (await owner.post('/api/sign-in-links')).json.url,
    folders: 'mains, soups',
  })
  expect(refused).toMatchObject({
    status: 400,
    text: expect.stringContaining('There is no folder &quot;mains, soups&quot;'),
  })
  expect((await owner.get('/api/apps')).json.apps).toEqual([])
  const proof = /name="proof" value="(\w+)"/.exec(refused.text)[1]
  expect(
    (await chef.answer({ token: undefined, proof, folders: 'mains\nsoups' }, {}, cookieFrom(refused))).status,
  ).toBe(303)
})

test('a double click makes one grant, also with a link that works once', async () => {
  const { url, owner } = await site()
  const chef = await app(url)
  const token = (await owner.post('/api/sign-in-links')).json.url
  const [, code] = await Promise.all([chef.code({ token }), chef.code({ token })])
  expect((await sessionOf(url, (await chef.exchange(code)).json)).status).toBe(200)
  expect((await owner.get('/api/apps')).json.apps).toHaveLength(1)
  expect((await owner.get('/api/sign-ins')).json.sign_ins).toHaveLength(1)
  expect((await (await app(url)).answer({ token })).status).toBe(401)
})
