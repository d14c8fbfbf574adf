// Merges one saved text into a locked document.
import { isRefusal, StockpotError } from '@stockpot/core/errors'
import type { Mark } from '@stockpot/core/marks/marked-text'
import type { Edit as Suggestion } from '@stockpot/core/marks/suggest'
import { hasScope } from '@stockpot/core/principal'
import type { Cooklang } from '@stockpot/core/recipes/cooklang'
import { fileText, marksInFile, withoutStrayMarks } from '@stockpot/core/saves/file-view'
import { fewOffers, MOST_OFFERS } from '@stockpot/core/saves/offers'
import { planDecisions, planSave, planUndoing, type SavePlan } from '@stockpot/core/saves/plan'
import type { Edit } from '@stockpot/core/saves/protocol'
import type { Saver } from '@stockpot/core/saves/reading'
import { type Outcome, settle } from '../suggestions/settle.ts'
import { suggest } from '../suggestions/suggest.ts'
import type { Change } from '../write/change.ts'
import { hashOf } from '../write/derive.ts'
import type { Draft } from '../write/draft.ts'

export interface Merged {
  suggested: number
  unplaced: boolean
}

export const SAVED_NOTE = 'Saved in a synced folder.'
const UNSURE_NOTE = 'Saved in a synced folder, but someone else had changed these lines.'
const UNDOING_NOTE = "Saved in a synced folder. It undoes someone's change, which the saver may not have seen."

export async function mergeSave(cooklang: Cooklang, change: Change, draft: Draft, edit: Edit): Promise<Merged> {
  const { principal } = change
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
    if (ids.length > 0) await settle(cooklang, change, draft, ids, outcome)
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
    const offers = fewOffers((await draft.read()).marked, plan.offers)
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

  const given = { ancestor: edit.ancestor ?? (await findAncestor(change, draft, edit)), text: edit.text }
  const start = withoutStrayMarks(draft.marked, given, shown, edit.git)
  const { text } = start
  const latest = withoutStrayMarks(draft.marked, { ancestor: edit.latest, text: edit.text }, shown).ancestor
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

  const plan = planSave((await draft.read()).marked, { text, ancestor, doubtful: edit.doubtful }, saver)
  await apply(plan, saver.mayWrite ? UNSURE_NOTE : SAVED_NOTE)
  if (start.ancestor !== undefined && latest !== undefined) {
    const texts = { ancestor: start.ancestor, latest, text }
    await apply(planUndoing((await draft.read()).marked, texts, saver), UNDOING_NOTE)
  }

  if (!saver.mayWrite && draft.base !== base) {
    throw new StockpotError('forbidden', `That save would change ${draft.file.path}, and you may only suggest.`)
  }
  return merged
}

/** Whether a file that holds this save should be written again. What git wrote is not, for lacking marks alone. */
export function differs({ marked }: Draft, { text, marks, git }: Edit): boolean {
  if (fileText(marked, marks) === text) return false
  const unmarked = marks && git && withoutStrayMarks(marked, { ancestor: undefined, text }, new Set(), true).text
  return unmarked !== fileText(marked)
}

/** For a file that has no record of its own, a text that both it and the document came from, if history knows one. */
async function findAncestor(change: Change, draft: Draft, { text, since, marks }: Edit): Promise<string | undefined> {
  const { file } = draft
  const { versions } = change.tables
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
