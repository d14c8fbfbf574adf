import type { Writable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { constants, createGzip } from 'node:zlib'
import { StockpotError } from '@stockpot/core'
import type { Store } from '@stockpot/store'
import { dump, encodeBackup, FORMAT } from '@stockpot/store'

/** While a snapshot is open the database can reclaim no space, so a reader that has stopped is given up on. */
const STALLED_MS = 120_000

/** Writes the store as it is at one moment, with every keystroke that has arrived. */
export async function writeBackup(store: Store, file: Writable, signal: AbortSignal): Promise<void> {
  await store.driver.survey(async (sql) => {
    const bytes = encodeBackup({ format: FORMAT, createdAt: Date.now() }, dump(sql))
    const gzip = createGzip({ level: constants.Z_BEST_SPEED, chunkSize: 64 * 1024 })
    const stalled = setTimeout(
      () => gzip.destroy(new StockpotError('unavailable', 'The backup was not being read. Make another.')),
      STALLED_MS,
    )
    const written = pipeline(bytes, gzip, file, { signal })
    gzip.on('data', () => stalled.refresh())
    await written.finally(() => clearTimeout(stalled))
  })
}
