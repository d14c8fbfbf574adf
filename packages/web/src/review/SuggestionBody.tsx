// What a suggestion says, with no way to decide it. It asks the server for nothing, so it also shows in a host's chat.
import './suggestion.css'
import { type Effect, isRecipePath, type SuggestionInfo } from '@stockpot/core'
import { Check, Undo2, X } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { Notice } from '../design/states.tsx'
import { capitalized } from '../design/wording.ts'
import { Parts } from './Difference.tsx'
import { cookPassage, sourcePassage, surroundings } from './passage.ts'

const STATE_NOTES = {
  intact: undefined,
  edited: 'Someone has typed inside this suggestion. It shows here as it is now.',
  broken: 'Its marks were damaged. Either decision clears what is left of them and keeps both texts.',
  gone: 'Its words or its marks are no longer in the text. Rejecting only closes it.',
}

/** A comment or a highlight that was typed into the text. It changes nothing, and is resolved rather than decided. */
export function isRemark({ kind }: Pick<SuggestionInfo, 'kind'>): boolean {
  return kind === 'comment' || kind === 'highlight'
}

export function Effects({ effects }: { effects: Effect[] }): VNode | null {
  if (effects.length === 0) return null
  return (
    <ul class="effects" aria-label="Effect on the dish">
      {effects.map(({ text, change }, index) => (
        <li key={index} class={change}>
          {text}
        </li>
      ))}
    </ul>
  )
}

/** Recipe text as a cook reads it, with a switch to the Cooklang that it stands for. */
export function CookView({ source, children }: { source: ComponentChildren; children: ComponentChildren }): VNode {
  const [typed, setTyped] = useState(false)
  return (
    <div class="passage">
      <button type="button" class="passage-switch" aria-pressed={typed} onClick={() => setTyped(!typed)}>
        Cooklang
      </button>
      {typed ? source : children}
    </div>
  )
}

function Remark({ suggestion }: { suggestion: SuggestionInfo }): VNode | null {
  const { before, after } = surroundings(suggestion)
  if (!before && !after && !suggestion.old) return null
  return (
    <p class="passage">
      {before}
      {suggestion.old && <mark>{suggestion.old}</mark>}
      {after}
    </p>
  )
}

export function Passage({ change }: { change: Pick<SuggestionInfo, 'path' | 'old' | 'new' | 'context'> }): VNode {
  const inputs = [change.path, change.old, change.new, change.context?.before, change.context?.after]
  const source = <Parts parts={useMemo(() => sourcePassage(change), inputs)} />
  const cook = useMemo(() => (isRecipePath(change.path) ? cookPassage(change) : undefined), inputs)
  if (!cook) return <p class="passage">{source}</p>
  return (
    <CookView source={source}>
      <Parts parts={cook} />
    </CookView>
  )
}

export function Outcome({ suggestion }: { suggestion: SuggestionInfo }): VNode {
  const { status, decided_by, reason } = suggestion
  const label = isRemark(suggestion) ? 'resolved' : String(status).replace('reverted', 'taken back')
  return (
    <p class={`outcome ${status}`}>
      {status === 'accepted' ? <Check /> : status === 'rejected' ? <X /> : <Undo2 />}
      <span>
        <strong>{capitalized(label)}</strong>
        {decided_by && ` by ${decided_by}`}
        {reason && `: “${reason}”`}
      </span>
    </p>
  )
}

interface SuggestionBodyProps {
  suggestion: SuggestionInfo
  /** It is all of a file that does not exist yet. */
  wholeFile?: boolean
  /** Shown in place of the passage. */
  children?: ComponentChildren
}

function Change({ suggestion, wholeFile }: SuggestionBodyProps): VNode {
  if (isRemark(suggestion)) return <Remark suggestion={suggestion} />
  if (!wholeFile) return <Passage change={suggestion} />
  return (
    <p class="passage new-file">
      <span class="eyebrow">New file</span>
      {suggestion.new}
    </p>
  )
}

export function SuggestionBody({ suggestion, wholeFile, children }: SuggestionBodyProps): VNode {
  const { note, status, state, effects } = suggestion
  const stateNote = status === 'pending' && state && STATE_NOTES[state]
  return (
    <>
      {note && <p class="suggestion-note">{note}</p>}
      {children || <Change suggestion={suggestion} wholeFile={wholeFile} />}
      {!wholeFile && <Effects effects={effects} />}
      {stateNote && <Notice>{stateNote}</Notice>}
    </>
  )
}
