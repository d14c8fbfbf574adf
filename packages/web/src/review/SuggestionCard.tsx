import './suggestion.css'
import type { Decision, Effect, SuggestionInfo } from '@stockpot/core'
import { messageOf } from '@stockpot/core'
import { Check, MessageSquareText, Undo2, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import { useFile } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { Button, IconButton } from '../design/Button.tsx'
import { Notice } from '../design/states.tsx'
import { capitalized, timeAgo } from '../design/wording.ts'
import { Difference } from './Difference.tsx'
import { decide, withdraw } from './decide.ts'
import { surroundings } from './surroundings.ts'

interface SuggestionCardProps {
  suggestion: SuggestionInfo
  /** Names the document and links to it, for use outside its editor. */
  showPath?: boolean
  /** Called with the suggestion as the server now has it, once it is decided or withdrawn. */
  onDecided?(suggestion: SuggestionInfo): void
}

const STATE_NOTES = {
  intact: undefined,
  edited: 'Someone has typed inside this suggestion. It shows here as it is now.',
  broken: 'Its marks were damaged. Either decision clears what is left of them and keeps both texts.',
  gone: 'Its words or its marks are no longer in the text. Rejecting only closes it.',
}

function Effects({ effects }: { effects: Effect[] }): VNode | null {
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

function Passage({ suggestion }: { suggestion: SuggestionInfo }): VNode | null {
  const { kind, context, old } = suggestion
  const { before, after } = surroundings(context ?? { before: '', after: '' })
  const changes = kind !== 'highlight' && kind !== 'comment'
  if (!changes && !before && !after && !old) return null
  return (
    <p class="passage">
      <span class="soft">{before}</span>
      {changes ? <Difference before={old} after={suggestion.new} /> : old && <mark>{old}</mark>}
      <span class="soft">{after}</span>
    </p>
  )
}

function Outcome({ suggestion: { status, decided_by, reason } }: { suggestion: SuggestionInfo }): VNode {
  return (
    <p class={`outcome ${status}`}>
      {status === 'accepted' ? <Check /> : status === 'rejected' ? <X /> : <Undo2 />}
      <span>
        <strong>{capitalized(status)}</strong>
        {decided_by && ` by ${decided_by}`}
        {reason && `: “${reason}”`}
      </span>
    </p>
  )
}

function Decisions({ suggestion, onDecided }: Required<Omit<SuggestionCardProps, 'showPath'>>): VNode | null {
  const [reason, setReason] = useState<string>()
  const [busy, setBusy] = useState(false)
  const [failure, setFailure] = useState<string>()
  const reasonInput = useRef<HTMLInputElement>(null)
  useEffect(() => reasonInput.current?.focus(), [reason === undefined])
  const writer = may('recipes:write')
  const withdrawable = suggestion.mine && suggestion.state !== 'edited' && may('recipes:suggest')
  if (!writer && !withdrawable) return null

  const act = async (choice: Decision | 'withdraw'): Promise<void> => {
    setBusy(true)
    setFailure(undefined)
    try {
      onDecided(await (choice === 'withdraw' ? withdraw(suggestion) : decide(suggestion, choice, reason?.trim())))
    } catch (error) {
      setFailure(messageOf(error))
    }
    setBusy(false)
  }
  const remark = suggestion.kind === 'comment' || suggestion.kind === 'highlight'
  return (
    <>
      {reason !== undefined && (
        <input
          ref={reasonInput}
          class="input"
          aria-label="Reason"
          placeholder={`Why? ${suggestion.author ?? 'The author'} can read this.`}
          value={reason}
          onInput={(event) => setReason(event.currentTarget.value)}
        />
      )}
      {failure && <Notice failure>{failure}</Notice>}
      <div class="row">
        {writer && (
          <Button look="accept" icon={Check} compact disabled={busy} onClick={() => act('accept')}>
            {remark ? 'Resolve' : 'Accept'}
          </Button>
        )}
        {writer && !remark && (
          <Button icon={X} compact disabled={busy} onClick={() => act('reject')}>
            Reject
          </Button>
        )}
        {writer && !remark && reason === undefined && (
          <IconButton icon={MessageSquareText} label="Give a reason" compact onClick={() => setReason('')} />
        )}
        {withdrawable && (
          <Button look="quiet" icon={Undo2} compact disabled={busy} onClick={() => act('withdraw')}>
            Withdraw
          </Button>
        )}
      </div>
    </>
  )
}

export function SuggestionCard({ suggestion: given, showPath, onDecided }: SuggestionCardProps): VNode {
  // The answer to a decision shows at once, and gives way to whatever the parent learns next.
  const [answer, setAnswer] = useState<{ to: SuggestionInfo; decided: SuggestionInfo }>()
  const suggestion = answer?.to === given ? answer.decided : given
  const { author, created_at, note, status, state } = suggestion
  const { context, old } = suggestion
  const wholeFile = useFile(suggestion.document_id)?.proposed && old === '' && !context?.before && !context?.after
  const stateNote = status === 'pending' && state && STATE_NOTES[state]
  const settle = (decided: SuggestionInfo): void => {
    setAnswer({ to: given, decided })
    onDecided?.(decided)
  }
  return (
    <article class="suggestion" aria-label={author ? `Suggestion by ${author}` : 'Suggestion'}>
      <p class="suggestion-byline">
        <strong class="clipped">{author ?? `${capitalized(suggestion.kind)} in the text`}</strong>
        {created_at && <time dateTime={created_at}>{timeAgo(created_at)}</time>}
        {showPath && (
          <a class="clipped" href={`/d/${suggestion.document_id}`}>
            {suggestion.path}
          </a>
        )}
      </p>
      {note && <p class="suggestion-note">{note}</p>}
      {wholeFile ? (
        <p class="passage new-file">
          <span class="eyebrow">New file</span>
          {suggestion.new}
        </p>
      ) : (
        <Passage suggestion={suggestion} />
      )}
      <Effects effects={suggestion.effects} />
      {stateNote && <Notice>{stateNote}</Notice>}
      {status === 'pending' ? (
        <Decisions suggestion={suggestion} onDecided={settle} />
      ) : (
        <Outcome suggestion={suggestion} />
      )}
    </article>
  )
}
