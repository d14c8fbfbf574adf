import type { FileEntry, TrashEntry } from '@stockpot/core/api'
import { canSee, type Principal, requireScope } from '@stockpot/core/principal'
import type { Parts } from '../parts.ts'
import { notFound, writablePath } from '../visibility.ts'
import { fileEntry } from './entries.ts'

/** Deleted files. */
export class Trash {
  constructor(private readonly parts: Parts) {}

  async list(principal: Principal): Promise<TrashEntry[]> {
    requireScope(principal, 'recipes:read')
    const files = (await this.parts.store.files.trashed()).filter(({ path }) => canSee(principal, path))
    return files.map(({ id, path, kind, deletedAt, deletedBy }) => {
      return { id, path, kind, deleted_at: new Date(deletedAt ?? 0).toISOString(), deleted_by: deletedBy ?? '' }
    })
  }

  /** Brings a file back with its id, history and suggestions: to the path that it had, unless another is given. */
  async restore(principal: Principal, id: number, path?: string): Promise<FileEntry> {
    requireScope(principal, 'recipes:write')
    const restored = await this.parts.writer.run(principal, async (change) => {
      const [file] = await change.lock(Number.isSafeInteger(id) ? [id] : [])
      if (!file || file.deletedAt === null || !canSee(principal, file.path)) throw notFound(id, 'trashed file')
      if (file.kind === 'document') await change.open(file)
      await change.rename(new Map([[file, writablePath(principal, path ?? file.path)]]))
      return file
    })
    return fileEntry(restored)
  }
}
