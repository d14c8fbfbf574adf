// What each kind of save does inside its transaction, and who may do it.

import type { Cooklang } from '@stockpot/cooklang'
import type { Creation, Deletion, Modification, Renaming, Saved } from '@stockpot/core'
import {
  canSee,
  encodeFile,
  fileText,
  hasScope,
  pathKey,
  refuseTypedIn,
  requireScope,
  StockpotError,
} from '@stockpot/core'
import type { Draft, Transaction } from '@stockpot/documents'
import { formerFiles, hashOf, isVisible, lockFile, notFound, writablePath } from '@stockpot/documents'
import type { FileRow } from '@stockpot/store'
import { renameWithGrants } from '../access/folder-renames.ts'
import { refuseHalfCharacters } from '../files/documents.ts'
import { proposeFile } from '../suggestions/new-files.ts'
import { settle } from '../suggestions/settle.ts'
import { suggest } from '../suggestions/suggest.ts'
import { senderOf } from './folder-principal.ts'
import { differs, type Merged, mergeSave, SAVED_NOTE } from './merge.ts'

/** The rows are complete only once the transaction has ended. */
export type Done = Omit<Saved, 'files'> & { files: FileRow[] }

const KEYS = 'saves'
const KEY_KEPT_MS = 7 * 24 * 60 * 60 * 1000

/** The trashed file that a new one is, come back unchanged: by an undo, or a switch of git branches. */
export async function findReturning(
  transaction: Transaction,
  path: string,
  content: string | Uint8Array,
): Promise<FileRow | undefined> {
  if (transaction.isUnused(path)) return undefined
  const [former] = await formerFiles(transaction.tables, path)
  if (!former || former.deletedAt === null || former.proposed || pathKey(former.path) !== pathKey(path))
    return undefined
  const [file] = await transaction.lock([former.id])
  if (!file || file.deletedAt === null) return undefined
  if (file.kind !== 'document') return typeof content !== 'string' && file.hash === hashOf(content) ? file : undefined
  const { marked } = await transaction.open(file)
  if (typeof content === 'string')
    return [false, true].some((marks) => fileText(marked, marks) === content) ? file : undefined
  // A document in an encoding that only its record tells comes back as bytes.
  const format = await transaction.tables.files.formatOf(file.id)
  return format.encoding && Buffer.compare(encodeFile(fileText(marked), format), content) === 0 ? file : undefined
}

/** For a writer, a refusal comes before anything is written, so several may share a transaction. */
export async function create(transaction: Transaction, { path, text, format }: Creation): Promise<Done> {
  refuseHalfCharacters(text)
  const target = writablePath(transaction.principal, path)
  if (!hasScope(transaction.principal, 'recipes:write')) {
    await transaction.checkFree(target)
    const { draft, edit } = await proposeFile(transaction, { path, content: text })
    await suggest(draft, transaction.principal, edit, { note: SAVED_NOTE })
    await transaction.tables.files.setFormat(draft.file.id, format)
    return { files: [draft.file], suggested: 1 }
  }
  const returning = await findReturning(transaction, target, text)
  if (!returning) return { files: [(await transaction.createDocument(target, text, format)).file] }
  await transaction.rename(new Map([[returning, target]]))
  await transaction.tables.files.setFormat(returning.id, format)
  return { files: [returning], differs: fileText((await transaction.open(returning)).marked) !== text }
}

export async function edit(cooklang: Cooklang, transaction: Transaction, save: Modification): Promise<Done> {
  const { principal, tables } = transaction
  refuseHalfCharacters(save.text)
  const mayWrite = hasScope(principal, 'recipes:write')
  const [file] = await transaction.lock([save.id])
  if (file?.kind !== 'document' || !canSee(principal, file.path)) throw notFound(save.id)
  const name = hashOf(`${senderOf(principal)} ${file.id} ${save.key}`)
  let merged = (await tables.entries.get<Merged>(KEYS, name))?.value
  if (merged && file.deletedAt !== null) return { ...merged, files: [] }
  const draft = await transaction.open(file)
  if (file.deletedAt !== null) {
    // An edit beats a delete. Where the document cannot come back, the sender adds the file as a new one.
    const path = writablePath(principal, save.path)
    if (!mayWrite || file.proposed || (await transaction.occupant(path))) throw notFound(save.id)
    await transaction.rename(new Map([[file, path]]))
  }
  const proposal = ownProposal(transaction, draft)
  if (!merged) {
    if (proposal && !mayWrite) {
      await suggest(draft, principal, { revises: proposal, old: '', new: save.text })
      merged = { suggested: 1, unplaced: false }
    } else {
      merged = await mergeSave(cooklang, transaction, draft, save)
    }
    if (mayWrite || proposal) await tables.files.setFormat(file.id, save.format)
    const now = Date.now()
    await tables.entries.put(KEYS, { name, owner: '', value: merged, updatedAt: now, expiresAt: now + KEY_KEPT_MS })
  }
  // A file that is merely proposed is never fetched, so what was saved stays in the folder.
  return { ...merged, files: file.deletedAt === null ? [file] : [], differs: await differs(transaction, draft, save) }
}

export async function move(transaction: Transaction, { moves, emptied }: Renaming): Promise<Done> {
  requireScope(transaction.principal, 'recipes:write')
  await transaction.lock(moves.map(({ id }) => id))
  const renames = new Map<FileRow, string>()
  for (const { id, path } of moves) {
    const file = await lockFile(transaction, id)
    if (file.kind === 'document') await transaction.open(file)
    renames.set(file, writablePath(transaction.principal, path))
  }
  const changed = new Map([...renames].filter(([file, path]) => file.path !== path))
  await renameWithGrants(transaction, changed, emptied ? 'emptied' : undefined)
  return { files: [...renames.keys()] }
}

export async function trash(cooklang: Cooklang, transaction: Transaction, { id, hash }: Deletion): Promise<Done> {
  const [file] = await transaction.lock([id])
  if (!isVisible(transaction.principal, file)) return { files: [] }
  const draft = file.kind === 'document' ? await transaction.open(file) : undefined
  const proposal = draft && ownProposal(transaction, draft)
  if (!proposal) requireScope(transaction.principal, 'recipes:write')
  if ((draft ? hashOf(draft.marked.text) : file.hash) !== hash) {
    throw new StockpotError('conflict', `${file.path} has changed since it was deleted in the folder, so it stays.`)
  }
  if (draft && proposal) {
    for (const mark of draft.marked.marks) refuseTypedIn(mark)
    await settle(cooklang, transaction, draft, [proposal], 'withdrawn')
  } else {
    await transaction.trash(file)
  }
  return { files: [] }
}

/** The id of the suggestion that is all there is of a proposed file, if it is the principal's. */
function ownProposal({ principal }: Transaction, { file, records, base }: Draft): string | undefined {
  const [record, ...others] = records.values()
  const own = file.proposed && base === '' && others.length === 0 && record?.principal === principal.id
  return own ? record.id : undefined
}
