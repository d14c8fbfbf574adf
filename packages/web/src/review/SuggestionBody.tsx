// What a suggestion says, with no way to decide it. It asks the server for nothing, so it also shows in a host's chat.
import { isRecipeAt } from '../connection/files.ts'
import './suggestion.css'
import { plainText } from '@stockpot/cooklang'
import { type Effect, folderOf, isFileKind, type SuggestionInfo } from '@stockpot/core'
import { Check, Undo2, X } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { Notice } from '../design/states.tsx'
import { capitalized, timeAgo } from '../design/wording.ts'
import { Clamped } from './Clamped.tsx'
import { Parts } from './Difference.tsx'
import { briefly, cookPassage, sourcePassage, surroundings } from './passage.ts'
import { isRemark } from './remarks.ts'

const STATE_NOTES = {
  intact: undefined,
  edited: 'Someone has typed inside this suggestion. It shows here as it is now.',
  broken: 'Its marks were damaged. Either decision clears what is left of them and keeps both texts.',
  gone: 'Its words or its marks are no longer in the text. Rejecting only closes it.',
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
  const { old, quote = '', context = { before: '', after: '' } } = suggestion
  // The words that a comment follows are the end of the text before it.
  const upTo = context.before.slice(0, Math.max(0, context.before.length - quote.length))
  const { before, after } = surroundings({ context: { ...context, before: upTo } })
  const marked = quote || old
  if (!before && !after && !marked) return null
  return (
    <p class="passage">
      {before}
      {marked && <mark>{marked}</mark>}
      {after}
    </p>
  )
}

interface PassageProps {
  change: Pick<SuggestionInfo, 'path' | 'old' | 'new' | 'context'>
  /** Without the rest of its line, which the card shows already. */
  brief?: boolean
}

export function Passage({ change, brief }: PassageProps): VNode {
  const inputs = [change.path, change.old, change.new, change.context?.before, change.context?.after]
  const typed = useMemo(() => sourcePassage(change), inputs)
  const cook = useMemo(() => (isRecipeAt(change.path) ? cookPassage(change) : undefined), inputs)
  if (brief) return <Parts parts={briefly(cook ?? typed)} />
  const source = <Parts parts={typed} />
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

function FileMove({ suggestion: { old, new: next } }: SuggestionBodyProps): VNode {
  const hidden = 'a folder that is not shared with you'
  return (
    <p class="passage file-change">
      <span class="eyebrow">
        {old && next && folderOf(old) === folderOf(next) ? 'Rename the file' : 'Move the file'}
      </span>
      <span class="difference">
        <del>{old || hidden}</del> → <ins>{next || hidden}</ins>
      </span>
      <span class="soft small">Links to it follow.</span>
    </p>
  )
}

function FileDeletion({ suggestion: { path, old } }: SuggestionBodyProps): VNode {
  return (
    <div class="passage file-change deletion">
      <span class="eyebrow">Move the file to the trash</span>
      <strong>{path}</strong>
      {old && (
        <details>
          <summary class="soft small">Its text</summary>
          {isRecipeAt(path) ? plainText(old) : old}
        </details>
      )}
    </div>
  )
}

function Revision({
  suggestion,
  revised,
}: {
  suggestion: SuggestionInfo
  revised: { previous: string; at: string }
}): VNode {
  const isAboutFile = isFileKind(suggestion.kind)
  return (
    <p class="revision">
      <span class="soft">
        Revised <time dateTime={revised.at}>{timeAgo(revised.at)}</time>
        {isAboutFile ? revised.previous && `. It was a move to ${revised.previous}` : ': '}
      </span>
      {!isAboutFile && <Passage change={{ ...suggestion, old: revised.previous }} brief />}
    </p>
  )
}

function stateNoteOf({ kind, status, state }: SuggestionInfo): string | undefined {
  if (status !== 'pending' || !state) return undefined
  if (state === 'edited' && kind === 'file_move') return 'The file has been moved since this was suggested.'
  if (state === 'edited' && kind === 'file_deletion') return 'The file has changed since its deletion was suggested.'
  return STATE_NOTES[state]
}

function Change({ suggestion, wholeFile }: SuggestionBodyProps): VNode {
  if (suggestion.kind === 'file_move') return <FileMove suggestion={suggestion} />
  if (suggestion.kind === 'file_deletion') return <FileDeletion suggestion={suggestion} />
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
  const { note, revised, state, status, effects } = suggestion
  const change = children || <Change suggestion={suggestion} wholeFile={wholeFile} />
  const stateNote = stateNoteOf(suggestion)
  return (
    <>
      {note && <p class="suggestion-note">{note}</p>}
      {wholeFile ? <Clamped>{change}</Clamped> : change}
      {!wholeFile && <Effects effects={effects} />}
      {revised && status === 'pending' && state === 'intact' && <Revision suggestion={suggestion} revised={revised} />}
      {stateNote && <Notice>{stateNote}</Notice>}
    </>
  )
}
