import type { Mark, SuggestionInfo } from '@stockpot/core'

/**
 * A suggestion's card. Its two sides come from the text on screen, never from the server's list, because a decision
 * sends them as what the reviewer saw.
 */
export function cardOf(
  document: { id: number; path: string },
  mark: Mark,
  listed: SuggestionInfo | undefined,
): SuggestionInfo {
  const { id, kind, state, old, author, note } = mark
  const unlisted = { id, document_id: document.id, path: document.path, author, note, mine: false, created_at: null }
  const current = listed?.old === old && listed.new === mark.new
  return {
    ...(listed ?? { ...unlisted, status: 'pending', change_set: null, change_set_title: null }),
    ...(!mark.recorded && { author, note }),
    kind,
    state,
    old,
    new: mark.new,
    effects: current ? listed.effects : [],
  }
}
