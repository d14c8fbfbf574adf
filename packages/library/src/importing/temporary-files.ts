import { createWriteStream } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { isRefusal, StockpotError } from '@stockpot/core'

/** Makes a private folder, which lasts until `work` has ended. */
export async function withTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'stockpot-upload-')).catch(explain)
  try {
    return await work(folder)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

export function writeTemporaryFile(file: string, chunks: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<void> {
  return pipeline(chunks, createWriteStream(file, { highWaterMark: 2 ** 21 })).catch(explain)
}

/** Writes `chunks` to a private file, which lasts until `work` has ended. */
export function withTemporaryFile<T>(
  chunks: AsyncIterable<Uint8Array>,
  work: (file: string) => Promise<T>,
): Promise<T> {
  return withTemporaryFolder(async (folder) => {
    const file = join(folder, 'upload')
    await writeTemporaryFile(file, chunks)
    return work(file)
  })
}

function explain(cause: unknown): never {
  if (isRefusal(cause)) throw cause
  const message =
    'The server could not write this upload to its temporary folder. Free some space there, or set TMPDIR.'
  throw new StockpotError('unavailable', message, undefined, { cause })
}
