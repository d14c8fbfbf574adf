// Makes suggestions inside a transaction, on the text as it is under the lock.

import type { Editor, Principal } from '@stockpot/core'
import { anchorsAt, type Edit, planSuggestion, StockpotError, startsAt } from '@stockpot/core'
import type { Draft } from '@stockpot/documents'
import type { SuggestionRow } from '@stockpot/store'
import { randomName } from '@stockpot/store'

export type SuggestionOutcome = 'created' | 'revised' | 'repeated'

export interface Made {
  record: SuggestionRow
  outcome: SuggestionOutcome
}

export function editorOf(draft: Draft, principal: Principal): Editor {
  return {
    own: ({ id }) => (draft.records.get(id)?.principal === principal.id ? draft.records.get(id) : undefined),
    authorOf: ({ id, author }) => draft.records.get(id)?.author ?? author,
  }
}

export async function suggest(
  draft: Draft,
  principal: Principal,
  edit: Edit,
  { note, changeSet, group }: { note?: string | null; changeSet?: string; group?: string } = {},
): Promise<Made> {
  const plan = planSuggestion(draft.marked, edit, editorOf(draft, principal))
  const known = plan.revises && draft.records.get(plan.revises.id)
  if (known && plan.splices.length === 0) return { record: known, outcome: 'repeated' }

  const { base } = draft
  draft.splice(plan.splices)
  draft.suggested = true
  const record: SuggestionRow = {
    id: known?.id ?? `s${randomName(6)}`,
    document: draft.file.id,
    kind: 'replacement',
    principal: principal.id,
    author: principal.name,
    note: note ?? known?.note ?? null,
    // Copies: as slices, the records of a change set would keep one whole text in memory for each change.
    ...structuredClone({ old: plan.old, new: plan.new }),
    request: plan.request,
    ...(known && { revised: { previous: known.new, at: new Date().toISOString() } }),
    anchors: anchorsAt(draft.characters, startsAt(plan.at, plan)),
    status: 'pending',
    changeSet: changeSet ?? known?.changeSet ?? null,
    group: group ?? known?.group,
    createdAt: known?.createdAt ?? Date.now(),
  }
  draft.keep(record)
  // The plan should make this impossible. It is the promise that everything rests on, so it is checked all the same.
  if (draft.base !== base) {
    throw new StockpotError(
      'conflict',
      `That edit cannot be marked in ${draft.file.path} without changing its text. Choose a passage further from other marks.`,
    )
  }
  return { record, outcome: known ? 'revised' : 'created' }
}
