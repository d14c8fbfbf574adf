import { plainText } from '@stockpot/cooklang'
import type { SuggestionInfo } from '@stockpot/core'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { isRecipeAt } from '../connection/files.ts'
import { count } from '../design/wording.ts'
import { useDiscussion } from '../threads/Discussion.tsx'
import { Byline, DocumentLink } from './Byline.tsx'
import { Decisions } from './Decisions.tsx'
import type { Decided } from './decide.ts'
import { Few } from './Few.tsx'
import { type Fold, findMoves, movedText } from './folding.ts'
import { countDocuments } from './groups.ts'
import { head } from './passage.ts'
import { Reconsider } from './Reconsider.tsx'
import { Effects, Outcome, Passage, SuggestionBody } from './SuggestionBody.tsx'
import { type CardProps, SuggestionCard } from './SuggestionCard.tsx'
import { announce } from './undo.ts'

interface FoldCardProps extends CardProps {
  fold: Fold
  /** Given, the fold is all that is pending of that set. */
  changeSet?: string | null
}

type Members = Pick<Fold, 'suggestions'>

function Move({ suggestions: [from, to = from] }: Members): VNode {
  const apart = from.document_id !== to.document_id
  const place = ({ path, line }: SuggestionInfo): string => (apart ? path : `line ${line}`)
  const text = movedText(to)
  return (
    <>
      <p class="fold-title">Moves a passage{(apart || from.line) && ` from ${place(from)} to ${place(to)}`}</p>
      <p class="passage difference">
        <span class="arrived">{head(isRecipeAt(to.path) ? plainText(text) : text, 400)}</span>
      </p>
    </>
  )
}

function Alike({ suggestions }: Members): VNode {
  const [first] = suggestions
  const [places, documents] = [count(suggestions.length, 'place'), countDocuments(suggestions)]
  const where = documents === suggestions.length ? count(documents, 'document') : places
  return (
    <>
      <p class="fold-title">The same change in {where}</p>
      <Passage change={first} />
      <Effects effects={first.effects} />
    </>
  )
}

/** Every part shows, since none can be left out. */
function Rewrite({ suggestions }: Members): VNode {
  const moves = findMoves(suggestions.filter(({ state }) => state !== 'edited'))
  const moved = new Set(moves.flatMap((move) => move.suggestions))
  return (
    <>
      {moves.map(({ key, suggestions }) => (
        <Move key={key} suggestions={suggestions} />
      ))}
      {suggestions.map((one) => !moved.has(one) && <SuggestionBody key={one.id} suggestion={{ ...one, note: null }} />)}
    </>
  )
}

function Remark({ suggestions: [comment] }: Members): VNode {
  return <SuggestionBody suggestion={{ ...comment, note: null }} />
}

const SUMMARIES = { move: Move, alike: Alike, rewrite: Rewrite, remark: Remark }

/** Several suggestions as one card, which opens to show each. */
function Folded({ fold, changeSet, ...card }: FoldCardProps & { fold: { kind: keyof typeof SUMMARIES } }): VNode {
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
  const Summary = SUMMARIES[kind]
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
      <Summary suggestions={suggestions} />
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
