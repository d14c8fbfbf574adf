// A grant names a folder by its path, so when the folder moves, the grant is rewritten in the same transaction.

import type { Principal } from '@stockpot/core'
import { isInside, joinPath, pathKey } from '@stockpot/core'
import type { FileRow, Tables } from '@stockpot/store'

export interface FolderMove {
  from: string
  to: string
}

export interface FinishedMove extends FolderMove {
  /** Whether this move brought the file out of `folder`, which is `from` or lies in it. */
  cameFrom(file: FileRow, folder: string): boolean | Promise<boolean>
}

export function isWithin(folder: string, outer: string): boolean {
  return pathKey(folder) === pathKey(outer) || isInside(folder, outer)
}

export function movedPath(path: string, { from, to }: FolderMove): string {
  return path.split('/').slice(from.split('/').length).reduce(joinPath, to)
}

/** Files that are only suggested do not count: they are in no synced folder, and so cannot move with one. */
export async function holdsFiles({ files }: Tables, folder: string): Promise<boolean> {
  const [first] = await files.list({ folders: [folder], limit: 1 })
  return (
    first !== undefined && (!first.proposed || (await files.list({ folders: [folder] })).some((file) => !file.proposed))
  )
}

/**
 * Rewrites the grants on a folder that has moved, and on those in it. A grant on a folder that was merged into another
 * ends, since following would show more, and staying would show the next folder of that name. Resolves to whether any
 * grant changed.
 */
export async function followFolder(
  tables: Tables,
  mover: Principal,
  move: FinishedMove,
  sequence: number,
): Promise<boolean> {
  const limited = await tables.principals.limited()
  const granted = new Map(limited.flatMap(({ folders }) => folders ?? []).map((folder) => [pathKey(folder), folder]))
  const replacements = new Map<string, string[]>()
  const followed: FolderMove[] = []
  for (const [key, from] of granted) {
    const to = movedPath(from, move)
    // A mover who sees only a part of either folder has not moved the folder, and could otherwise come to see it all.
    if (!isWithin(from, move.from) || !seesAll(mover, from) || !seesAll(mover, to)) continue
    if (pathKey(to) === key) replacements.set(key, [to])
    else if (await holdsFiles(tables, from)) continue
    else if (await isMerged(tables, { ...move, from, to })) replacements.set(key, [])
    else {
      replacements.set(key, [to])
      followed.push({ from, to })
    }
  }
  for (const folder of followed) {
    if (followed.some((outer) => isInside(folder.from, outer.from))) continue
    await moveTrash(tables, folder, sequence)
    await tables.visibleChanges.repeat(folder.to, sequence)
  }
  for (const { id, folders } of limited) {
    if (!folders?.some((folder) => replacements.has(pathKey(folder)))) continue
    const row = await tables.principals.lock(id)
    if (!row?.folders) continue
    const rewritten = row.folders.flatMap((folder) => replacements.get(pathKey(folder)) ?? folder)
    await tables.principals.put({ ...row, folders: [...new Set(rewritten)] })
  }
  return replacements.size > 0
}

function seesAll({ folders }: Principal, folder: string): boolean {
  return folders === null || folders.some((own) => isWithin(folder, own))
}

async function isMerged(tables: Tables, { from, to, cameFrom }: FinishedMove): Promise<boolean> {
  if (isInside(from, to)) return true
  for (const file of await tables.files.list({ folders: [to] })) if (!(await cameFrom(file, from))) return true
  return false
}

/** The trash is shown by path. The folder's own goes along, and that of an earlier folder of the new name makes way. */
async function moveTrash({ files }: Tables, move: FolderMove, sequence: number): Promise<void> {
  const concerned = (await files.trashed()).filter(({ path }) => isInside(path, move.from) || isInside(path, move.to))
  for (const file of await files.lock(concerned.map(({ id }) => id))) {
    if (file.deletedAt === null) continue
    const its = isInside(file.path, move.from) ? move : { from: move.to, to: `${move.to} (earlier)` }
    const moved = { ...file, path: movedPath(file.path, its) }
    await files.save(moved)
    await files.leavePath(moved, sequence)
  }
}
