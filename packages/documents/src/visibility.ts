// What lies outside a principal's folders does not exist for it: every lookup refuses it exactly as it does a missing file.
import { canSee, narrow, normalizeFolder, normalizePath, type Principal, quote, StockpotError } from '@stockpot/core'
import type { FileRow, Tables } from '@stockpot/store'
import type { Transaction } from './transaction.ts'

/** A file's id, or a path that it has or last had. */
export type FileRef = number | string

export function isVisible(principal: Principal, file: FileRow | undefined): file is FileRow & { deletedAt: null } {
  return file !== undefined && file.deletedAt === null && canSee(principal, file.path)
}

export function notFound(ref: FileRef, kind = 'document'): StockpotError {
  const name = typeof ref === 'number' ? `with id ${ref}` : quote(ref, 200)
  return new StockpotError(
    'not_found',
    `The ${kind} ${name} was not found. List the files (glob) to see what there is.`,
  )
}

export async function findFile(
  tables: Tables,
  principal: Principal,
  ref: FileRef,
  kind?: FileRow['kind'],
): Promise<FileRow> {
  const file = typeof ref === 'number' ? await byId(tables, ref) : await byPath(tables, principal, normalizePath(ref))
  if (!isVisible(principal, file)) throw notFound(ref, kind ?? 'file')
  if (kind === 'document' && file.kind !== kind && typeof ref === 'string') {
    throw new StockpotError(
      'invalid',
      `${file.path} is an attachment, not a text document. It cannot be read or edited as text.`,
    )
  }
  if (kind && file.kind !== kind) throw notFound(ref, kind)
  return file
}

/** As `findFile`, locked for a change. */
export async function lockFile(transaction: Transaction, ref: FileRef, kind?: FileRow['kind']): Promise<FileRow> {
  const { id } = await findFile(transaction.tables, transaction.principal, ref, kind)
  const [file] = await transaction.lock([id])
  if (!isVisible(transaction.principal, file)) throw notFound(ref, kind ?? 'file')
  return file
}

async function byId(tables: Tables, id: number): Promise<FileRow | undefined> {
  return Number.isSafeInteger(id) ? tables.files.byId(id) : undefined
}

async function byPath(tables: Tables, principal: Principal, path: string): Promise<FileRow | undefined> {
  if (!canSee(principal, path)) return undefined
  return (await tables.files.byPath(path)) ?? (await formerFiles(tables, path))[0]
}

/** The files that once had a path, the latest first. Mere proposals come last: they never took it from a real file. */
export async function formerFiles(tables: Tables, path: string): Promise<FileRow[]> {
  return proposalsLast(await tables.files.formerlyAt(path))
}

export function proposalsLast(files: readonly FileRow[]): FileRow[] {
  return files.toSorted((a, b) => Number(a.proposed) - Number(b.proposed))
}

/** A path for a new or moved file. Outside the principal's folders it is refused, whether or not it is taken. */
export function writablePath(principal: Principal, input: string): string {
  const path = normalizePath(input)
  if (canSee(principal, path)) return path
  const folders = principal.folders?.join(', ')
  throw new StockpotError(
    'forbidden',
    `${quote(path)} is outside your folders (${folders}). Choose a path inside them.`,
  )
}

/** The principal's folders, within `folder` if one is given. */
export function foldersWithin(principal: Principal, folder: string | undefined): string[] | null {
  const asked = normalizeFolder(folder ?? '')
  return asked === '' ? principal.folders : narrow({ scopes: [], folders: [asked] }, principal).folders
}
