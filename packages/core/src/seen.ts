import type { Seen, SuggestionInfo } from './api.ts'

/** What a card shows of a suggestion. Every decision carries it, so that nobody decides on text they did not see. */
export function seenOf(suggestion: SuggestionInfo): Seen {
  return { old: suggestion.old, new: suggestion.new, ...(suggestion.kind === 'comment' && { note: suggestion.note }) }
}
