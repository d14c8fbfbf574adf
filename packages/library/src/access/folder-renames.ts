// A synced folder reports only that files have moved, over as many transactions as it takes. A folder counts as moved
// once the last file has left it, and most of them went to one place under their own names.

import type { Principal } from '@stockpot/core'
import { folderOf, isInside, pathKey } from '@stockpot/core'
import type { Transaction } from '@stockpot/documents'
import { hashOf } from '@stockpot/documents'
import type { FileRow, Tables } from '@stockpot/store'
import type { FolderMove } from './folder-grants.ts'
import { type FinishedMove, followFolder, holdsFiles, isWithin } from './folder-grants.ts'

const LEDGER = 'folder-renames'
/** Moves that are further apart than this are not of one rename. */
const REMEMBERED_MS = 10 * 60_000
const MOST_TARGETS = 20

/** Where one mover's files have lately gone from one folder. */
interface Departures {
  files: number
  /** The latest first. `isNew` says that the target was empty when the first file came. */
  targets: { to: string; isNew: boolean; files: number }[]
}

/**
 * Renames locked files, and has grants follow the `folder` that this moves. That is null if only files are meant, and
 * left out if nobody knows. With `emptied`, all that is known is that the folder which they left still stands.
 */
export async function renameWithGrants(
  transaction: Transaction,
  moves: ReadonlyMap<FileRow, string>,
  folder?: FolderMove | null | 'emptied',
): Promise<void> {
  const { tables, principal } = transaction
  const follow = async (move: FinishedMove | undefined): Promise<void> => {
    if (move && (await followFolder(tables, principal, move, await transaction.sequence())))
      transaction.movedGrants = true
  }
  const live = [...moves].filter(([file]) => file.deletedAt === null)
  const origins = new Map(live.map(([{ id, path }]) => [id, path]))
  const paths = live.map(([{ path }, to]): [string, string] => [path, to])
  const emptied = folder === 'emptied'
  const left = folder === undefined || emptied ? await noteDepartures(tables, principal, paths) : []
  await transaction.rename(moves)
  if (folder && !emptied) await follow({ ...folder, cameFrom: ({ id }, from) => isInside(origins.get(id) ?? '', from) })
  for (const from of left) await follow(await finishedMove(tables, principal, from, emptied))
}

/** Call it before the files move. Resolves to the folders that they leave and that hold a grant, the deepest first. */
async function noteDepartures(
  tables: Tables,
  mover: Principal,
  moves: [from: string, to: string][],
): Promise<string[]> {
  if (moves.length === 0) return []
  const granted = (await tables.principals.limited()).flatMap(({ folders }) => folders ?? [])
  const left = new Set<string>()
  for (const [from, to] of moves) {
    for (let folder = folderOf(from); !isInside(to, folder); folder = folderOf(folder)) {
      if (!granted.some((grant) => isWithin(grant, folder))) continue
      left.add(folder)
      await noteDeparture(tables, nameOf(mover, folder), targetOf(folder, from, to))
    }
  }
  return [...left].sort((a, b) => b.length - a.length)
}

/** Call it after the files have moved, for each folder that they left. */
async function finishedMove(
  tables: Tables,
  mover: Principal,
  from: string,
  stands: boolean,
): Promise<FinishedMove | undefined> {
  if (await holdsFiles(tables, from)) return undefined
  const departures = (await tables.entries.get<Departures>(LEDGER, nameOf(mover, from)))?.value
  await tables.entries.remove(LEDGER, nameOf(mover, from))
  const target = departures?.targets.find(({ files }) => 2 * files > departures.files)
  // One file is only a moved file if its new folder was there already, or its old one still is.
  if (!target || (target.files === 1 && (stands || !target.isNew))) return undefined
  const cameFrom = async ({ id }: FileRow, folder: string): Promise<boolean> =>
    target.isNew && (await tables.files.formerPathsOf(id)).some((path) => isInside(path, folder))
  return { from, to: target.to, cameFrom }
}

async function noteDeparture(tables: Tables, name: string, to: string | undefined): Promise<void> {
  const value = (await tables.entries.get<Departures>(LEDGER, name))?.value ?? { files: 0, targets: [] }
  value.files++
  if (to !== undefined) {
    const known = value.targets.find((target) => pathKey(target.to) === pathKey(to))
    const target = known ?? { to, isNew: !(await holdsFiles(tables, to)), files: 0 }
    target.files++
    value.targets = [target, ...value.targets.filter((other) => other !== target)].slice(0, MOST_TARGETS)
  }
  const now = Date.now()
  await tables.entries.put(LEDGER, { name, owner: '', value, updatedAt: now, expiresAt: now + REMEMBERED_MS })
}

/** Where `folder` has gone if this file went with it. */
function targetOf(folder: string, from: string, to: string): string | undefined {
  const rest = from.split('/').slice(folder.split('/').length)
  const segments = to.split('/')
  const isSame = pathKey(segments.slice(-rest.length).join('/')) === pathKey(rest.join('/'))
  return isSame ? segments.slice(0, -rest.length).join('/') : undefined
}

function nameOf(mover: Principal, folder: string): string {
  return hashOf(`${mover.id} ${pathKey(folder)}`)
}
