import type { SuggestionInfo } from '@stockpot/core'

/** Suggestions that are reviewed together: a change set, or one document's loose suggestions. */
export interface Group {
  key: string
  changeSet: string | null
  suggestions: [SuggestionInfo, ...SuggestionInfo[]]
}

/** Oldest first, so that what arrives while someone reads never moves the buttons under their hand. */
export function groupSuggestions(suggestions: SuggestionInfo[]): Group[] {
  const keyOf = ({ change_set, document_id }: SuggestionInfo): string => change_set ?? `document ${document_id}`
  const groups = new Map<string, Group & { since: string }>()
  for (const suggestion of suggestions) {
    const key = keyOf(suggestion)
    const since = suggestion.created_at ?? ''
    const group = groups.get(key)
    group?.suggestions.push(suggestion)
    if (!group) groups.set(key, { key, changeSet: suggestion.change_set, suggestions: [suggestion], since })
    else if (since < group.since) group.since = since
  }
  return [...groups.values()].sort((a, b) => (a.since < b.since ? -1 : a.since > b.since ? 1 : 0))
}
