import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { count } from '../design/wording.ts'
import { useDiscussion } from '../threads/Discussion.tsx'
import { Byline, DocumentLink } from './Byline.tsx'
import { Decisions } from './Decisions.tsx'
import type { Decided } from './decide.ts'
import { Few } from './Few.tsx'
import { FoldBody, type Several } from './FoldBody.tsx'
import type { Fold } from './folding.ts'
import { countDocuments } from './groups.ts'
import { Reconsider } from './Reconsider.tsx'
import { Outcome, Passage } from './SuggestionBody.tsx'
import { type CardProps, SuggestionCard } from './SuggestionCard.tsx'
import { announce } from './undo.ts'

interface FoldCardProps extends CardProps {
  fold: Fold
  /** Given, the fold is all that is pending of that set. */
  changeSet?: string | null
}

/** Several suggestions as one card, which opens to show each. */
function Folded({ fold, changeSet, ...card }: FoldCardProps & { fold: Several }): VNode {
  const { showPath, onDecided, onReconsidered } = card
  const { kind, suggestions } = fold
  const [first] = suggestions
  const [open, setOpen] = useState(false)
  const discussion = useDiscussion(suggestions)
  const spread = countDocuments(suggestions) > 1
  const notes = [...new Set(suggestions.flatMap(({ note }) => note || []))]
  const object = {
    move: '',
    alike: suggestions.length.toLocaleString('en'),
    rewrite: 'together',
    remark: '',
  }[kind]
  const label = kind === 'remark' ? 'Comment' : count(suggestions.length, 'suggestion')
  const settle = (decided: Decided): void => {
    announce(decided)
    onDecided?.(decided)
  }
  return (
    <article class="suggestion" aria-label={first.author ? `${label} by ${first.author}` : label}>
      <Byline suggestion={first}>{showPath && !spread && <DocumentLink to={first} />}</Byline>
      {notes.slice(0, 2).map((note) => (
        <p key={note} class="suggestion-note">
          {note}
        </p>
      ))}
      <FoldBody fold={fold} />
      {first.status === 'pending' ? (
        <Decisions suggestions={suggestions} changeSet={changeSet} part object={object} onDecided={settle}>
          {!open && discussion.button}
        </Decisions>
      ) : (
        <div class="row decided">
          <Outcome suggestion={first} />
          {onReconsidered && <Reconsider suggestions={suggestions} object={object} onChanged={onReconsidered} />}
        </div>
      )}
      {(kind === 'move' || kind === 'alike') && (
        <details class="fold-members" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{kind === 'move' ? 'Show both places' : 'Show each'}</summary>
          {open && (
            <Few items={suggestions} first={10}>
              {(one) =>
                // Half a move would lose the passage, or double it.
                kind === 'move' ? (
                  <Passage key={one.id} change={one} />
                ) : (
                  <SuggestionCard key={one.id} {...card} suggestion={one} showPath={spread} />
                )
              }
            </Few>
          )}
        </details>
      )}
      {!(open && kind === 'alike') && discussion.threads}
    </article>
  )
}

export function FoldCard({ fold, changeSet, ...card }: FoldCardProps): VNode {
  const { kind, suggestions } = fold
  if (kind === 'single') return <SuggestionCard {...card} suggestion={suggestions[0]} />
  return <Folded {...card} fold={{ ...fold, kind }} changeSet={changeSet} />
}
