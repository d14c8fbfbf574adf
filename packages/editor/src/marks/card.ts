import type { Mark, SuggestionInfo } from '@stockpot/core'
import type { LiveDocument } from '../live/LiveDocument.ts'

/**
 * A suggestion's card. Its two sides come from the text on screen, never from the server's list, because a decision
 * sends them as what the reviewer saw.
 */
export function cardOf(document: LiveDocument, mark: Mark): SuggestionInfo {
  const { id, kind, state, old } = mark
  const listed = document.details.list.peek().find((suggestion) => suggestion.id === id)
  // A copy that an earlier release stored has these in its details alone.
  const { author, note, revised }: Pick<SuggestionInfo, 'author' | 'note' | 'revised'> = mark.recorded
    ? {
        ...(listed ?? mark),
        ...document.records
          .of('suggestions')
          .peek()
          .find((record) => record.id === id),
      }
    : mark
  const unlisted = { id, document_id: document.id, path: document.path, author, note, mine: false, created_at: null }
  const current = listed?.old === old && listed.new === mark.new
  return {
    ...(listed ?? { ...unlisted, status: 'pending', change_set: null, change_set_title: null }),
    author,
    note,
    revised,
    kind,
    state,
    old,
    new: mark.new,
    effects: current ? listed.effects : [],
  }
}
