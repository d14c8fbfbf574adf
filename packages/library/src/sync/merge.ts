// Merges one saved text into a locked document.

import type { Cooklang } from '@stockpot/cooklang'
import type { Mark, Modification, Saver, Edit as Suggestion } from '@stockpot/core'
import {
  fewOffers,
  fileText,
  hasScope,
  isRefusal,
  MOST_OFFERS,
  marksInFile,
  markUp,
  planDecisions,
  planSave,
  planUndoing,
  type SavePlan,
  StockpotError,
  withoutStrayMarks,
  writtenMarks,
} from '@stockpot/core'
import type { Draft, Transaction } from '@stockpot/documents'
import { hashOf } from '@stockpot/documents'
import { type Outcome, settle } from '../suggestions/settle.ts'
import { suggest } from '../suggestions/suggest.ts'
import { followWords } from './places.ts'

export interface Merged {
  suggested: number
  unplaced: boolean
}

export const SAVED_NOTE = 'Saved in a synced folder.'
const UNSURE_NOTE = 'Saved in a synced folder, but someone else had changed these lines.'
const UNDOING_NOTE = "Saved in a synced folder. It undoes someone's change, which the saver may not have seen."

export async function mergeSave(
  cooklang: Cooklang,
  transaction: Transaction,
  draft: Draft,
  edit: Modification,
): Promise<Merged> {
  const { principal } = transaction
  const shown = marksInFile(draft.marked, edit.marks && !edit.git)
  const shownIds = new Set([...shown].map(({ id }) => id))
  const saver: Saver = {
    mayWrite: hasScope(principal, 'recipes:write'),
    sees: ({ id }) => shownIds.has(id),
    owns: ({ id }) => draft.records.get(id)?.principal === principal.id,
  }
  const { base } = draft
  const merged: Merged = { suggested: 0, unplaced: false }
  const end = async (marks: Mark[], outcome: Outcome): Promise<void> => {
    const ids = marks.map(({ id }) => id)
    if (ids.length > 0) await settle(cooklang, transaction, draft, ids, outcome)
  }
  const offer = async (suggestion: Suggestion, note?: string): Promise<void> => {
    if (suggestion.old === suggestion.new) return
    const updates = draft.updates.length
    try {
      await suggest(draft, principal, suggestion, { note })
      merged.suggested++
    } catch (error) {
      if (!isRefusal(error) || draft.updates.length > updates) throw error
      merged.unplaced = true
    }
  }
  const apply = async (plan: SavePlan, note: string): Promise<void> => {
    draft.splice(plan.splices, { cause: 'written' })
    const offers = fewOffers(draft.marked, plan.offers)
    const { text } = draft.marked
    // From the end, so that the offsets of the rest hold.
    for (const at of offers.slice(0, MOST_OFFERS).reverse())
      await offer({ at, old: text.slice(at.from, at.to), new: at.insert }, note)
    const revisions = [...plan.revisions]
    for (const [{ id, old }, side] of revisions.slice(0, MOST_OFFERS)) await offer({ revises: id, old, new: side })
    merged.suggested += plan.waiting
    merged.unplaced ||= plan.lossy || offers.length > MOST_OFFERS || revisions.length > MOST_OFFERS
    const undone = revisions.filter(([mark, side]) => mark.old === side).map(([mark]) => mark)
    await end(undone, 'withdrawn')
  }

  const given = { ancestor: edit.ancestor ?? (await findAncestor(transaction, draft, edit)), text: edit.text }
  const former = await formerMarks(transaction, draft, edit)
  const start = withoutStrayMarks(draft.marked, given, shown, former, edit.git)
  const { text } = start
  const latest = withoutStrayMarks(draft.marked, { ancestor: edit.latest, text: edit.text }, shown, former).ancestor
  let { ancestor } = start
  if (ancestor !== undefined && !edit.git) {
    const plan = planDecisions(draft.marked, ancestor, text, saver)
    const [accepted, rejected] = (['accept', 'reject'] as const).map((decision) =>
      [...plan.decisions.keys()].filter((mark) => plan.decisions.get(mark) === decision),
    ) as [Mark[], Mark[]]
    const withdrawable = rejected.filter((mark) => saver.owns(mark) && mark.state === 'intact')
    await end(saver.mayWrite ? rejected : withdrawable, saver.mayWrite ? 'rejected' : 'withdrawn')
    if (saver.mayWrite) await end(accepted, 'accepted')
    ancestor = plan.ancestor
  }

  const earlier = draft.marked
  const plan = planSave(earlier, { text, ancestor, doubtful: edit.doubtful }, saver)
  await apply(plan, saver.mayWrite ? UNSURE_NOTE : SAVED_NOTE)
  followWords(draft, earlier, plan.hidden)
  if (start.ancestor !== undefined && latest !== undefined) {
    const texts = { ancestor: start.ancestor, latest, text }
    await apply(planUndoing(draft.marked, texts, saver), UNDOING_NOTE)
  }

  if (!saver.mayWrite && draft.base !== base) {
    throw new StockpotError('forbidden', `That save would change ${draft.file.path}, and you may only suggest.`)
  }
  return merged
}

/** Whether a file that holds this save should be written again. What git wrote is not, for lacking marks alone. */
export async function differs(transaction: Transaction, draft: Draft, edit: Modification): Promise<boolean> {
  const { marked } = draft
  const { text, marks, git } = edit
  if (fileText(marked, marks) === text) return false
  if (!marks || !git) return true
  const former = await formerMarks(transaction, draft, edit)
  return withoutStrayMarks(marked, { ancestor: undefined, text }, new Set(), former, true).text !== fileText(marked)
}

/**
 * The marks in a save that were Stockpot's, and are decided or wait for their words. Git may bring back any of them.
 * One that a person adds to a file is their own text.
 */
async function formerMarks({ tables }: Transaction, draft: Draft, edit: Modification): Promise<Set<string>> {
  const { ancestor = '', text, git } = edit
  const written = new Set((git ? [ancestor, text] : [ancestor]).flatMap(writtenMarks).map((mark) => mark.text))
  for (const { from, to } of draft.marked.marks) written.delete(draft.marked.text.slice(from, to))
  const former = new Set<string>()
  if (written.size === 0) return former
  for await (const row of tables.suggestions.each({ document: draft.file.id })) {
    const spelling = markUp(row.old, row.new)
    if (row.principal !== null && written.has(spelling) && (git || row.status !== 'accepted')) former.add(spelling)
  }
  return former
}

/** For a file that has no record of its own, a text that both it and the document came from, if history knows one. */
async function findAncestor(
  transaction: Transaction,
  draft: Draft,
  { text, since, marks }: Modification,
): Promise<string | undefined> {
  const { file } = draft
  const { versions } = transaction.tables
  const all = await versions.of(file.id)
  if (since === undefined) {
    const hash = hashOf(text)
    return all.some((version) => version.hash === hash) ? text : undefined
  }
  const time = Date.parse(since)
  if (!file.stale && file.updatedAt <= time) return fileText(draft.marked, marks)
  const shared = all.find(({ at }) => at <= time)
  return shared && (await versions.read(file.id, shared.revision))?.text
}
