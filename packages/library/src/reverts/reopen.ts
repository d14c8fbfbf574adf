// Makes decided suggestions pending again. If it refuses, the transaction must be given up.
import { anchorsAt, planRevert, planSuggestion, StockpotError, standingRange, startsAt } from '@stockpot/core'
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
  const placed: { decided: Decided; draft: Draft; at: number }[] = []
  for (const decided of all) {
    const draft = await transaction.open(decided.file)
    await bringFileBack(transaction, draft, decided)
    const mark = markOf(decided)
    placed.push({ decided, draft, at: (mark && draft.characters.find(mark.first)?.at) ?? 0 })
  }
  // From the end of each text, so that no new mark encloses the place of one that is yet to come.
  for (const { decided, draft } of placed.sort((a, b) => a.at - b.at).reverse()) {
    const { outcome: _, ...row } = decided.row
    if (isAboutFile(decided)) draft.keep({ ...row, status: 'pending' })
    else await markAgain(transaction, draft, decided, row)
  }
  for (const draft of new Set(placed.map(({ draft }) => draft)))
    await (await Authorship.of(transaction.tables, draft)).save()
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

async function markAgain(transaction: Transaction, draft: Draft, decided: Decided, row: SuggestionRow): Promise<void> {
  const mark = markOf(decided)
  const current = await currentOf(transaction, draft)
  const added = current.copies.latest(mark?.replacement.added ?? [])
  if (!mark || added.some((range) => current.characters.locate(range).some(({ alive }) => alive)))
    throw new StockpotError(
      'conflict',
      `Suggestion ${row.id} no longer has a place in ${draft.file.path}. Suggest it anew.`,
    )
  const { base } = draft
  const at = standingRange(current, mark.kept, mark.first)
  if (mark.markup) {
    // A mark that people typed has no record while it is pending, so it comes back under a new id.
    draft.splice([
      { at: at.from, insert: mark.markup[0] },
      { at: at.to, insert: mark.markup[1] },
    ])
  } else {
    const plan = planSuggestion(draft.marked, { ...row, at }, { own: () => undefined, authorOf: () => null })
    draft.splice(plan.splices)
    const starts = startsAt(plan.at, plan)
    draft.keep({ ...row, status: 'pending', anchors: anchorsAt(draft.characters, starts) })
    if (plan.new !== '') current.copies.add(added, draft.characters.idAt(starts[3] - plan.new.length))
  }
  if (decided.decision) await transaction.tables.changes.takeBack(decided.decision.number)
  if (draft.base !== base) {
    const cause = `Suggestion ${row.id} can no longer be marked in ${draft.file.path} without changing its text.`
    throw new StockpotError('conflict', `${cause} Suggest it anew.`)
  }
}
