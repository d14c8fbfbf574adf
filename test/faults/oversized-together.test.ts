// Many large requests at once, on a heap of 512 MB. Memory is read from /proc, so these run on Linux.
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { request } from 'node:http'
import { describe, expect, onTestFinished, test } from 'vitest'
import { jpeg, zip } from '../../packages/cooklang/test/support/exports.ts'
import { startServer } from '../support/server.ts'

const MB = 2 ** 20
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)))
const rpc = (method, params, id = 1) => ({ jsonrpc: '2.0', id, method, params })

/** In MB, with its workers. Their pages from files are Node's own code, which they share with it. */
function memoryOf(pid, kind = 'VmRSS') {
  try {
    const own = Number(new RegExp(`${kind}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? []
    return children.reduce((sum, child) => sum + memoryOf(child, 'RssAnon'), own)
  } catch {
    return 0
  }
}

/** A server, and `endures`, which does some work, and checks the server's memory meanwhile and its health afterwards. */
async function smallServer(files = {}) {
  const server = await startServer({ files, env: { NODE_OPTIONS: '--max-old-space-size=512' } })
  const begin = (method, path, headers = {}) => {
    const all = { authorization: `Bearer ${server.token}`, 'content-type': 'application/json', ...headers }
    const outgoing = request(server.url + path, { method, agent: false, headers: all }).on('error', () => {})
    onTestFinished(() => void outgoing.destroy())
    return outgoing
  }
  /** Resolves to the status. The answer is never read. */
  const send = async (method, path, body = undefined) => {
    const [response] = await once(begin(method, path).end(body), 'response')
    return response.on('error', () => {}).statusCode
  }
  const endures = async (work) => {
    let most = 0
    const measure = () => (most = Math.max(most, memoryOf(server.process.child.pid)))
    const timer = setInterval(measure, 20)
    const result = await work().finally(() => clearInterval(timer))
    expect(await send('POST', '/api/documents', '{"path":"afterwards.md"}')).toBe(201)
    measure()
    if (process.env.PRINT_MEMORY) console.log(`${expect.getState().currentTestName}: ${Math.round(most)} MB`)
    expect(most).toBeGreaterThan(20)
    expect(most).toBeLessThan(1000)
    expect(server.logs().filter(({ level }) => level === 'error')).toEqual([])
    return result
  }
  return { server, begin, send, endures }
}

/** Some are served, and the rest, if any, are told to come back. */
function expectServedOrBusy(statuses, served) {
  expect(new Set([...statuses, 503])).toEqual(new Set([served, 503]))
}

describe.runIf(process.platform === 'linux')('under 1 GB', { timeout: 300_000 }, () => {
  const film = randomBytes(25 * MB)

  test('60 paused downloads of 25 MB', async () => {
    const { send, endures } = await smallServer()
    await send('PUT', '/api/files/film.mp4', film)
    expect(await endures(() => times(60, () => send('GET', '/api/files/film.mp4')))).toEqual(Array(60).fill(200))
  })

  test('40 uploads of 25 MB', async () => {
    const { send, endures } = await smallServer()
    expectServedOrBusy(await endures(() => times(40, (n) => send('PUT', `/api/files/${n}.mp4`, film))), 201)
  })

  test('40 uploads that stall before their end, beside a small request and a large one', async () => {
    const { begin, send, endures } = await smallServer()
    await endures(async () => {
      const stall = (n) => {
        const upload = begin('PUT', `/api/files/${n}.mp4`, { 'content-length': film.length })
        return new Promise((resolve) => upload.write(film.subarray(1), resolve))
      }
      await Promise.race(Array.from({ length: 40 }, (_, n) => stall(n)))
      const order = []
      const put = async (name, bytes) => {
        const status = await send('PUT', `/api/files/${name}`, bytes)
        return status === 503 && name === 'large.mp4' ? put(name, bytes) : order.push(`${name} ${status}`)
      }
      await Promise.all([put('large.mp4', film), put('small.md', 'Hi')])
      expect(order).toEqual(['small.md 201', 'large.mp4 201'])
    })
  })

  test('40 MCP bodies of 15 MB, and 40 other JSON bodies', async () => {
    const { send, endures } = await smallServer()
    const text = `€${'x'.repeat(15 * MB)}`
    const call = Buffer.from(JSON.stringify(rpc('tools/call', { name: 'search', arguments: { query: text } })))
    const document = Buffer.from(JSON.stringify({ path: 'long.md', text }))
    await endures(async () => {
      expectServedOrBusy(await times(40, () => send('POST', '/mcp', call)), 200)
      expectServedOrBusy(await times(40, () => send('POST', '/api/documents', document)), 413)
    })
  })

  test('two exports of nearly 500 MB', async () => {
    const { send, endures } = await smallServer()
    const picture = Buffer.concat([jpeg, film.subarray(0, 10 * MB)])
    const entries = Array.from({ length: 48 }, (_, n) => [
      [`${n}/recipe.json`, JSON.stringify({ '@type': 'Recipe', name: `Dal ${n}`, recipeIngredient: ['1 g salt'] })],
      [`${n}/image.jpg`, picture],
    ])
    const archive = await zip(Object.fromEntries(entries.flat()), { level: 0 })
    expect(await endures(() => times(2, () => send('POST', '/api/import?name=all.zip', archive)))).toEqual([200, 200])
    expect(await send('GET', '/api/files/dal-47.jpg')).toBe(200)
  })

  test('answers of 5 MB and more that nobody reads', async () => {
    const { server, send, endures } = await smallServer({ 'long.md': `${'Stir well. '.repeat(90)}\n`.repeat(5000) })
    const id = await server.idOf('long.md')
    const batch = Array.from({ length: 20 }, (_, n) => rpc('resources/read', { uri: 'stockpot:///long.md' }, n))
    await endures(async () => {
      const paths = [`/api/documents/${id}`, '/api/files/long.md']
      expectServedOrBusy(await times(150, (n) => send('GET', paths[n % 2])), 200)
      expect(await times(30, () => send('POST', '/mcp', JSON.stringify(batch)))).toEqual(Array(30).fill(200))
    })
  })
})
