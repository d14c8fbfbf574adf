import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { promisify } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import WebSocket, { WebSocketServer } from 'ws'
import { editor } from '../../library/test/support/editor.ts'
import { temporaryFolder } from '../../library/test/support/kitchen.ts'
import { createStockpot } from '../src/package-entry.ts'
import { bearer, caller, ownerToken, site } from './support/site.ts'

const globals = [Request, Response]

function host(...paths) {
  return (request, response) => {
    const isOwn = paths.includes(request.url)
    response.writeHead(isOwn ? 200 : 404).end(isOwn ? 'host' : 'not the host')
  }
}

test.each(['before', 'after'])("a host's own routes and sockets work, if added %s", async (when) => {
  const server = createServer()
  const sockets = new WebSocketServer({ noServer: true })
  const addOwn = () =>
    server.on('request', host('/', '/api/orders')).on('upgrade', (request, stream, head) => {
      sockets.handleUpgrade(request, stream, head, (socket) => socket.close(4000))
    })
  if (when === 'before') addOwn()
  const { url, owner, stranger, open } = await site({ 'a.md': 'ours' }, { server })
  if (when === 'after') addOwn()
  for (const path of ['/', '/api/orders'])
    expect((await stranger.get(path, { host: 'shop.example' })).text).toBe('host')
  for (const path of ['/other', '/sw.js']) expect((await stranger.get(path)).text).toBe('not the host')
  expect((await owner.get('/api/documents')).json.documents).toHaveLength(1)
  expect((await stranger.get('/sign-in')).text).toContain('<title>Stockpot')
  await open('a.md').sees('ours')
  expect((await once(new WebSocket(`${url.replace('http', 'ws')}/live`), 'close'))[0]).toBe(4000)
  expect([Request, Response]).toEqual(globals)
})

test("the host's server keeps its methods, and the host its hold on its listeners", async () => {
  const [first, second] = [host('/first'), host('/second')]
  const server = createServer(first)
  const { stockpot, owner, stranger } = await site({}, { server })
  stockpot.attach(server)
  expect(Object.hasOwn(server, 'emit')).toBe(false)
  server.off('request', first).prependOnceListener('request', second)
  expect((await stranger.get('/second')).text).toBe('host')
  server.on('request', first)
  expect((await owner.get('/api/documents')).json.documents).toEqual([])
  expect((await stranger.get('/first')).text).toBe('host')
  await stockpot.close()
  expect([server.rawListeners('request'), server.listenerCount('newListener')]).toEqual([[first], 0])
})

test("a library that takes over the server's listeners, as Socket.IO does, works beside Stockpot", async () => {
  const server = createServer(host('/own'))
  const { owner, stranger } = await site({}, { server })
  const before = server.listeners('request')
  server.removeAllListeners('request').on('request', (request, response) => {
    if (request.url === '/live') response.end('library')
    else for (const listener of before) listener.call(server, request, response)
  })
  expect([(await stranger.get('/live')).text, (await stranger.get('/own')).text]).toEqual(['library', 'host'])
  expect((await owner.get('/api/documents')).json.documents).toEqual([])
})

test('a host can call the handlers itself, and has every request again after closing', async () => {
  const stockpot = await createStockpot({ data: temporaryFolder(), ownerToken })
  const server = createServer(
    (request, response) => stockpot.handleRequest(request, response) || host()(request, response),
  )
  const sockets = new WebSocketServer({ noServer: true })
  server.on('upgrade', (request, stream, head) => {
    if (!stockpot.handleUpgrade(request, stream, head))
      sockets.handleUpgrade(request, stream, head, (own) => own.close(4000))
  })
  onTestFinished(() => stockpot.close().finally(() => server.close()))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  const owner = caller(url, bearer(ownerToken))
  await owner.post('/api/documents', { path: 'a.md', text: 'ours' })
  await editor(url, 'a.md', ownerToken).sees('ours')
  expect((await once(new WebSocket(`${url.replace('http', 'ws')}/live`), 'close'))[0]).toBe(4000)
  for (const path of ['/', '/api/orders']) expect((await owner.get(path)).text).toBe('not the host')
  await stockpot.close()
  expect((await owner.get('/api/documents')).text).toBe('not the host')
})

test("a share link opens beside a host, and the host's own pages under /share stay its own", async () => {
  const server = createServer(host('/share/holiday'))
  const { owner, stranger } = await site({ 'dal.cook': 'Simmer @lentils{200%g}.' }, { server })
  const [{ id }] = (await owner.get('/api/recipes')).json.recipes
  const link = new URL((await owner.post(`/api/recipes/${id}/share`)).json.url).pathname
  expect((await stranger.get(link)).text).toContain('lentils')
  expect((await stranger.get(`${link}/0.jpg`)).json.error.code).toBe('not_found')
  expect((await stranger.get('/share/holiday')).text).toBe('host')
})

test('a host with no page at the root sends visitors to the web app', async () => {
  const { stranger } = await site({}, { server: createServer(host()) })
  expect(await stranger.get('/')).toMatchObject({ status: 302, headers: { location: '/sign-in' } })
})

test('a request that offers another protocol is answered as a plain one', async () => {
  const { owner, stranger } = await site({}, { server: createServer(host('/own')) })
  const offer = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': '' }
  const text = 'long '.repeat(100_000)
  expect((await owner.post('/api/documents', { path: 'a.md', text }, offer)).json.text).toBe(text)
  expect((await stranger.get('/own', offer)).text).toBe('host')
})

test('each session has its own reads and rights', async () => {
  const { stockpot, open } = await site({ 'mains/dal.cook': 'Add miso.', 'diary.md': '' })
  const options = { name: 'Planner', scopes: ['recipes:suggest'], folders: ['mains'] }
  const [one, two] = [await stockpot.session(options), await stockpot.session(options)]
  const edit = { name: 'edit', arguments: { file_path: 'mains/dal.cook', old_string: 'miso', new_string: 'soy' } }
  await one.callTool({ name: 'read', arguments: { file_path: 'mains/dal.cook' } })
  expect((await two.callTool(edit)).isError).toBe(true)
  await one.callTool(edit)
  await open('mains/dal.cook').sees('Add {--miso--}{++soy++}.')
  expect((await one.callTool({ name: 'glob', arguments: { pattern: '**' } })).content[0].text).toBe('mains/dal.cook')
  await expect(stockpot.session({ ...options, folder: 'mains' })).rejects.toThrow('"folder"')
})

test("closing answers long polls, ends sessions and sockets, and leaves the host's server as it was", async () => {
  const server = createServer(host('/own'))
  const { stockpot, library, owner, stranger, open } = await site({ 'a.md': '' }, { server })
  const editor = await open('a.md').synced()
  const session = await stockpot.session({ name: 'Planner', scopes: ['recipes:read'] })
  const { cursor } = (await owner.get('/api/changes')).json
  const asked = vi.spyOn(library.feed, 'changes')
  const poll = owner.get(`/api/changes?wait=30&cursor=${cursor}`)
  await expect.poll(() => asked.mock.calls.length).toBe(1)
  await stockpot.close()
  expect((await poll).json.changes).toEqual([])
  await expect.poll(() => editor.closes[0]).toBe(1001)
  await expect(session.listTools()).rejects.toThrow()
  await expect(stockpot.session({ name: 'Late', scopes: ['recipes:read'] })).rejects.toThrow('closed')
  expect([(await stranger.get('/own')).text, (await owner.get('/api/documents')).text]).toEqual([
    'host',
    'not the host',
  ])
  expect(server.listenerCount('upgrade')).toBe(0)
})

test.each([
  [undefined, 'no location'],
  [{ data: 'a', databaseUrl: 'postgres://127.0.0.1/a' }, 'two locations'],
  [{ dataDir: 'a' }, '"dataDir"'],
  [{ data: 'a', publicUrl: 'https://example.com/recipes' }, 'no path'],
  [{ data: 'a', ownerToken: 'two words' }, 'holds a space'],
])('starting with %j is refused', (options, words) => expect(createStockpot(options)).rejects.toThrow(words))

test("the environment gives the owner's token and the limits", async () => {
  vi.stubEnv('STOCKPOT_OWNER_TOKEN', 'from-the-environment')
  vi.stubEnv('STOCKPOT_LIMIT_DOCUMENT_BYTES', '3')
  onTestFinished(() => vi.unstubAllEnvs())
  const { url } = await site({}, { ownerToken: undefined })
  const answer = await caller(url, bearer('from-the-environment')).post('/api/documents', {
    path: 'a.md',
    text: 'four',
  })
  expect(answer).toMatchObject({ status: 413, json: { error: { details: { limit: 'documentBytes' } } } })
})

test("the manual's example runs on the built package, and its process then ends by itself", async () => {
  const [, example] = /```js\n(.*?)```/s.exec(
    readFileSync(new URL('../../../docs/library.md', import.meta.url), 'utf8'),
  )
  const built = new URL('../../../dist/index.js', import.meta.url)
  const program = example.replace("'stockpot'", `'${built}'`).replace('4700', '0')
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], {
    cwd: temporaryFolder(),
    env: {},
    timeout: 100_000,
  })
  expect(stdout).toContain('{--1%tsp--}{++2%tsp++}')
})
