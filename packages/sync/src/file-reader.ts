import { checkLimit, defaultLimits, type Greeting, inBatches, isRefusal } from '@stockpot/core'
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
  async read(file: DiskFile, checked?: Set<string>): Promise<Uint8Array | undefined> {
    const { limits } = this
    try {
      // UTF-16 takes two bytes for a character that counts as one.
      if (file.size > 2 * limits.documentBytes)
        checkLimit({ ...defaultLimits, ...limits }, 'attachmentBytes', file.size, 'Its size in bytes')
      return await this.disk.read(file, checked)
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
    for (const batch of inBatches(items, AT_ONCE, ({ file }) => file.size)) {
      const checked = new Set<string>()
      const read = await Promise.all(batch.map(({ file }) => this.read(file, checked)))
      yield* batch.map((item, index): [Item, Uint8Array | undefined] => [item, read[index]])
    }
  }
}
