// Every request here is aimed at a server that the test started on loopback.
import { brotliCompressSync, gzipSync } from 'node:zlib'
import { defaultLimits } from '@stockpot/core'
import { expect, test } from 'vitest'
import { Fetcher } from '../../src/fetching/fetcher.ts'
import { redirectTo, site } from '../support/site.ts'

const fetcher = (limits = {}) => new Fetcher({ ...defaultLimits, ...limits })
const refused = { code: 'invalid', message: expect.stringContaining('is not a public address') }
const packed = (encoding, bytes) => (response) => response.writeHead(200, { 'content-encoding': encoding }).end(bytes)

test('a GET follows redirects, unpacks the answer, and gives any status', async () => {
  const { url } = await site({
    '/old': redirectTo('/new'),
    '/new': packed('gzip', gzipSync('soup')),
    '/br': packed('br', brotliCompressSync('stew')),
  })
  expect(await fetcher().fetch(`${url}/old`)).toMatchObject({
    url: `${url}/new`,
    status: 200,
    bytes: Buffer.from('soup'),
  })
  expect(`${(await fetcher().fetch(`${url}/br`)).bytes}`).toBe('stew')
  expect((await fetcher().fetch(`${url}/none`)).status).toBe(404)
  expect((await fetcher().fetch(`${url}/old`, { follow: false })).status).toBe(302)
})

test('a POST sends its body once, and follows no redirect', async () => {
  const { url, seen } = await site({ '/hook': redirectTo('/other') })
  const answer = await fetcher().fetch(`${url}/hook`, { method: 'POST', headers: { 'x-id': '7' }, body: '{"é":1}' })
  expect(answer.status).toBe(302)
  expect(seen.requests).toMatchObject([{ method: 'POST', headers: { 'x-id': '7' }, body: '{"é":1}' }])
})

test('a server that is not allowed is never connected to: by address, by name or by redirect', async () => {
  const closed = await site({ '/': 'private' }, { allowed: false })
  const byName = `http://localhost:${closed.port}/`
  const open = await site({ '/address': redirectTo(closed.url), '/name': redirectTo(byName) })
  for (const link of [closed.url, byName, `${open.url}/address`, `${open.url}/name`])
    await expect(fetcher().fetch(link)).rejects.toMatchObject(refused)
  await expect(fetcher().fetch(byName, { method: 'POST', body: 'x' })).rejects.toMatchObject(refused)
  expect(closed.seen.connections).toBe(0)
})

test('size, redirects and time are limited', async () => {
  const { url, seen } = await site({
    '/loop': redirectTo('/loop'),
    '/declared': (response) => response.writeHead(200, { 'content-length': 5000 }).flushHeaders(),
    '/endless': (response) => response.write('x'.repeat(5000)),
    '/packed': packed('gzip', gzipSync('x'.repeat(100_000))),
    '/stalled': (response) => response.write('x'),
    '/silent': () => {},
  })
  await expect(fetcher().fetch(`${url}/loop`)).rejects.toThrow('STOCKPOT_LIMIT_FETCH_REDIRECTS')
  expect(seen.requests).toHaveLength(defaultLimits.fetchRedirects + 1)
  for (const path of ['/declared', '/endless', '/packed'])
    await expect(fetcher({ fetchBytes: 1000 }).fetch(url + path)).rejects.toThrow('STOCKPOT_LIMIT_FETCH_BYTES')
  for (const path of ['/stalled', '/silent'])
    await expect(fetcher({ fetchMs: 50 }).fetch(url + path)).rejects.toThrow('STOCKPOT_LIMIT_FETCH_MS')
})

test('an answer that is cut short is a failure, not a shorter answer', async () => {
  const { url } = await site({ '/': (response) => response.write('half', () => response.destroy()) })
  await expect(fetcher().fetch(url)).rejects.toMatchObject({ code: 'unavailable' })
})
