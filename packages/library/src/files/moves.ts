import type { DocumentInfo, Range, Splice } from '@stockpot/core'
import {
  canSee,
  isInside,
  isRecipePath,
  type Mark,
  type MarkedText,
  nameKey,
  normalizeFolder,
  normalizePath,
  type Principal,
  parseLinks,
  pathKey,
  project,
  quote,
  requireScope,
  rewriteLinks,
  StockpotError,
} from '@stockpot/core'
import type { Draft, Transaction, Writer } from '@stockpot/documents'
import { type FileRef, findFile, foldersWithin, isVisible, notFound, writablePath } from '@stockpot/documents'
import type { FileRow, Tables } from '@stockpot/store'
import { type FolderMove, movedPath } from '../access/folder-grants.ts'
import { renameWithGrants } from '../access/folder-renames.ts'
import { candidatesFor } from '../links/links.ts'
import { imagesOf } from '../recipes/images.ts'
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

  /** Moves a file, with its pictures if it is a recipe. Without `relink` it moves that file alone and touches no text. */
  async move(
    principal: Principal,
    ref: FileRef,
    path: string,
    { relink = true, kind }: { relink?: boolean; kind?: FileRow['kind'] } = {},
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
      return { file: (await transaction.lock([found.id]))[0] as FileRow, from: found.path, relinked }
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
      await moveFiles(transaction, moves, relink, folder)
      return moves.length
    })
  }
}

export async function withImages(tables: Tables, move: Move): Promise<Move[]> {
  if (!isRecipePath(move.file.path) || !isRecipePath(move.to)) return [move]
  const stem = move.to.slice(0, -'.cook'.length)
  return [move, ...(await imagesOf(tables, move.file.path)).map(({ file, suffix }) => ({ file, to: stem + suffix }))]
}

/**
 * Moves files and mends the links that this would break, in hidden documents too. The link index must be fresh.
 * Resolves to the paths of the mended documents that the principal may see.
 */
export async function moveFiles(
  transaction: Transaction,
  wanted: readonly Move[],
  relink: boolean,
  folder: FolderMove | null = null,
): Promise<string[]> {
  const moves = wanted.filter(({ file, to }) => file.path !== to)
  // A link may change its meaning if it names a file that leaves, or one that arrives and would capture it.
  const keys = [...new Set(moves.flatMap(({ file, to }) => [nameKey(file.path), nameKey(to)]))]
  const linking = relink ? (await transaction.tables.links.naming(keys)).map(({ document }) => document) : []
  const locked = await transaction.lock([...new Set([...moves.map(({ file }) => file.id), ...linking])])
  const renames = new Map<FileRow, string>()
  for (const { file: seen, to } of moves) {
    const [file] = await transaction.lock([seen.id])
    if (!isVisible(transaction.principal, file) || pathKey(file.path) !== pathKey(seen.path)) {
      throw new StockpotError('conflict', `${seen.path} was moved or deleted meanwhile. Look again, and retry.`)
    }
    renames.set(file, to)
  }

  const paths = new Map([...renames].map(([file, to]) => [file.path, to]))
  const mended: FileRow[] = []
  for (const file of relink ? locked : []) {
    if (file.kind !== 'document' || file.deletedAt !== null) continue
    const { updates } = await transaction.open(file)
    const before = updates.length
    await mendLinks(transaction, await transaction.open(file), paths)
    if (updates.length > before) mended.push(file)
  }
  await renameWithGrants(transaction, renames, folder)
  return mended.map(({ path }) => path).filter((path) => canSee(transaction.principal, path))
}

async function mendLinks(transaction: Transaction, draft: Draft, paths: ReadonlyMap<string, string>): Promise<void> {
  const source = { before: draft.file.path, after: paths.get(draft.file.path) ?? draft.file.path }
  const intact = new Set(draft.marked.marks.filter(({ state }) => state === 'intact').map(({ id }) => id))
  // Where the mover can read the result, a link must not come to spell a path that is hidden from them.
  const among = canSee(transaction.principal, source.before) ? transaction.principal : undefined
  const crossed = new Set<string>()
  for (const view of ['base', 'accepted'] as const) {
    if (view === 'accepted' && draft.marked.marks.length === 0) break
    const projection = project(draft.marked, view)
    const keys = parseLinks(source.before, projection.text).map(({ target }) => nameKey(target))
    if (keys.length === 0) continue
    const before = await candidatesFor(transaction.tables, [...keys, ...[...paths.values()].map(nameKey)], among)
    const after = (key: string): string[] => [
      ...before(key).filter((path) => !paths.has(path)),
      ...[...paths.values()].filter((path) => nameKey(path) === key),
    ]
    const newSides = draft.marked.marks.flatMap(({ newSide }) => newSide)
    // The first pass has mended all that the two views share.
    const isSuggested = ({ at, remove = 0 }: Splice): boolean =>
      newSides.some(({ from, to }) => from <= at && at + remove <= to)
    const rewrites = rewriteLinks(projection.text, source, paths, { before, after })
    for (const { id } of crossedMarks(draft.marked, view, rewrites)) crossed.add(id)
    const splices = rewrites
      .map((splice) => projection.toStoredSplices(splice))
      .filter((pieces) => view === 'base' || pieces.every(isSuggested))
    draft.splice(splices.flat(), { cause: 'written' })
  }
  // Mending a link inside a suggestion is not someone typing in it.
  for (const mark of draft.marked.marks) {
    const record = draft.records.get(mark.id)
    if (!record || !intact.has(mark.id)) continue
    if (crossed.has(mark.id)) draft.keep({ ...record, crossed: true })
    else if (mark.state === 'edited') draft.keep({ ...record, old: mark.old, new: mark.new })
  }
}

/** The marks that change only a part of a link to be rewritten. No rewrite can then be right for both views. */
function crossedMarks(marked: MarkedText, view: 'base' | 'accepted', rewrites: readonly Splice[]): Mark[] {
  if (marked.marks.length === 0 || rewrites.length === 0) return []
  const other = project(marked, view === 'base' ? 'accepted' : 'base')
  const shared = new Set(parseLinks(marked.path, other.text).map((link) => JSON.stringify(other.toStored(link))))
  return rewrites.flatMap(({ at, remove = 0 }) => {
    const pieces = project(marked, view).toStored({ from: at, to: at + remove })
    const [first, last] = [pieces[0], pieces.at(-1)]
    if (!first || !last || shared.has(JSON.stringify(pieces))) return []
    const holdsLink = ({ from, to }: Range): boolean => from <= first.from && last.to <= to
    return marked.marks.filter((mark) => mark.from <= last.to && first.from <= mark.to && !holdsLink(mark))
  })
}
