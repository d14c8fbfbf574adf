import type { SuggestionInfo } from '@stockpot/core'
import type { ComponentChildren, VNode } from 'preact'
import { capitalized, timeAgo } from '../design/wording.ts'

export function DocumentLink({ to }: { to: Pick<SuggestionInfo, 'document_id' | 'path'> }): VNode {
  return (
    <a class="clipped" href={`/d/${to.document_id}`}>
      {to.path}
    </a>
  )
}

export function Byline({ suggestion, children }: { suggestion: SuggestionInfo; children?: ComponentChildren }): VNode {
  const { author, kind, decided_at, created_at } = suggestion
  const at = decided_at ?? created_at
  return (
    <p class="suggestion-byline">
      <strong class="clipped">{author ?? `${capitalized(kind)} in the text`}</strong>
      {at && <time dateTime={at}>{timeAgo(at)}</time>}
      {children}
    </p>
  )
}
