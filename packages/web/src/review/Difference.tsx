import './suggestion.css'
import { diffWords } from '@stockpot/core'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'

/** Two texts as one, with the words that go struck and the words that come underlined. */
export function Difference({ before, after }: { before: string; after: string }): VNode {
  const parts = useMemo(() => diffWords(before, after), [before, after])
  return (
    <span class="difference">
      {parts.map(({ kind, text }, index) => {
        if (kind === 'same') return text
        // A line break that comes or goes by itself would otherwise not show at all.
        const shown = text.trim() === '' ? text.replaceAll('\n', '↵\n') : text
        return kind === 'removed' ? <del key={index}>{shown}</del> : <ins key={index}>{shown}</ins>
      })}
    </span>
  )
}
