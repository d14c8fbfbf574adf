import './suggestion.css'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { differenceOf, head, type PassagePart } from './passage.ts'

export function Parts({ parts }: { parts: PassagePart[] }): VNode {
  return (
    <span class="difference">
      {parts.map(({ kind, text }, index) => {
        if (kind === 'same') return text
        if (kind === 'departed' || kind === 'arrived') {
          return (
            <span key={index} class={kind}>
              <small>{kind === 'departed' ? 'Moved from here' : 'Moved here'}</small>
              {kind === 'departed' ? head(text.trim(), 30) + text.slice(text.trimEnd().length) : text}
            </span>
          )
        }
        // A line break that comes or goes by itself would otherwise not show at all.
        const shown = text.trim() === '' ? text.replaceAll('\n', '↵\n') : text
        return kind === 'removed' ? <del key={index}>{shown}</del> : <ins key={index}>{shown}</ins>
      })}
    </span>
  )
}

/** Two texts as one, with the words that go struck and the words that come underlined. */
export function Difference({ before, after }: { before: string; after: string }): VNode {
  return <Parts parts={useMemo(() => differenceOf(before, after), [before, after])} />
}
