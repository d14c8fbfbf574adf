// Suggested moves and deletions. They are records of their document, with no marks in its text.
import type { Mark, Principal } from '@stockpot/core'
import { canSee, extensionOf, isFileKind, pathKey, quote, StockpotError, viewOf } from '@stockpot/core'
import type { Draft, Inspection, Transaction } from '@stockpot/documents'
import { writablePath } from '@stockpot/documents'
import type { FileRow, SuggestionRow } from '@stockpot/store'
import { randomName } from '@stockpot/store'
import { type Move, moveFiles, withImages } from '../files/moves.ts'
import { trashWithPictures } from '../files/ties.ts'
import type { Made } from './suggest.ts'

type Sides = Pick<SuggestionRow, 'kind' | 'old' | 'new'>

/** The target is not held: a mere suggestion must not keep anyone from a path. */
export async function planMove(transaction: Transaction, file: FileRow, to: string): Promise<Sides> {
  const target = writablePath(transaction.principal, to)
  if (target === file.path) throw new StockpotError('invalid', `It is at ${target} already. Give another path.`)
  if (extensionOf(target) === '' && extensionOf(file.path) !== '')
    throw new StockpotError(
      'invalid',
      `${quote(target)} has no extension. Give the whole new path, with the file's name.`,
    )
  for (const move of await withImages(transaction.tables, { file, to: target }))
    if (pathKey(move.to) !== pathKey(move.file.path)) await transaction.checkFree(move.to)
  return { kind: 'file_move', old: file.path, new: target }
}

export function planDeletion(draft: Draft): Sides {
  return { kind: 'file_deletion', old: draft.base, new: '' }
}

/** A principal has one such suggestion for a document at a time: another revises it. */
export function suggestForFile(
  draft: Draft,
  principal: Principal,
  sides: Sides,
  { note, changeSet }: { note?: string; changeSet: string },
): Made {
  if (draft.file.proposed) {
    const advice = 'If it is yours, withdraw it, and propose it again where it belongs.'
    throw new StockpotError('conflict', `${draft.file.path} is itself only a suggestion so far. ${advice}`)
  }
  const known = [...draft.records.values()].find((row) => isFileKind(row.kind) && row.principal === principal.id)
  if (known?.kind === sides.kind && known.old === sides.old && known.new === sides.new)
    return { record: known, outcome: 'repeated' }
  const record: SuggestionRow = {
    id: known?.id ?? `s${randomName(6)}`,
    document: draft.file.id,
    ...sides,
    principal: principal.id,
    author: principal.name,
    note: note ?? null,
    ...(known && { revised: { previous: known.new, at: new Date().toISOString() } }),
    anchors: [],
    status: 'pending',
    changeSet,
    createdAt: known?.createdAt ?? Date.now(),
  }
  draft.suggested = true
  draft.keep(record)
  return { record, outcome: known ? 'revised' : 'created' }
}

/** The record with its old side as it is now: the path that the file has, or the text that would go. */
export function asItStands(
  { file, marked }: Pick<Inspection, 'file' | 'marked'>,
  record: SuggestionRow,
): SuggestionRow {
  return { ...record, old: record.kind === 'file_move' ? file.path : viewOf(marked, 'base') }
}

/** A path outside the viewer's folders is left empty. */
export function sidesSeenBy(principal: Principal, { kind, old, new: fresh }: Sides): Pick<Sides, 'old' | 'new'> {
  const seen = (side: string): string => (kind !== 'file_move' || canSee(principal, side) ? side : '')
  return { old: seen(old), new: seen(fresh) }
}

/**
 * A pending one as a mark that covers no text, so that a decision checks it like any other. Only accepting can lose
 * anything, so for any other outcome it counts as intact.
 */
export function markOfFileSuggestion(
  draft: Draft,
  principal: Principal,
  record: SuggestionRow,
  accepting: boolean,
): Mark {
  if (accepting && record.kind === 'file_move' && !canSee(principal, record.new)) {
    const advice = 'Leave it to someone who can see both folders, or reject it.'
    throw new StockpotError(
      'forbidden',
      `Suggestion ${record.id} moves ${draft.file.path} out of your folders. ${advice}`,
    )
  }
  const now = asItStands(draft, record)
  return {
    id: record.id,
    kind: 'replacement',
    ...sidesSeenBy(principal, now),
    state: accepting && now.old !== record.old ? 'edited' : 'intact',
    recorded: true,
    author: null,
    note: null,
    from: 0,
    to: 0,
    markup: [],
    oldSide: [],
    newSide: [],
  }
}

/** Carries out those of these accepted records that are about whole files. For a move, the link index must be fresh. */
export async function applyFileSuggestions(
  transaction: Transaction,
  accepted: readonly SuggestionRow[],
): Promise<void> {
  const rows = accepted.filter(({ kind }) => isFileKind(kind))
  const rival = rows.find((row, index) => rows.findIndex(({ document }) => document === row.document) < index)
  if (rival)
    throw new StockpotError(
      'conflict',
      `Suggestion ${rival.id} and another both move or delete one file. Accept one of them.`,
    )
  const moves: Move[] = []
  for (const { kind, document, new: to } of rows) {
    const [file] = (await transaction.lock([document])) as [FileRow]
    if (kind === 'file_deletion') await trashWithPictures(transaction, file)
    else moves.push(...(await withImages(transaction.tables, { file, to })))
  }
  if (moves.length === 0) return
  for (const { file, to } of moves) {
    const taken = await transaction.tables.files.byPath(to)
    if (!taken || taken.id === file.id || transaction.held.get(taken.id)?.file.deletedAt) continue
    const advice = 'Move or delete that file first, or reject the suggestion.'
    throw new StockpotError(
      'conflict',
      `${file.path} cannot move to ${to}, since a file has taken that name. ${advice}`,
    )
  }
  await moveFiles(transaction, moves, true)
}
