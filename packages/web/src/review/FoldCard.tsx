import type { SuggestionInfo } from '@stockpot/core'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { count } from '../design/wording.ts'
import { Byline, DocumentLink } from './Byline.tsx'
import { Decisions } from './Decisions.tsx'
import type { Decided } from './decide.ts'
import { Few } from './Few.tsx'
import { type Fold, movedText } from './folding.ts'
import { countDocuments } from './groups.ts'
import { Reconsider } from './Reconsider.tsx'
import { Effects, Outcome, Passage } from './SuggestionBody.tsx'
import { type CardProps, SuggestionCard } from './SuggestionCard.tsx'
import { announce } from './undo.ts'

interface FoldCardProps extends CardProps {
  fold: Fold
  /** Given, the fold is all that is pending of that set. */
  changeSet?: string | null
}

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

/** Several suggestions as one card, which opens to show each. */
export function FoldCard({ fold, changeSet, ...card }: FoldCardProps): VNode {
  const { showPath, onDecided, onReconsidered } = card
  const [open, setOpen] = useState(false)
  const { kind, suggestions } = fold
  const [first] = suggestions
  if (kind === 'single') return <SuggestionCard {...card} suggestion={first} />
  const spread = countDocuments(suggestions) > 1
  const notes = [...new Set(suggestions.flatMap(({ note }) => note || []))]
  const object = kind === 'move' ? 'the move' : suggestions.length.toLocaleString('en')
  const settle = (decided: Decided): void => {
    announce(decided)
    onDecided?.(decided)
  }
  return (
    <article class="suggestion" aria-label={`${suggestions.length} suggestions by ${first.author ?? 'someone'}`}>
      <Byline suggestion={first}>{showPath && !spread && <DocumentLink to={first} />}</Byline>
      {notes.length <= 2 &&
        notes.map((note) => (
          <p key={note} class="suggestion-note">
            {note}
          </p>
        ))}
      {kind === 'move' ? <Move {...fold} /> : <Alike {...fold} />}
      {first.status === 'pending' ? (
        <Decisions suggestions={suggestions} changeSet={changeSet} part object={object} onDecided={settle} />
      ) : (
        <div class="row decided">
          <Outcome suggestion={first} />
          {onReconsidered && <Reconsider suggestions={suggestions} object={object} onChanged={onReconsidered} />}
        </div>
      )}
      <details class="fold-members" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{kind === 'move' ? 'Show both places' : 'Show each'}</summary>
        {open && (
          <Few items={suggestions} first={10}>
            {(one) => <SuggestionCard key={one.id} {...card} suggestion={one} showPath={spread} />}
          </Few>
        )}
      </details>
    </article>
  )
}
