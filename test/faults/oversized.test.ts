// Every route, tool and websocket message, with input that is too large or wrongly typed, on a heap of 512 MB.
import { describe, expect, test } from 'vitest'
import { awareness, handled, message, rawSocket, repeated, wire } from '../../packages/library/test/support/messages.ts'
import { tools } from '../../packages/mcp/src/tools.ts'
import { decodeMessage } from '../../packages/relay/src/protocol.ts'
import { createApp } from '../../packages/server/src/app.ts'
import { calls, otherRoutes, routes } from '../../packages/server/test/support/doors.ts'
import { site } from '../../packages/server/test/support/site.ts'
import { startServer } from '../support/server.ts'

const MB = 2 ** 20
const LIMIT = /STOCKPOT_LIMIT_[A-Z_]+|takes up to \d+ bytes/
const list = (item, length) => `[${`${item},`.repeat(length - 1)}${item}]`

/** As JSON. Each is past a limit wherever it stands. */
const floods = [
  list('0', 500_000),
  list(list('{}', 1000), 300),
  JSON.stringify(Object.fromEntries(Array.from({ length: 110_000 }, (_, index) => [`k${index}`, 0]))),
  '['.repeat(100_000) + ']'.repeat(100_000),
]
/** As JSON. Each is within the limits of a body, so a schema or the Library has to deal with it. */
const misfits = ['null', 'true', '-1e99', '"\\u0000\\ud800"', list('{}', 200)]
const longString = `"${'x/'.repeat(3 * MB)}x"`
const queries = ['-1', '9'.repeat(30), '%00%ff', 'x'.repeat(9000)]

/** The value itself and each value in it. `fill` gives the whole as JSON, with that one replaced. */
function placesIn(value) {
  if (typeof value !== 'object' || value === null) return [{ fill: (json) => json, value }]
  const inner = Object.keys(value).flatMap((key) => {
    const marked = Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: '<here>' })
    const [before, after] = JSON.stringify(marked).split('"<here>"')
    return placesIn(value[key]).map((place) => ({ ...place, fill: (json) => before + place.fill(json) + after }))
  })
  return [{ fill: (json) => json, value }, ...inner]
}

/** The value with each misfit in each place, and with a long string in place of each string. */
function* spoiled(value) {
  for (const place of placesIn(value)) {
    yield* misfits.map(place.fill)
    if (typeof place.value === 'string') yield place.fill(longString)
  }
}

/** A value with every field that a JSON Schema has. */
function sampleOf({ type, properties = {}, items, enum: choices }) {
  if (type === 'array') return [sampleOf(items)]
  if (type !== 'object') return choices?.[0] ?? { string: 'x', boolean: true }[type] ?? 1
  return Object.fromEntries(Object.entries(properties).map(([key, schema]) => [key, sampleOf(schema)]))
}

/** A server, and `whileTyping`, which does its work as someone types in another room and someone else reads it. */
async function smallServer(files = {}) {
  const env = { NODE_OPTIONS: '--max-old-space-size=512' }
  const server = await startServer({ files: { 'typed.md': '', 'target.md': 'Hi', ...files }, env })
  const [typist, watcher] = [await server.open('typed.md'), await server.open('typed.md')]
  const whileTyping = async (work) => {
    const keys = setInterval(() => typist.contents.insert(0, 'a'), 50)
    await work().finally(() => clearInterval(keys))
    await typist.append('.')
    await watcher.sees(typist.text())
    expect([typist.closes, watcher.closes, server.logs().filter(({ level }) => level === 'error')]).toEqual([
      [],
      [],
      [],
    ])
  }
  const request = async (method, path, body, token = server.token) => {
    const response = await server.fetch(path, { method, body, token, headers: { 'content-type': 'application/json' } })
    return { status: response.status, text: await response.text() }
  }
  const rpc = (body, token = undefined) => request('POST', '/mcp', body, token)
  const call = (name, json, token = undefined) =>
    rpc(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"${name}","arguments":${json}}}`, token)
  return { server, whileTyping, request, rpc, call }
}

/** New things for one door to aim at, since a request that ignores its body may use them up. */
async function furnish({ server, call }, number) {
  const [folder, slug, text] = [`folder${number}`, `dal${number}`, 'Simmer @lentils{1%g}.\n\nServe hot.\n']
  const path = `${folder}/${slug}.cook`
  const { id } = await server.api('POST', '/api/documents', { path, text })
  const suggestion = await server.api('POST', '/api/suggestions', { document_id: id, old: 'hot', new: 'cold' })
  await call('read', JSON.stringify({ file_path: path }))
  const { store } = await server.api('GET', '/api/session')
  const known = { folder, slug, path, text, id, store, revision: 1, filter: path, suggestion: suggestion.id }
  return new Proxy({ ...known, receiver: server.url }, { get: (target, key) => target[key] ?? 999_999 })
}

test('every route', async () => {
  const small = await smallServer()
  const { routes: served } = createApp({ library: (await site()).library })
  const doors = [...new Set(served.map(({ method, path }) => `${method} ${path}`))]
  expect(doors.filter((door) => !(door in routes) && !otherRoutes.test(door))).toEqual([])
  for (const [number, door] of doors.entries()) {
    const [method, pattern] = door.replace(/^ALL/, 'POST').split(' ')
    const [path, body] = routes[door]?.(await furnish(small, number)) ?? [pattern]
    const answer = async (to, json = undefined) => {
      const { status, text } = await small.request(method, to, json)
      expect(status, `${door} ${json?.slice(0, 200) ?? to.slice(0, 200)}: ${text.slice(0, 200)}`).toBeLessThan(500)
      return `${status} ${text.slice(0, 500)}`
    }
    await small.whileTyping(async () => {
      const [base, query] = path.split('?')
      const names = new Set([...new URLSearchParams(query).keys(), 'limit', 'cursor'])
      for (const value of queries) {
        if (/[:*]/.test(pattern)) await answer(pattern.replace(/:\w+|\*/g, value))
        if (method !== 'GET' && !query) continue
        for (const name of names) await answer(`${base}?${query ?? ''}&${name}=${value}`)
      }
      if (method === 'GET') return
      if (typeof body !== 'object' || Buffer.isBuffer(body)) {
        for (const json of [floods[0], '[0]']) await answer(path, json)
        return
      }
      for (const flood of floods)
        expect(await answer(path, placesIn(body).at(-1).fill(flood)), door).toMatch(
          new RegExp(`^413 .*(${LIMIT.source})`),
        )
      for (const json of spoiled(body)) await answer(path, json)
    })
  }
}, 300_000)

test('every tool, and batches of calls', async () => {
  const small = await smallServer({ 'long.md': 'Stir.\n'.repeat(700_000) })
  const { whileTyping, call, rpc } = small
  for (const [number, { listing }] of tools.entries()) {
    const { name, inputSchema } = listing
    const given = { ...sampleOf(inputSchema), ...calls[name](await furnish(small, number)) }
    await whileTyping(async () => {
      for (const flood of floods)
        expect((await call(name, placesIn(given).at(-1).fill(flood))).text, name).toMatch(LIMIT)
      for (const json of spoiled(given)) {
        const { status, text } = await call(name, json)
        expect([status, text.length < MB], `${name} ${json.slice(0, 200)}`).toEqual([200, true])
      }
      for (const [key, { type, items }] of Object.entries(inputSchema.properties)) {
        if (type !== 'array') continue
        for (const flood of floods)
          expect((await call(name, JSON.stringify({ ...given, [key]: flood }))).text, name).toMatch(LIMIT)
        const strings = Array(100).fill(list('0', 19_000))
        // Strings are read as JSON only where the schema wants something else.
        const areText = items.type === 'string'
        const { text } = await call(name, JSON.stringify({ ...(areText ? {} : given), [key]: strings }))
        if (areText) expect(text.length, name).toBeLessThan(MB)
        else expect(text, name).toMatch(LIMIT)
      }
    })
  }
  await whileTyping(async () => {
    const params = { uri: 'stockpot:///long.md' }
    const batch = Array.from({ length: 100 }, (_, id) => ({ jsonrpc: '2.0', id, method: 'resources/read', params }))
    const json = JSON.parse((await rpc(JSON.stringify(batch))).text)
    expect(json[0].result.contents[0].text).toHaveLength(4_200_000)
    expect(json[99].error.message).toMatch(LIMIT)
  })
}, 300_000)

describe('every websocket message', () => {
  const root = [1, 1, 0x6d]
  const oneItem = (kind, ...content) => wire(1, 1, 7, 0, kind, ...root, ...content, 0)
  const json = Buffer.from(list('{}', 3 * MB))
  const updates = [
    wire(1, 6 * MB, 7, 0, repeated([0, 1], 6 * MB), 0),
    wire(0, 1, 7, 6 * MB, repeated([1, 1], 6 * MB)),
    wire(2 * MB, repeated([0, 7, 0], 2 * MB), 0),
    oneItem(8, 1, 117, 6 * MB, repeated([118, 0], 6 * MB)),
    oneItem(8, 1, repeated([117, 1], MB), 126),
    oneItem(5, json.length, json),
    oneItem(3, 12 * MB, Buffer.alloc(12 * MB)),
  ]
  const departures = awareness(Array.from({ length: 500_000 }, (_, client) => [client, 'null']))
  /** By the bytes that a message starts with. */
  const oversized = {
    '0,0': [message([0, 0], wire(6 * MB, repeated([1, 1], 6 * MB)))],
    '0,1': updates.map((update) => message([0, 1], update)),
    '0,2': updates.map((update) => message([0, 2], update)),
    1: [departures, awareness([[7, list('{}', MB)]]), awareness([[7, '['.repeat(9000) + ']'.repeat(9000)]])],
    3: [],
    102: [],
  }

  test('is on the list', () => {
    const isKnown = (head) => {
      try {
        return Boolean(decodeMessage(wire(...head, 2, 0, 0)))
      } catch ({ message }) {
        return message !== 'unknown message type'
      }
    }
    const heads = Array.from({ length: 300 }, (_, type) => [[type + 1], [0, type]]).flat()
    expect(heads.filter(isKnown).map(String).sort()).toEqual(Object.keys(oversized).sort())
  })

  test('from a reader and from a writer', async () => {
    const { server, whileTyping } = await smallServer()
    for (const scope of ['recipes:read', 'recipes:write']) {
      const token = await server.tokenFor(scope)
      const outcomeOf = async (frame) => {
        const { socket, refusal } = await rawSocket({ url: server.url, token }, 'target.md')
        const denied = new Promise((resolve) => socket.on('message', (data) => data[0] === 2 && resolve('read-only')))
        socket.send(frame)
        return Promise.race([refusal, denied, handled(socket)]).finally(() => socket.terminate())
      }
      for (const [name, frames] of Object.entries(oversized)) {
        const head = name.split(',').map(Number)
        const isDropped = scope === 'recipes:read' && head[1] > 0
        await whileTyping(async () => {
          for (const frame of frames)
            expect(await outcomeOf(frame), name).toMatch(isDropped ? /read-only|handled/ : /^4413 .*STOCKPOT_LIMIT/)
          expect(await outcomeOf(message(head, Buffer.alloc(16 * MB))), name).toMatch(/^4413 .*FRAME_BYTES/)
          for (const byte of [0xff, 0x7b])
            expect(await outcomeOf(message(head, Buffer.alloc(100, byte))), name).toMatch(
              /^(1007|4413|read-only|handled)/,
            )
        })
      }
    }
    expect(await server.text('target.md')).toBe('Hi')
  })
})

test('a list of two million wrongly typed items is refused', async () => {
  const { server, whileTyping, request } = await smallServer()
  const token = await server.tokenFor('recipes:read')
  await whileTyping(async () => {
    const answer = await request('POST', '/api/shopping-list', `{"recipes":${list('0', 2_000_000)}}`, token)
    expect(answer).toEqual({ status: 413, text: expect.stringContaining('STOCKPOT_LIMIT_LIST_ITEMS') })
  })
})

test('large proposals end at a limit, and are listed a page at a time', async () => {
  const { server, whileTyping, call } = await smallServer()
  const token = await server.tokenFor('recipes:suggest')
  await whileTyping(async () => {
    const answers = []
    for (let number = 0; number < 9; number++) {
      const changes = [{ file_path: `${number}.md`, content: 'x'.repeat(4 * MB) }]
      answers.push((await call('propose', JSON.stringify({ title: 'Large', changes }), token)).text)
    }
    expect(answers.findIndex((text) => text.includes('STOCKPOT_LIMIT_SUGGESTION_BYTES_PER_PRINCIPAL'))).toBe(7)
    const page = await server.api('GET', '/api/suggestions')
    expect([page.suggestions.length, typeof page.next_cursor]).toEqual([1, 'string'])
  })
})
