import { checkLimit, defaultLimits, type Greeting, isRefusal } from '@stockpot/core'
import type { Disk, DiskFile } from './disk.ts'
import { concernsOneFile } from './failures.ts'
import type { Problems } from './problems.ts'
import { unreadable } from './scan.ts'

const AT_ONCE = { files: 64, bytes: 4_000_000 }

/** Reads the folder's files, and reports those that are too large or unreadable. */
export class FileReader {
  constructor(
    private readonly disk: Disk,
    private readonly limits: Greeting['limits'],
    private readonly problems: Problems,
  ) {}

  /** A file's bytes, unless it has changed again, is too large or cannot be read. */
  async read(file: DiskFile): Promise<Uint8Array | undefined> {
    const limits = { ...defaultLimits, ...this.limits }
    try {
      // UTF-16 takes two bytes for a character that counts as one.
      if (file.size > 2 * limits.documentBytes) checkLimit(limits, 'attachmentBytes', file.size, 'Its size in bytes')
      return await this.disk.read(file)
    } catch (error) {
      if (!concernsOneFile(error)) throw error
      this.problems.report({
        name: file.name,
        message: isRefusal(error) ? error.message : unreadable(error),
        failed: true,
      })
      return undefined
    }
  }

  /** Each item with its file's bytes, in order. */
  async *readAll<Item extends { file: DiskFile }>(
    items: readonly Item[],
  ): AsyncGenerator<[Item, Uint8Array | undefined]> {
    for (let next = 0; next < items.length; ) {
      const reads: Promise<[Item, Uint8Array | undefined]>[] = []
      for (let size = 0; next < items.length && reads.length < AT_ONCE.files && size < AT_ONCE.bytes; next++) {
        const item = items[next] as Item
        size += item.file.size
        reads.push(this.read(item.file).then((bytes) => [item, bytes]))
      }
      yield* await Promise.all(reads)
    }
  }
}
