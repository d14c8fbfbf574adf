import { comparePaths, Queue } from '@stockpot/core'
import type { Store } from '@stockpot/store'
import { filterOf } from './trigrams.ts'

const FILES_A_QUERY = 128
const UNUSED_MS = 10 * 60_000

export interface CachedText {
  path: string
  text: string
  trigrams: Uint8Array
}

/** Every document's stored text, in memory for grep. It follows the change feed, and is dropped when grep falls out of use. */
export class TextCache {
  private readonly documents = new Map<number, CachedText & { hash: string }>()
  private readonly updates = new Queue()
  private sorted: CachedText[] | undefined
  private place = { sequence: 0, id: 0 }
  private timer: NodeJS.Timeout | undefined

  constructor(private readonly store: Store) {}

  /** In path order. */
  all(): Promise<readonly CachedText[]> {
    clearTimeout(this.timer)
    this.timer = setTimeout(() => void this.updates.run(() => this.clear()), UNUSED_MS).unref()
    return this.updates.run(async () => {
      while (await this.advance());
      this.sorted ??= [...this.documents.values()].sort((a, b) => comparePaths(a.path, b.path))
      return this.sorted
    })
  }

  clear(): void {
    clearTimeout(this.timer)
    this.documents.clear()
    this.sorted = undefined
    this.place = { sequence: 0, id: 0 }
  }

  private async advance(): Promise<boolean> {
    const settled = await this.store.library.settledSequence()
    const rows = await this.store.files.changedAfter(this.place, FILES_A_QUERY)
    const live = rows.filter(({ kind, deletedAt }) => kind === 'document' && deletedAt === null)
    const changed = live.filter(({ id, hash }) => hash === '' || this.documents.get(id)?.hash !== hash)
    const texts = await this.store.contents.texts(changed.map(({ id }) => id))
    for (const { id, deletedAt } of rows) if (deletedAt !== null && this.documents.delete(id)) this.sorted = undefined
    for (const { id, path, hash } of live) {
      const known = this.documents.get(id)
      const text = texts.get(id)?.stored ?? known?.text ?? ''
      const trigrams = known?.text === text ? known.trigrams : filterOf(text)
      if (known?.path === path) Object.assign(known, { hash, text, trigrams })
      else {
        this.documents.set(id, { path, hash, text, trigrams })
        this.sorted = undefined
      }
    }
    this.place = rows.findLast(({ sequence }) => sequence <= settled) ?? this.place
    return rows.length === FILES_A_QUERY
  }
}
