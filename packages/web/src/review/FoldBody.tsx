// What a fold says, with no way to decide it.
import { plainText } from '@stockpot/cooklang'
import type { SuggestionInfo } from '@stockpot/core'
import type { VNode } from 'preact'
import { isRecipeAt } from '../connection/files.ts'
import { count } from '../design/wording.ts'
import { type Fold, findMoves, movedText } from './folding.ts'
import { countDocuments } from './groups.ts'
import { head } from './passage.ts'
import { Effects, Passage, SuggestionBody } from './SuggestionBody.tsx'

export type Several = Fold & { kind: Exclude<Fold['kind'], 'single'> }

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

/** Every part shows, since none can be left out. Each has the effects of all together. */
function Rewrite({ suggestions }: Members): VNode {
  const moves = findMoves(suggestions.filter(({ state }) => state !== 'edited'))
  const moved = new Set(moves.flatMap((move) => move.suggestions))
  return (
    <>
      {moves.map(({ key, suggestions }) => (
        <Move key={key} suggestions={suggestions} />
      ))}
      {suggestions.map(
        (one) => !moved.has(one) && <SuggestionBody key={one.id} suggestion={{ ...one, note: null, effects: [] }} />,
      )}
      <Effects effects={suggestions[0].effects} />
    </>
  )
}

function Remark({ suggestions: [comment] }: Members): VNode {
  return <SuggestionBody suggestion={{ ...comment, note: null }} />
}

const SUMMARIES = { move: Move, alike: Alike, rewrite: Rewrite, remark: Remark }

export function FoldBody({ fold }: { fold: Several }): VNode {
  const Summary = SUMMARIES[fold.kind]
  return <Summary suggestions={fold.suggestions} />
}
