import { canSee, isRefusal, pathKey, StockpotError } from '@stockpot/core'
import type { Transaction } from '@stockpot/documents'
import type { FileRow } from '@stockpot/store'
import { moveFiles, withImages } from '../files/moves.ts'
import { lockWithTies, restoreTies } from '../files/ties.ts'

interface Placement {
  path: string
  trashed: boolean
}

/**
 * Where locked files are to end up. Each step is checked as it is added, and all are carried out together: the index of
 * links does not follow a transaction, so a file can move only once in it.
 */
export class Placements {
  private wanted = new Map<FileRow, Placement>()

  constructor(private readonly transaction: Transaction) {}

  of(file: FileRow): Placement {
    return this.wanted.get(file) ?? { path: file.path, trashed: file.deletedAt !== null }
  }

  /** If `steps` throws, those that it added are dropped. */
  async allOrNone<T>(steps: () => Promise<T>): Promise<T> {
    const before = new Map(this.wanted)
    try {
      return await steps()
    } catch (error) {
      this.wanted = before
      throw error
    }
  }

  refuseTrashed(file: FileRow): void {
    if (this.of(file).trashed) throw new StockpotError('conflict', `${file.path} is in the trash. Restore it first.`)
  }

  trash(file: FileRow): void {
    this.wanted.set(file, { ...this.of(file), trashed: true })
  }

  async restore(file: FileRow): Promise<void> {
    const { path, trashed } = this.of(file)
    if (trashed) await this.place(file, path)
  }

  async moveBack(file: FileRow, { from, to }: { from: string; to: string }): Promise<void> {
    const { path } = this.of(file)
    if (path === from) return
    this.refuseTrashed(file)
    if (path !== to) throw new StockpotError('conflict', `${file.path} has been moved again since. Move it by hand.`)
    if (!canSee(this.transaction.principal, from))
      throw new StockpotError('conflict', `${file.path} cannot go back to a place outside your folders.`)
    await this.place(file, from)
  }

  async apply(): Promise<void> {
    const { transaction, wanted } = this
    for (const [file, { trashed }] of wanted) if (trashed && file.deletedAt === null) await transaction.trash(file)
    const live = [...wanted].filter(([, { trashed }]) => !trashed)
    const returning = live.map(([file]) => file).filter(({ deletedAt }) => deletedAt !== null)
    const restore = async (file: FileRow, path: string): Promise<void> => {
      if (file.kind === 'document') await transaction.open(file)
      await transaction.rename(new Map([[file, path]]))
    }
    // One that was moved and then deleted comes back where links expect it, and they follow it from there.
    for (const [file] of live)
      if (file.deletedAt !== null && (await this.isFree(file.path))) await restore(file, file.path)
    const moves = new Map<number, { file: FileRow; to: string }>()
    for (const [file, { path }] of live.filter(([file, { path }]) => file.deletedAt === null && file.path !== path))
      for (const move of await withImages(transaction.tables, { file, to: path }))
        if (move.file.id === file.id || !moves.has(move.file.id)) moves.set(move.file.id, move)
    if (moves.size > 0) await moveFiles(transaction, [...moves.values()], true)
    for (const [file, { path }] of live) if (file.deletedAt !== null) await restore(file, path)
    for (const file of returning) {
      const { ties } = await lockWithTies(transaction, file.id)
      if (ties) await restoreTies(transaction, file, ties)
    }
  }

  private async place(file: FileRow, path: string): Promise<void> {
    const key = pathKey(path)
    const occupant = await this.transaction.occupant(path)
    const isTaken =
      (occupant ? occupant !== file && !this.wanted.has(occupant) : !(await this.isFree(path))) ||
      [...this.wanted].some(([other, place]) => other !== file && !place.trashed && pathKey(place.path) === key)
    if (isTaken) throw new StockpotError('conflict', `Something else is at ${path} now. Move that away first.`)
    this.wanted.set(file, { path, trashed: false })
  }

  private isFree(path: string): Promise<boolean> {
    return this.transaction.checkFree(path).then(
      () => true,
      (error) => (isRefusal(error, 'conflict') ? false : Promise.reject(error)),
    )
  }
}
