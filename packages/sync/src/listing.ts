import type { ChangePage, FileEntry, StoreIdentity } from '@stockpot/core'
import { pathKey, StockpotError } from '@stockpot/core'
import type { LibraryClient } from './library-client.ts'

/** The library's files, kept up to date from its change feed. */
export class Listing {
  readonly entries = new Map<number, FileEntry>()
  readonly removed = new Set<number>()
  cursor: string | undefined
  private readonly ahead: ChangePage[] = []
  private readonly ids = new Map<string, number>()

  at(path: string): FileEntry | undefined {
    return this.entries.get(this.ids.get(pathKey(path)) ?? -1)
  }

  put(entry: FileEntry): void {
    this.remove(entry.id)
    this.removed.delete(entry.id)
    this.entries.set(entry.id, entry)
    this.ids.set(pathKey(entry.path), entry.id)
  }

  remove(id: number): void {
    const old = this.entries.get(id)
    if (old && this.ids.get(pathKey(old.path)) === id) this.ids.delete(pathKey(old.path))
    this.entries.delete(id)
    this.removed.add(id)
  }

  /** Fetches a page for the next `catchUp`, and changes nothing until then. Any failure is left for that to find. */
  async readAhead(client: LibraryClient): Promise<void> {
    const page = await client.changes(this.ahead.at(-1)?.cursor ?? this.cursor).catch(() => undefined)
    if (page) this.ahead.push({ ...page, more: true })
  }

  async catchUp(client: LibraryClient, store: StoreIdentity): Promise<void> {
    for (let more = true; more; ) {
      const page = this.ahead.shift() ?? (await client.changes(this.cursor))
      if (page.store.id !== store.id || page.store.epoch !== store.epoch || (page.reset && this.cursor)) {
        throw new StockpotError('conflict', 'The library was replaced or restored.', { store: page.store })
      }
      for (const change of page.changes) {
        if ('removed' in change) this.remove(change.id)
        else this.put(change)
      }
      this.cursor = page.cursor
      more = page.more
    }
  }
}
