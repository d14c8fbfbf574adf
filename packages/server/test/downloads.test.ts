import { randomBytes } from 'node:crypto'

import { describe, expect, test, vi } from 'vitest'
import { describeOnPostgres, newDatabase } from '../../../test/support/postgres.ts'
import { CHUNK_BYTES, Contents } from '../../store/src/tables/contents.ts'
import { bearer, ownerToken, site } from './support/site.ts'

const ROUTE = '/api/files/film.mp4'

function downloads(newLocation) {
  const holding = async (bytes) => site({ 'film.mp4': bytes }, await newLocation())

  test('any range of an attachment comes back, from the chunks that hold it alone', async () => {
    const bytes = randomBytes(3 * CHUNK_BYTES)
    const { owner } = await holding(bytes)
    const reads = vi.spyOn(Contents.prototype, 'chunkAt')
    for (const [from, to, chunks] of [
      [0, bytes.length, 3],
      [CHUNK_BYTES - 1, CHUNK_BYTES + 1, 2],
      [CHUNK_BYTES, 2 * CHUNK_BYTES, 1],
      [bytes.length - 1, bytes.length, 1],
    ]) {
      reads.mockClear()
      const answer = await owner.get(ROUTE, { range: `bytes=${from}-${to - 1}` })
      expect([answer.status, answer.bytes.equals(bytes.subarray(from, to))]).toEqual([206, true])
      expect(reads).toHaveBeenCalledTimes(chunks)
    }
    reads.mockClear()
    const { headers } = await owner.by('HEAD')(ROUTE)
    expect(headers['content-length']).toBe(`${bytes.length}`)
    expect((await owner.get(ROUTE, { 'if-none-match': headers.etag })).status).toBe(304)
    expect(reads).not.toHaveBeenCalled()
    await owner.put('/api/files/empty.png', Buffer.alloc(0))
    expect(await owner.get('/api/files/empty.png')).toMatchObject({ status: 200, text: '' })
  })

  test('a download outlasts the replacing of its file, and is cut short by deleting it for good', async () => {
    const bytes = randomBytes(20 * 2 ** 20)
    const { owner, url, ids, logs } = await holding(bytes)
    const start = () => fetch(url + ROUTE, { headers: bearer(ownerToken) })
    const [first, second] = [await start(), await start()]
    await owner.delete(`/api/attachments/${ids['film.mp4']}`)
    expect((await owner.put(ROUTE, 'Another film')).status).toBe(201)
    expect(bytes.equals(Buffer.from(await first.arrayBuffer()))).toBe(true)
    expect((await owner.delete(`/api/trash/${ids['film.mp4']}`)).status).toBeLessThan(300)
    await expect(second.arrayBuffer()).rejects.toThrow('terminated')
    expect(logs.filter(({ level }) => level === 'error')).toEqual([])
  }, 60_000)
}

describe('SQLite', () => downloads(async () => ({})))
describeOnPostgres('PostgreSQL', () => downloads(async () => ({ data: undefined, ...(await newDatabase()) })))
