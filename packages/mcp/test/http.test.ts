import { once } from 'node:events'
import { JSONRPCErrorResponseSchema } from '@modelcontextprotocol/sdk/types.js'
import { StockpotError } from '@stockpot/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { kitchen } from '../../library/test/support/kitchen.ts'
import { createMcpEndpoint } from '../src/http.ts'

const HOUR = 3_600_000
const hello = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'Test', version: '1' } }
const rpc = (method, params = {}) => ({ jsonrpc: '2.0', id: 1, method, params })
const cancellation = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } }

async function endpoint(options = {}) {
  const place = await kitchen({ 'a.md': 'Add salt.' }, options)
  const mcp = createMcpEndpoint(place.library, () => {})
  const send = (body, { session, as = place.owner, method = 'POST', headers = {}, signal } = {}) => {
    const all = { 'content-type': 'application/json', ...(session && { 'mcp-session-id': session }), ...headers }
    const text = typeof body === 'object' && !Buffer.isBuffer(body) ? JSON.stringify(body) : body
    const request = { url: 'http://localhost/mcp', method, headers: new Headers(all), body: Buffer.from(text ?? '') }
    return mcp.handle({ ...request, signal: signal ?? new AbortController().signal, reserve() {} }, as)
  }
  const call = async (name, input, options) =>
    (await (await send(rpc('tools/call', { name, arguments: input }), options)).json()).result
  return {
    ...place,
    mcp,
    send,
    call,
    start: async () => (await send(rpc('initialize', hello))).headers.get('mcp-session-id'),
    status: async (options) => (await send(rpc('ping'), options)).status,
    read: (options) => call('read', { file_path: 'a.md' }, options),
    mayEdit: async (options, receipt = undefined) =>
      !(await call('edit', { file_path: 'a.md', old_string: 'salt', new_string: 'miso', receipt }, options)).isError,
  }
}

test('a read counts in its own session, and by its receipt in any other of the credential', async () => {
  const { start, read, mayEdit, agent } = await endpoint()
  const [one, two] = [{ session: await start() }, { session: await start() }]
  const receipt = (await read(one)).content[1].text.split('receipt: ')[1]
  expect([await mayEdit(two), await mayEdit({}), await mayEdit({ as: agent.principal }, receipt)]).toEqual([
    false,
    false,
    false,
  ])
  expect([await mayEdit(one), await mayEdit(two, receipt)]).toEqual([true, true])
  await read({})
  expect([await mayEdit({}), await mayEdit(two)]).toEqual([true, false])
})

test('a session and its reads survive a restart', async () => {
  const before = await endpoint()
  const session = await before.start()
  await before.read({ session })
  await before.close()
  expect(await (await endpoint({ location: before.location })).mayEdit({ session })).toBe(true)
})

test("an unknown, someone else's or ended session is 404", async () => {
  const { start, status, send, agent } = await endpoint()
  const session = await start()
  expect([await status({ session: 'x'.repeat(9000) }), await status({ session, as: agent.principal })]).toEqual([
    404, 404,
  ])
  expect((await send(undefined, { method: 'DELETE', session, as: agent.principal })).status).toBe(404)
  expect((await send(undefined, { method: 'DELETE', session })).status).toBe(200)
  expect(await status({ session })).toBe(404)
})

test('a session expires when idle, and the least recently used gives way at the limit', async () => {
  const { start, status } = await endpoint({ limits: { sessionsPerCredential: 2 } })
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => void vi.useRealTimers())
  const statusAfter = (hours, session) => {
    vi.setSystemTime(Date.now() + hours * HOUR)
    return status({ session })
  }
  const [used, unused] = [await start(), await start()]
  expect(await statusAfter(20, used)).toBe(200)
  await start()
  expect([await statusAfter(0, unused), await statusAfter(20, used), await statusAfter(25, used)]).toEqual([
    404, 200, 404,
  ])
})

test('a call does not wait for its session to be renewed, which may be behind a long write', async () => {
  const { library, start, read } = await endpoint()
  const session = await start()
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + HOUR })
  onTestFinished(() => void vi.useRealTimers())
  const renew = vi.spyOn(Object.getPrototypeOf(library.keyValueStore('any')), 'update')
  renew.mockReturnValueOnce(new Promise(() => {}))
  expect((await read({ session })).content[0].text).toContain('Add salt.')
  expect(renew).toHaveBeenCalledWith(session, expect.anything(), expect.anything())
})

test('a store that cannot be written still lets a client connect and read', async () => {
  const { library, start, read } = await endpoint()
  vi.spyOn(Object.getPrototypeOf(library.keyValueStore('any')), 'put').mockRejectedValueOnce(
    new StockpotError('unavailable', 'Full'),
  )
  expect(await start()).toBeNull()
  expect((await read({})).content[0].text).toContain('Add salt.')
})

test('bad requests get their statuses, and never hang', async () => {
  const { send, status } = await endpoint()
  expect(await status({ headers: { 'mcp-protocol-version': '1999-01-01' } })).toBe(400)
  expect(await status({ headers: { 'content-type': 'text/plain' } })).toBe(415)
  expect(await status({ headers: { accept: 'text/html' } })).toBe(406)
  expect((await send(undefined, { method: 'GET' })).status).toBe(405)
  expect((await send(cancellation)).status).toBe(202)
  expect(await (await send([rpc('ping'), cancellation])).json()).toMatchObject([{ id: 1, result: {} }])
  expect(await (await send(rpc('completion/complete'))).json()).toMatchObject({ error: { code: -32601 } })
})

test.each([
  ['broken JSON', '{', -32700],
  ['Latin-1', Buffer.from(JSON.stringify(rpc('ping', { word: 'crème' })), 'latin1'), -32700],
  ...['null', '7', '[]', '[null]', '{"id":1}'].map((body) => [body, body, -32600]),
  ['a null id', { ...rpc('ping'), id: null }, -32600],
  ['an endless batch', Array(101).fill(cancellation), -32600],
])('%s is refused with an error that a client can read', async (_, body, code) => {
  const response = await (await endpoint()).send(body)
  expect([response.status, JSONRPCErrorResponseSchema.parse(await response.json()).error.code]).toEqual([400, code])
})

test.each([
  ['tools/call', {}, 'params.name'],
  ['tools/call', { name: 'read', arguments: 'a.md' }, 'params.arguments'],
  ['resources/read', {}, 'params.uri'],
  ['tools/list', { cursor: 'wrong' }, 'Leave it out'],
  ['resources/templates/list', { cursor: 'wrong' }, 'Leave it out'],
])("%s with %j is the client's fault", async (method, params, advice) => {
  const { error } = await (await (await endpoint()).send(rpc(method, params))).json()
  expect(error).toEqual({ code: -32602, message: expect.stringContaining(advice) })
})

test('a DELETE in an unknown protocol version ends nothing', async () => {
  const { start, send, status } = await endpoint()
  const [session, headers] = [await start(), { 'mcp-protocol-version': '1999-01-01' }]
  expect((await send(undefined, { method: 'DELETE', session, headers })).status).toBe(400)
  expect(await status({ session })).toBe(200)
})

test('a cancellation stops its own request in a batch, and no other', async () => {
  const { library, start, send } = await endpoint()
  const signals = []
  vi.spyOn(library.queries, 'grep').mockImplementation(async (_principal, _query, signal) => {
    signal.throwIfAborted()
    signals.push(signal)
    await once(signal, 'abort')
    throw signal.reason
  })
  const [session, grep] = [await start(), rpc('tools/call', { name: 'grep', arguments: { pattern: 'a' } })]
  const answers = send([{ ...grep, id: 2 }, grep], { session })
  await expect.poll(() => signals).toHaveLength(1)
  await send(cancellation, { session })
  expect(signals[0].aborted).toBe(false)
  await send({ ...cancellation, params: { requestId: 2 } }, { session })
  expect(await (await answers).json()).toHaveLength(2)
  expect(signals).toHaveLength(1)
})

test('closing lets a short call finish, and cancels an endless one', async () => {
  const { library, mcp, call } = await endpoint()
  const [short, signals] = [new AbortController(), []]
  vi.spyOn(library.queries, 'grep').mockImplementation(async (_principal, { pattern }, signal) => {
    signals.push(signal)
    await once(pattern === 'short' ? short.signal : signal, 'abort')
    signal.throwIfAborted()
    throw new StockpotError('invalid', 'It ran to its end.')
  })
  const results = Promise.all(['short', 'endless'].map((pattern) => call('grep', { pattern })))
  await expect.poll(() => signals).toHaveLength(2)
  const closed = mcp.close()
  short.abort()
  await closed
  expect((await results).map(({ content }) => content[0].text)).toEqual([
    'It ran to its end.',
    expect.stringContaining('cancelled'),
  ])
})

test.each(['a cancellation', 'a closed request'])('%s stops a grep', async (cause) => {
  const { library, start, call, send } = await endpoint()
  const grep = vi.spyOn(library.queries, 'grep').mockImplementation(async (_principal, _query, signal) => {
    await once(signal, 'abort')
    throw signal.reason
  })
  const [session, request] = [await start(), new AbortController()]
  const result = call('grep', { pattern: 'a' }, { session, signal: request.signal })
  await expect.poll(() => grep.mock.calls.length).toBe(1)
  await (cause === 'a cancellation' ? send(cancellation, { session }) : request.abort())
  expect((await result).content[0].text).toContain('cancelled')
})
