import type { BulkOutcome, Decision, SuggestionInfo } from '@stockpot/core'
import { StockpotError, seenOf } from '@stockpot/core'
import { api } from '../connection/api.ts'
import { plainMessage } from '../connection/plain-message.ts'

/** Well within what the server takes in one request. */
const BATCH = { suggestions: 5000, characters: 2_000_000 }

function decide(suggestion: SuggestionInfo, decision: Decision, reason?: string): Promise<SuggestionInfo> {
  const route = `/api/suggestions/${encodeURIComponent(suggestion.id)}/${decision}`
  return api.post(route, { reason: reason || undefined, seen: seenOf(suggestion) })
}

export function withdraw({ id }: SuggestionInfo): Promise<SuggestionInfo> {
  return api.post(`/api/suggestions/${encodeURIComponent(id)}/withdraw`)
}

/** Decides those that it can, and skips any that someone has typed in. */
async function decideMany({ suggestions, part }: Selection, decision: Decision, reason?: string): Promise<BulkOutcome> {
  const outcome: BulkOutcome = { decided: [], skipped: [] }
  for (const batch of batchesOf(suggestions)) {
    const shown = batch.map((suggestion) => ({ id: suggestion.id, seen: seenOf(suggestion) }))
    const body = { suggestions: shown, part, reason: reason || undefined }
    const { decided, skipped } = await api.post<BulkOutcome>(`/api/suggestions/${decision}`, body)
    outcome.decided.push(...decided)
    outcome.skipped.push(...skipped)
  }
  return outcome
}

/** A change set is never cut in two, since the server decides it only whole. */
function* batchesOf(suggestions: SuggestionInfo[]): Generator<SuggestionInfo[]> {
  let batch: SuggestionInfo[] = []
  let characters = 0
  for (const unit of Map.groupBy(suggestions, ({ id, change_set }) => change_set ?? id).values()) {
    const length = JSON.stringify(unit.map(seenOf)).length
    if (
      batch.length > 0 &&
      (batch.length + unit.length > BATCH.suggestions || characters + length > BATCH.characters)
    ) {
      yield batch
      batch = []
      characters = 0
    }
    batch.push(...unit)
    characters += length
  }
  yield batch
}

/** All or nothing. */
function decideChangeSet(id: string, shown: SuggestionInfo[], decision: Decision, reason?: string): Promise<unknown> {
  const seen = Object.fromEntries(shown.map((suggestion) => [suggestion.id, seenOf(suggestion)]))
  return api.post(`/api/change-sets/${encodeURIComponent(id)}/${decision}`, { seen, reason: reason || undefined })
}

export interface Selection {
  suggestions: SuggestionInfo[]
  /** Given, the suggestions are all that is pending of that set, and are decided all or not at all. */
  changeSet?: string | null
  /** They were chosen from their set on purpose, so the rest of it may stay pending. */
  part?: boolean
}

export interface Decided extends Selection {
  /** Why some of the selection was left, if any was. */
  left?: string
}

/** Gives those that were decided, with their new status. Throws if none was. */
export async function decideSelection(selection: Selection, decision: Decision, reason?: string): Promise<Decided> {
  const { suggestions, changeSet } = selection
  const settled = (one: SuggestionInfo): SuggestionInfo => ({ ...one, status: `${decision}ed`, reason })
  if (changeSet) {
    await decideChangeSet(changeSet, suggestions, decision, reason)
    return { changeSet, suggestions: suggestions.map(settled) }
  }
  const [only, second] = suggestions
  if (only && !second) return { suggestions: [await decide(only, decision, reason)] }
  const { decided, skipped } = await decideMany(selection, decision, reason)
  const left = skipped[0] && `Left ${skipped.length} to decide one by one. ${plainMessage(skipped[0].message)}`
  if (left && decided.length === 0) throw new StockpotError('conflict', left)
  const ids = new Set(decided)
  return { suggestions: suggestions.filter(({ id }) => ids.has(id)).map(settled), left }
}
