import type { SuggestionInfo } from '@stockpot/core'

/** A comment or a highlight that was typed into the text. It changes nothing, and is resolved rather than decided. */
export function isRemark({ kind }: Pick<SuggestionInfo, 'kind'>): boolean {
  return kind === 'comment' || kind === 'highlight'
}
