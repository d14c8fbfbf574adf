// Makes suggestions inside a transaction, on the text as it is under the lock.

import type { Editor, Principal, Range } from '@stockpot/core'
import {
  anchorsAt,
  DELIMITER_LENGTH,
  type Edit,
  isRefusal,
  planSuggestion,
  project,
  StockpotError,
  startsAt,
} from '@stockpot/core'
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

interface Options {
  note?: string | null
  changeSet?: string
  group?: string
}

type Plan = ReturnType<typeof planSuggestion>

export async function suggest(draft: Draft, principal: Principal, edit: Edit, options: Options = {}): Promise<Made> {
  const batch = new SuggestionBatch(draft, principal)
  const made = batch.add(edit, options)
  batch.flush()
  return made
}

/**
 * Suggestions for one document that are written together, since after each write all of its marks are read again.
 * Until `flush`, the draft does not have them and their records have no anchors.
 */
export class SuggestionBatch {
  private waiting: { plan: Plan; record: SuggestionRow; spans: Range[] }[] = []

  constructor(
    private readonly draft: Draft,
    private readonly principal: Principal,
  ) {}

  /** An edit with `at` must come after all that are waiting, and counts in the text without them. */
  add(edit: Edit, { note, changeSet, group }: Options): Made {
    const { draft, principal } = this
    const plan = this.plan(edit)
    const known = plan.revises && draft.records.get(plan.revises.id)
    if (known && plan.splices.length === 0) return { record: known, outcome: 'repeated' }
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
      anchors: [],
      status: 'pending',
      changeSet: changeSet ?? known?.changeSet ?? null,
      group: group ?? known?.group,
      createdAt: known?.createdAt ?? Date.now(),
    }
    this.waiting.push({ plan, record, spans: this.spansOf(plan) })
    return { record, outcome: known ? 'revised' : 'created' }
  }

  /** Writes those that are waiting, and gives the number of characters that the text grew by. */
  flush(): number {
    const { draft, waiting } = this
    if (waiting.length === 0) return 0
    this.waiting = []
    const { base } = draft
    const inOrder = waiting.toSorted((a, b) => a.plan.at - b.plan.at)
    draft.splice(inOrder.flatMap(({ plan }) => plan.splices))
    draft.suggested = true
    let growth = 0
    for (const { plan, record } of inOrder) {
      record.anchors = anchorsAt(draft.characters, startsAt(plan.at + growth, plan))
      for (const { insert = '', remove = 0 } of plan.splices) growth += insert.length - remove
    }
    for (const { record } of waiting) draft.keep(record)
    // The plans should make this impossible. It is the promise that everything rests on, so it is checked all the same.
    if (draft.base !== base) {
      throw new StockpotError(
        'conflict',
        `That edit cannot be marked in ${draft.file.path} without changing its text. Choose a passage further from other marks.`,
      )
    }
    return growth
  }

  /** An edit that is refused, or that comes near one that is waiting, is planned on the text that has them all. */
  private plan(edit: Edit): Plan {
    const { draft, principal } = this
    const editor = editorOf(draft, principal)
    try {
      const plan = planSuggestion(draft.marked, edit, editor)
      const own = this.spansOf(plan)
      if (!this.waiting.some(({ spans }) => spans.some((span, view) => areNear(span, own[view] as Range)))) return plan
    } catch (error) {
      if (!isRefusal(error) || this.waiting.length === 0) throw error
    }
    const growth = this.flush()
    const at = edit.at && { from: edit.at.from + growth, to: edit.at.to + growth }
    return planSuggestion(draft.marked, { ...edit, at }, editor)
  }

  /** Where a plan's passage stands in each view whose neighbouring characters it was checked against. */
  private spansOf({ at, old, revises }: Plan): Range[] {
    return (['authored', 'accepted'] as const).map((name) => {
      const view = project(this.draft.marked, name)
      return { from: view.toView(at), to: view.toView(revises?.to ?? at + old.length) }
    })
  }
}

/** Near enough for their new sides to form a delimiter between them. */
function areNear(a: Range, b: Range): boolean {
  return a.from < b.to + DELIMITER_LENGTH && b.from < a.to + DELIMITER_LENGTH
}
