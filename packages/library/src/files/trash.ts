import type { FileEntry, Logger, TrashEntry } from '@stockpot/core'
import { canSee, isRefusal, type Principal, requireScope, StockpotError } from '@stockpot/core'
import type { Committer, Writer } from '@stockpot/documents'
import { writablePath } from '@stockpot/documents'
import type { Entries, FileRow, Store } from '@stockpot/store'
import { fileEntry } from './entries.ts'
import { lockWithTies, restoreTies } from './ties.ts'
import { tombstoneOf } from './tombstone.ts'

/** A transaction holds up other changes, so files are deleted this many at a time. */
const BATCH = 32

/** A document that is about to be deleted for good, with every name that it may be known by. */
export interface Purging {
  id: number
  paths: string[]
  slug: string | undefined
  deletedAt: number
}

/** Takes documents out of what its caller keeps in ledgers. If it rejects, no file is deleted. */
export type PurgeListener = (entries: Entries, documents: readonly Purging[]) => Promise<void>

function notInTrash(id: number): StockpotError {
  return new StockpotError('not_found', `No file in the trash has the id ${id}. List the trash to see what it holds.`)
}

/** Deleted files. */
export class Trash {
  private readonly listeners: PurgeListener[] = []

  constructor(
    private readonly store: Store,
    private readonly committer: Committer,
    private readonly writer: Writer,
    private readonly logger: Logger,
  ) {}

  async list(principal: Principal): Promise<TrashEntry[]> {
    requireScope(principal, 'recipes:read')
    const files = (await this.store.files.trashed()).filter(({ path }) => canSee(principal, path))
    return files.map(({ id, path, kind, deletedAt, deletedBy }) => {
      return { id, path, kind, deleted_at: new Date(deletedAt ?? 0).toISOString(), deleted_by: deletedBy ?? '' }
    })
  }

  /** Brings a file back with its id, history, suggestions, pictures and links: to the path that it had, unless another is given. */
  async restore(principal: Principal, id: number, path?: string): Promise<FileEntry> {
    requireScope(principal, 'recipes:write')
    const restored = await this.writer.run(principal, async (transaction) => {
      const { file, ties } = Number.isSafeInteger(id) ? await lockWithTies(transaction, id) : {}
      if (!file || file.deletedAt === null || !canSee(principal, file.path)) throw notInTrash(id)
      if (file.kind === 'document') await transaction.open(file)
      await transaction.rename(new Map([[file, writablePath(principal, path ?? file.path)]]))
      if (ties) await restoreTies(transaction, file, ties)
      return file
    })
    return fileEntry(restored)
  }

  beforePurge(listener: PurgeListener): void {
    this.listeners.push(listener)
  }

  /** Deletes a file in the trash for good. */
  async purge(principal: Principal, id: number): Promise<void> {
    requireScope(principal, 'admin')
    const { files } = this.store
    const found = [...(await files.trashed()), ...(await files.discarded())].filter((file) => file.id === id)
    if ((await this.purgeAll(principal, found)).length === 0) throw notInTrash(id)
  }

  /**
   * Deletes for good all that the principal may see of the trash. Of the files that it lists, `ids` spares all others,
   * such as those deleted since someone was asked. Resolves to the number of listed files that went.
   */
  async empty(principal: Principal, ids?: readonly number[]): Promise<number> {
    requireScope(principal, 'admin')
    const { files } = this.store
    const chosen = ids && new Set(ids)
    const listed = (await files.trashed()).filter(({ id }) => chosen?.has(id) ?? true)
    const purged = await this.purgeAll(principal, [...listed, ...(await files.discarded())])
    return purged.filter(({ proposed }) => !proposed).length
  }

  private async purgeAll(principal: Principal, candidates: readonly FileRow[]): Promise<FileRow[]> {
    const { store, committer, logger } = this
    const mayGo = ({ deletedAt, path }: FileRow): boolean => deletedAt !== null && canSee(principal, path)
    const files = candidates.filter(mayGo)
    // Listeners go first: after a crash in between, the files are still in the trash, and can be deleted again.
    await this.tellListeners(files)
    await committer.settled()
    const purged: FileRow[] = []
    for (let start = 0; start < files.length; start += BATCH) {
      const ids = files.slice(start, start + BATCH).map(({ id }) => id)
      const batch = await store.transaction(async (tables) => {
        const locked = (await tables.files.lock(ids)).filter(mayGo)
        for (const file of locked) {
          const state = file.kind === 'document' ? tombstoneOf(await tables.log.since(file.id, 0)) : undefined
          await tables.tombstones.replace(file, state)
        }
        if (locked.length > 0) await tables.tombstones.requireScrub()
        return locked
      })
      purged.push(...batch)
    }
    if (purged.length > 0) logger.info({ by: principal.name, files: purged.length }, 'Deleted for good')
    await store.driver.scrub?.().catch((cause) => {
      if (!isRefusal(cause)) throw cause
      const state = 'The files are deleted, but traces of them are left on the disk until the trash is next emptied'
      throw new StockpotError('unavailable', `${state} or Stockpot starts. ${cause.message}`, undefined, { cause })
    })
    return purged
  }

  private async tellListeners(files: readonly FileRow[]): Promise<void> {
    const { store } = this
    const documents: Purging[] = []
    for (const { id, kind, deletedAt } of files) {
      if (kind !== 'document' || deletedAt === null) continue
      const [paths, recipe] = [await store.files.formerPathsOf(id), await store.recipes.of(id)]
      documents.push({ id, paths, slug: recipe?.slug, deletedAt })
    }
    if (documents.length > 0) for (const listener of this.listeners) await listener(store.entries, documents)
  }
}
