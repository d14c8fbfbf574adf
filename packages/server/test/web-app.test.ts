import { createServer } from 'node:http'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { site } from './support/site.ts'

test('every page is the app, under a strict policy', async () => {
  const { stranger, url } = await site()
  const { text, headers } = await stranger.get('/')
  expect(headers['cache-control']).toBe('no-cache')
  expect(headers['content-security-policy'].split('; ')).toEqual(
    expect.arrayContaining([
      "script-src 'self' 'wasm-unsafe-eval'",
      `connect-src 'self' ${url.replace('http', 'ws')}`,
      "frame-ancestors 'none'",
    ]),
  )
  for (const path of ['/r/1', '/files?folder=a', '/mistyped'])
    expect((await stranger.get(path, { accept: 'text/html' })).text).toBe(text)
})

test("beside a host program, the app has its own pages and none of the host's", async () => {
  const { stranger } = await site({}, { server: createServer((_, response) => response.end('The host')) })
  const isHosts = async (path) => (await stranger.get(path)).text === 'The host'
  const pages = '/sign-in /files /inbox /shopping /trash /settings/people /chat/a-1 /r/1 /d/1 /d/1/history'
  for (const path of pages.split(' ')) expect(await isHosts(path), path).toBe(false)
  for (const path of ['/', '/sw.js', '/r/about', '/files/1']) expect(await isHosts(path), path).toBe(true)
})

test('assets are compressed and kept for good, and the service worker is not kept', async () => {
  const { stranger } = await site()
  const [script] = /\/assets\/[\w-]+\.js/.exec((await stranger.get('/')).text)
  const packed = await stranger.get(script, { 'accept-encoding': 'gzip' })
  expect(packed.headers['cache-control']).toContain('immutable')
  expect(gunzipSync(packed.bytes).equals((await stranger.get(script)).bytes)).toBe(true)
  const worker = await stranger.get('/sw.js')
  expect(worker.headers).toMatchObject({
    'cache-control': 'no-cache',
    'content-type': 'text/javascript; charset=utf-8',
  })
  const [parser] = /\/assets\/[\w-]+\.wasm/.exec(worker.text)
  expect((await stranger.by('HEAD')(parser)).headers['content-type']).toBe('application/wasm')
})

test.each(['/assets/gone.js', '/../index.js', '/assets/..%2F..%2Findex.js'])('%s is not served', async (path) => {
  expect((await (await site()).stranger.get(path)).status).toBe(404)
})
