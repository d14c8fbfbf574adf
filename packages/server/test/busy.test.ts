import { once } from 'node:events'
import { request } from 'node:http'
import { expect, test, vi } from 'vitest'
import { MemoryBudget } from '../src/memory-budget.ts'
import { bearer, ownerToken, site } from './support/site.ts'

test('with the budget full, a large GET is told to come back, and small requests and changes are answered', async () => {
  vi.stubEnv('STOCKPOT_LIMIT_HTTP_MEMORY_BYTES', '1000000')
  vi.stubEnv('STOCKPOT_LIMIT_MAIN_THREAD_BYTES', '9000000')
  const files = { 'long.md': 'Stir.\n'.repeat(20_000), 'short.md': 'Stir.' }
  const { owner, url, ids } = await site(files).finally(() => vi.unstubAllEnvs())
  const reserve = vi.spyOn(MemoryBudget.prototype, 'reserve')
  const headers = { ...bearer(ownerToken), 'content-length': 1_000_000 }
  const upload = request(`${url}/api/files/film.mp4`, { method: 'PUT', headers }).on('error', () => {})
  upload.flushHeaders()
  await expect.poll(() => reserve.mock.settledResults[0]?.type).toBe('fulfilled')
  // So that it is not taken for stalled, however slow this machine is.
  reserve.mock.settledResults[0].value.pin()

  for (const path of [`/api/documents/${ids['long.md']}`, '/api/files/long.md']) {
    expect(await owner.get(path)).toMatchObject({
      status: 503,
      headers: { 'retry-after': '5' },
      json: { error: { details: { limit: 'httpMemoryBytes' } } },
    })
  }
  expect((await owner.get('/api/files/short.md')).text).toBe('Stir.')
  expect((await owner.put('/api/files/new.md', 'New')).status).toBe(201)

  const [response] = await once(upload.end(Buffer.alloc(1_000_000)), 'response')
  expect(response.resume().statusCode).toBe(201)
  expect((await owner.get('/api/files/long.md')).text).toBe(files['long.md'])
})
