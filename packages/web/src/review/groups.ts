import type { SuggestionInfo } from '@stockpot/core'
import { type Fold, foldSuggestions, type Suggestions } from './folding.ts'

/** Cards that are reviewed together: a change set, one document's loose suggestions, or one change in many documents. */
export interface Group {
  key: string
  changeSet: string | null
  folds: Fold[]
  suggestions: Suggestions
}

export function countDocuments(suggestions: SuggestionInfo[]): number {
  return new Set(suggestions.map(({ document_id }) => document_id)).size
}

function keyOf({ key, suggestions }: Fold): string {
  const [{ change_set, document_id }] = suggestions
  return change_set ?? (countDocuments(suggestions) > 1 ? key : `document ${document_id}`)
}

function groupOf(key: string, folds: Fold[]): Group {
  const suggestions = folds.flatMap((fold) => fold.suggestions) as Suggestions
  return { key, changeSet: suggestions[0].change_set, folds, suggestions }
}

/** Oldest first, so that what arrives while someone reads never moves the buttons under their hand. */
export function groupPending(suggestions: SuggestionInfo[]): Group[] {
  const timeOf = ({ created_at }: SuggestionInfo): number => (created_at ? Date.parse(created_at) : 0)
  return [...Map.groupBy(foldSuggestions(suggestions), keyOf)]
    .map(([key, folds]) => groupOf(key, folds))
    .map((group) => ({ group, since: group.suggestions.reduce((min, one) => Math.min(min, timeOf(one)), Infinity) }))
    .sort((a, b) => a.since - b.since)
    .map(({ group }) => group)
}

/** The latest decision first. Only neighbours are grouped, so the list stays in the order of time. */
export function groupDecided(suggestions: SuggestionInfo[]): Group[] {
  const newestFirst = suggestions.toSorted((a, b) => (b.decided_at ?? '').localeCompare(a.decided_at ?? ''))
  const runs: [Fold, ...Fold[]][] = []
  const places = new Map(suggestions.map((one, index) => [one, index]))
  for (const fold of foldSuggestions(newestFirst)) {
    // The server lists the last that was made first, and a rewrite reads from its top.
    if (fold.kind === 'rewrite') fold.suggestions.sort((a, b) => (places.get(b) ?? 0) - (places.get(a) ?? 0))
    const last = runs.at(-1)
    if (last && keyOf(last[0]) === keyOf(fold)) last.push(fold)
    else runs.push([fold])
  }
  return runs.map((folds) => groupOf(folds[0].suggestions[0].id, folds))
}
