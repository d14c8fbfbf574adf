// Makes decided suggestions pending again. If it refuses, the transaction must be given up.
import { anchorsAt, type Current, planRevert, StockpotError, standingRange, startsAt } from '@stockpot/core'
import type { Draft, Transaction } from '@stockpot/documents'
import { Authorship } from '@stockpot/documents'
import type { ChangeRow, DecidedMark, FileRow, SuggestionRow } from '@stockpot/store'
import { currentOf } from './reversal.ts'

/** A suggestion, its locked file, and the decision that ended it. */
export interface Decided {
  row: SuggestionRow
  file: FileRow
  decision: ChangeRow | undefined
}

export function markOf({ decision }: Decided): DecidedMark | undefined {
  return decision && 'suggestion' in decision.change ? decision.change.mark : undefined
}

export function isAboutFile({ row }: Decided): boolean {
  return row.kind === 'file_move' || row.kind === 'file_deletion'
}

export async function reopen(transaction: Transaction, all: readonly Decided[]): Promise<void> {
  const byDraft = new Map<Draft, Decided[]>()
  for (const decided of all) {
    const draft = await transaction.open(decided.file)
    await bringFileBack(transaction, draft, decided)
    if (decided.decision) await transaction.tables.changes.takeBack(decided.decision.number)
    if (isAboutFile(decided)) draft.keep(pendingAgain(decided.row))
    else if (byDraft.has(draft)) byDraft.get(draft)?.push(decided)
    else byDraft.set(draft, [decided])
  }
  for (const [draft, marked] of byDraft) {
    markAgain(draft, await currentOf(transaction, draft), marked)
    await (await Authorship.of(transaction.tables, draft)).save()
  }
}

function pendingAgain({ outcome: _, ...row }: SuggestionRow): SuggestionRow {
  return { ...row, status: 'pending' }
}

function refuse({ row, file }: Decided): never {
  throw new StockpotError('conflict', `Suggestion ${row.id} no longer has a place in ${file.path}. Suggest it anew.`)
}

/** A new file that was rejected or taken back is in the trash, and comes back as a suggested one. */
async function bringFileBack(transaction: Transaction, draft: Draft, decided: Decided): Promise<void> {
  const { file, row, decision } = decided
  if (file.deletedAt === null) return
  const mark = markOf(decided)
  const isNewFile = decision && 'isNewFile' in decision.change && decision.change.isNewFile
  if (!isNewFile || !mark || draft.marked.text !== (file.proposed ? '' : row.new))
    throw new StockpotError('conflict', `${file.path} is in the trash. Restore it first.`)
  await transaction.rename(new Map([[file, file.path]]))
  if (file.proposed) return
  const current = await currentOf(transaction, draft)
  draft.revert(planRevert(current, [mark.replacement]), current.copies)
  file.proposed = true
}

function markAgain(draft: Draft, current: Current, all: readonly Decided[]): void {
  const placed = all.map((decided) => {
    const mark = markOf(decided) ?? refuse(decided)
    const added = current.copies.latest(mark.replacement.added)
    if (added.some((range) => current.characters.locate(range).some(({ alive }) => alive))) refuse(decided)
    const [opening, closing] = mark.markup ?? ['{--', `--}{++${decided.row.new}++}`]
    return {
      decided,
      added,
      opening,
      closing,
      isTyped: mark.markup !== undefined,
      ...standingRange(current, mark.kept, mark.first),
    }
  })
  placed.sort((a, b) => a.from - b.from || a.to - b.to)
  for (const [index, { decided, from }] of placed.entries()) if (from < (placed[index - 1]?.to ?? 0)) refuse(decided)

  const { base } = draft
  draft.splice(
    placed.flatMap(({ from, to, opening, closing }) => [
      { at: from, insert: opening },
      { at: to, insert: closing },
    ]),
  )
  let shift = 0
  for (const { decided, added, opening, closing, isTyped, from } of placed) {
    const { row } = decided
    const starts = startsAt(from + shift, row)
    shift += opening.length + closing.length
    // A mark that people typed has no record while it is pending, so it comes back under a new id.
    if (isTyped) continue
    draft.keep({ ...pendingAgain(row), anchors: anchorsAt(draft.characters, starts) })
    if (row.new !== '') current.copies.add(added, draft.characters.idAt(starts[3] - row.new.length))
  }
  if (draft.base !== base) refuse(all[0] as Decided)
}
