import { readFields, writeField } from '@stockpot/cooklang'
import type { DocumentInfo, Principal } from '@stockpot/core'
import {
  canSee,
  folderOf,
  isInside,
  isRecipeFile,
  joinPath,
  nameOf,
  normalizeFolder,
  normalizePath,
  project,
  quote,
  recipeStemOf,
  requireScope,
  StockpotError,
} from '@stockpot/core'
import type { Transaction, Writer } from '@stockpot/documents'
import { type FileRef, findFile, foldersWithin, isVisible, notFound, writablePath } from '@stockpot/documents'
import type { FileRow, Tables } from '@stockpot/store'
import { type FolderMove, movedPath } from '../access/folder-grants.ts'
import { renameWithGrants } from '../access/folder-renames.ts'
import { Relinker } from '../links/relinker.ts'
import { imagesOf, suggestedPicturesOf } from '../recipes/images.ts'
import { documentInfo } from './entries.ts'

export interface Move {
  file: FileRow
  to: string
}

export interface Moved extends DocumentInfo {
  from: string
  /** The documents whose links were rewritten, as far as the mover may see them. */
  relinked: string[]
}

export class Moves {
  constructor(private readonly writer: Writer) {}

  /**
   * Moves a file, with its pictures if it is a recipe. Without `relink` it moves that file alone and touches no link.
   * A `title` becomes the recipe's in the same change.
   */
  async move(
    principal: Principal,
    ref: FileRef,
    path: string,
    { relink = true, kind, title }: { relink?: boolean; kind?: FileRow['kind']; title?: string } = {},
  ): Promise<Moved> {
    requireScope(principal, 'recipes:write')
    const { file, from, relinked } = await this.writer.run(principal, async (transaction) => {
      const found = await findFile(transaction.tables, principal, ref, kind)
      const move = { file: found, to: writablePath(principal, path) }
      const relinked = await moveFiles(
        transaction,
        relink ? await withImages(transaction.tables, move) : [move],
        relink,
      )
      const file = (await transaction.lock([found.id]))[0] as FileRow
      if (title !== undefined) await retitle(transaction, file, title)
      return { file, from: found.path, relinked }
    })
    return { ...documentInfo(file), from, relinked }
  }

  /** Resolves to the number of files moved. */
  async moveFolder(principal: Principal, from: string, to: string, relink = true): Promise<number> {
    requireScope(principal, 'recipes:write')
    const [source, target] = [normalizePath(from.replace(/\/$/, '')), normalizeFolder(to)]
    if (isInside(target, source)) throw new StockpotError('invalid', `Cannot move ${quote(source)} into itself.`)
    return this.writer.run(principal, async (transaction) => {
      const files = await transaction.tables.files.list({ folders: foldersWithin(principal, source) })
      if (files.length === 0) throw notFound(source, 'folder')
      const folder = { from: source, to: target }
      const moves = files.map((file) => ({ file, to: writablePath(principal, movedPath(file.path, folder)) }))
      transaction.defersIndexing = true
      await moveFiles(transaction, moves, relink, folder)
      await moveTrashed(transaction, folder)
      return moves.length
    })
  }
}

async function retitle(transaction: Transaction, file: FileRow, title: string): Promise<void> {
  if (!isRecipeFile(file) || file.kind !== 'document')
    throw new StockpotError('invalid', `${file.path} is not a recipe, so it has no title to set.`)
  const draft = await transaction.open(file)
  const base = project(draft.marked, 'base')
  // A recipe with no title of its own goes by its file's name.
  if ((readFields(base.text).title || nameOf(recipeStemOf(file.path))) === title) return
  const splice = writeField(base.text, 'title', title)
  if (splice) draft.splice(base.toStoredSplices(splice), { cause: 'written' })
}

/** What was trashed from a folder is restored to that folder, whatever it is called by then. */
async function moveTrashed({ tables, principal }: Transaction, folder: FolderMove): Promise<void> {
  const inside = ({ path, deletedAt }: FileRow): boolean =>
    deletedAt !== null && isInside(path, folder.from) && canSee(principal, path)
  const ids = (await tables.files.trashed()).filter(inside).map(({ id }) => id)
  for (const file of (await tables.files.lock(ids)).filter(inside))
    await tables.files.save({ ...file, path: movedPath(file.path, folder) })
}

export async function withImages(tables: Tables, move: Move): Promise<Move[]> {
  if (!isRecipeFile(move.file) || !isRecipeFile({ path: move.to, recipe: true })) return [move]
  const stem = recipeStemOf(move.to)
  const moves = (await imagesOf(tables, move.file.path)).map(({ file, suffix }) => ({ file, to: stem + suffix }))
  const image = (await tables.recipes.of(move.file.id))?.image ?? null
  for (const file of await suggestedPicturesOf(tables, move.file.path, image)) {
    const to = joinPath(folderOf(move.to), nameOf(file.path))
    if (!(await tables.files.byPath(to))) moves.push({ file, to })
  }
  return [move, ...moves]
}

/**
 * Moves files and rewrites the links that this would break, in hidden documents too. The link index must be fresh.
 * Resolves to the paths of the rewritten documents that the principal may see.
 */
export async function moveFiles(
  transaction: Transaction,
  wanted: readonly Move[],
  relink: boolean,
  folder: FolderMove | null = null,
): Promise<string[]> {
  const moves = wanted.filter(({ file, to }) => file.path !== to)
  const relinker = relink ? new Relinker(transaction, new Map(moves.map(({ file, to }) => [file.path, to]))) : undefined
  const linking = (await relinker?.linkingDocuments()) ?? []
  // What this transaction has changed may have links that the index does not know yet.
  const locked = await transaction.lock([
    ...new Set([...moves.map(({ file }) => file.id), ...linking, ...transaction.held.keys()]),
  ])
  const renames = new Map<FileRow, string>()
  for (const { file: seen, to } of moves) {
    const [file] = await transaction.lock([seen.id])
    if (!isVisible(transaction.principal, file) || file.path !== seen.path) {
      throw new StockpotError('conflict', `${seen.path} was moved or deleted meanwhile. Look again, and retry.`)
    }
    renames.set(file, to)
  }

  const rewritten = (await relinker?.rewrite(locked)) ?? []
  await renameWithGrants(transaction, renames, folder)
  return rewritten.map(({ path }) => path).filter((path) => canSee(transaction.principal, path))
}
