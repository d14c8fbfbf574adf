import type { BulkOutcome, Decision, Seen, SuggestionInfo } from '@stockpot/core'
import { api } from '../connection/api.ts'

/** Well within what the server takes in one request. */
const BATCH = { suggestions: 5000, characters: 2_000_000 }

/** What a card shows of a suggestion. Every decision carries it, so that nobody decides on text they did not see. */
export function seenOf(suggestion: SuggestionInfo): Seen {
  return { old: suggestion.old, new: suggestion.new, ...(suggestion.kind === 'comment' && { note: suggestion.note }) }
}

export function decide(suggestion: SuggestionInfo, decision: Decision, reason?: string): Promise<SuggestionInfo> {
  const route = `/api/suggestions/${encodeURIComponent(suggestion.id)}/${decision}`
  return api.post(route, { reason: reason || undefined, seen: seenOf(suggestion) })
}

export function withdraw({ id }: SuggestionInfo): Promise<SuggestionInfo> {
  return api.post(`/api/suggestions/${encodeURIComponent(id)}/withdraw`)
}

/** Decides those that it can, and skips any that someone has typed in. */
export async function decideMany(
  suggestions: SuggestionInfo[],
  decision: Decision,
  reason?: string,
): Promise<BulkOutcome> {
  const outcome: BulkOutcome = { decided: [], skipped: [] }
  for (const batch of batchesOf(suggestions)) {
    const shown = batch.map((suggestion) => ({ id: suggestion.id, seen: seenOf(suggestion) }))
    const body = { suggestions: shown, reason: reason || undefined }
    const { decided, skipped } = await api.post<BulkOutcome>(`/api/suggestions/${decision}`, body)
    outcome.decided.push(...decided)
    outcome.skipped.push(...skipped)
  }
  return outcome
}

function* batchesOf(suggestions: SuggestionInfo[]): Generator<SuggestionInfo[]> {
  let batch: SuggestionInfo[] = []
  let characters = 0
  for (const suggestion of suggestions) {
    const length = JSON.stringify(seenOf(suggestion)).length
    if (batch.length === BATCH.suggestions || (batch.length > 0 && characters + length > BATCH.characters)) {
      yield batch
      batch = []
      characters = 0
    }
    batch.push(suggestion)
    characters += length
  }
  yield batch
}

/** All or nothing. */
export function decideChangeSet(
  id: string,
  shown: SuggestionInfo[],
  decision: Decision,
  reason?: string,
): Promise<unknown> {
  const seen = Object.fromEntries(shown.map((suggestion) => [suggestion.id, seenOf(suggestion)]))
  return api.post(`/api/change-sets/${encodeURIComponent(id)}/${decision}`, { seen, reason: reason || undefined })
}
