import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { Byline, DocumentLink } from './Byline.tsx'
import { Decisions } from './Decisions.tsx'
import type { Decided } from './decide.ts'
import { Few } from './Few.tsx'
import { FoldBody } from './FoldBody.tsx'
import type { Fold } from './folding.ts'
import { countDocuments } from './groups.ts'
import { Reconsider } from './Reconsider.tsx'
import { Outcome } from './SuggestionBody.tsx'
import { type CardProps, SuggestionCard } from './SuggestionCard.tsx'
import { announce } from './undo.ts'

interface FoldCardProps extends CardProps {
  fold: Fold
  /** Given, the fold is all that is pending of that set. */
  changeSet?: string | null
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
      <FoldBody fold={fold} />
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
