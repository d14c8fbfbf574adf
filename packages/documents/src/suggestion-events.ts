// The events that follow from what a transaction did to suggestions, whichever feature did it.
import { cutShort, isAgent, type Principal } from '@stockpot/core'
import { type NewEvent, REVIEWERS, randomName, type SuggestionRow } from '@stockpot/store'
import type { Draft } from './draft.ts'

const LONGEST_SIDE = 300

/** The fields that every event has. */
export function eventBy(
  by: Principal,
  document: number,
  suggestion: Pick<SuggestionRow, 'id' | 'old' | 'new'> | undefined,
): Omit<NewEvent, 'type' | 'recipient'> {
  return {
    id: `e${randomName()}`,
    sender: by.id,
    author: by.name,
    agent: isAgent(by),
    document_id: document,
    suggestion_id: suggestion?.id ?? null,
    ...(suggestion && { old: cutShort(suggestion.old, LONGEST_SIDE), new: cutShort(suggestion.new, LONGEST_SIDE) }),
  }
}

export function suggestionEventsOf(by: Principal, draft: Draft): NewEvent[] {
  return [...draft.changedRecords.values()].flatMap((row): NewEvent | [] => {
    if (row.status === 'pending') {
      if (draft.pendingAtStart.has(row.id)) return []
      if (row.principal === by.id)
        return { ...eventBy(by, row.document, row), type: 'suggestion', recipient: REVIEWERS }
      // Someone else has reopened it, so what its author was last told no longer holds.
    }
    if (row.status === 'withdrawn' || row.principal === null || row.principal === by.id) return []
    return {
      ...eventBy(by, row.document, row),
      type: 'decision',
      recipient: row.principal,
      status: row.status,
      reason: row.outcome?.reason,
      change_set: row.changeSet,
    }
  })
}
