// What a fold says, with no way to decide it.
import type { SuggestionInfo } from '@stockpot/core'
import type { VNode } from 'preact'
import { count } from '../design/wording.ts'
import { type Fold, movedText } from './folding.ts'
import { countDocuments } from './groups.ts'
import { Effects, Passage } from './SuggestionBody.tsx'

function Move({ suggestions: [from, to = from] }: Fold): VNode {
  const apart = from.document_id !== to.document_id
  const place = ({ path, line }: SuggestionInfo): string | undefined =>
    apart ? path : line ? `line ${line}` : undefined
  return (
    <>
      <p class="fold-title">Moves a passage {place(from) && `from ${place(from)} to ${place(to)}`}</p>
      <p class="passage">
        <span class="difference">
          <span class="arrived">{movedText(to)}</span>
        </span>
      </p>
    </>
  )
}

function Alike({ suggestions }: Fold): VNode {
  const [first] = suggestions
  const documents = countDocuments(suggestions)
  const places = count(suggestions.length, 'place')
  const where =
    documents === 1
      ? places
      : `${documents < suggestions.length ? `${places}, in ` : ''}${count(documents, 'document')}`
  return (
    <>
      <p class="fold-title">The same change in {where}</p>
      <Passage change={first} />
      <Effects effects={first.effects} />
    </>
  )
}

export function FoldBody({ fold }: { fold: Fold }): VNode {
  return fold.kind === 'move' ? <Move {...fold} /> : <Alike {...fold} />
}
