import { type Decision, messageOf } from '@stockpot/core'
import { Check, MessageSquareX, Undo2, X } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { may } from '../connection/session.ts'
import { Button, IconButton } from '../design/Button.tsx'
import { Notice } from '../design/states.tsx'
import { type Decided, decideSelection, type Selection, withdraw } from './decide.ts'
import { isRemark } from './remarks.ts'

interface DecisionsProps extends Selection {
  /** Follows the verb on the buttons, as in "Accept 32". */
  object?: string
  disabled?: boolean
  onDecided(decided: Decided): void
  /** More buttons for the same row. */
  children?: ComponentChildren
}

export function Decisions({ object, disabled, onDecided, children, ...selection }: DecisionsProps): VNode {
  const { suggestions } = selection
  const [reason, setReason] = useState<string>()
  const [busy, setBusy] = useState(false)
  const [failure, setFailure] = useState<string>()
  const reasonInput = useRef<HTMLInputElement>(null)
  useLayoutEffect(() => reasonInput.current?.focus(), [reason === undefined])
  const writer = may('recipes:write')
  const withdrawable = may('recipes:suggest') && suggestions.every(({ mine, state }) => mine && state !== 'edited')
  const remark = suggestions.every(isRemark)

  const withdrawAll = async (): Promise<Decided> => {
    const withdrawn = []
    for (const suggestion of suggestions) withdrawn.push(await withdraw(suggestion))
    return { suggestions: withdrawn }
  }
  const act = async (choice: Decision | 'withdraw'): Promise<void> => {
    if (busy) return
    setBusy(true)
    setFailure(undefined)
    try {
      onDecided(await (choice === 'withdraw' ? withdrawAll() : decideSelection(selection, choice, reason?.trim())))
    } catch (error) {
      setFailure(messageOf(error))
    }
    setBusy(false)
  }
  const rejectOnEnter = (event: KeyboardEvent): void => {
    if (event.isComposing || event.repeat) return
    if (event.key === 'Escape' && !reason) setReason(undefined)
    // Once a reason is being given, Ctrl Enter rejects from the buttons too.
    const sends = event.target === reasonInput.current || event.ctrlKey || event.metaKey
    if (event.key !== 'Enter' || reason === undefined || !sends) return
    event.preventDefault()
    void act('reject')
  }
  return (
    <fieldset
      class="decisions"
      aria-label="Decision"
      disabled={disabled}
      data-own-keys={reason !== undefined || undefined}
      onKeyDown={rejectOnEnter}
    >
      {reason !== undefined && (
        <input
          ref={reasonInput}
          class="input"
          aria-label="Reason"
          enterkeyhint="send"
          placeholder={`Why not? ${suggestions[0]?.author ?? 'The author'} will be told.`}
          value={reason}
          onInput={(event) => setReason(event.currentTarget.value)}
        />
      )}
      {failure && <Notice failure>{failure}</Notice>}
      <div class="row">
        {writer && (
          <Button look="accept" icon={Check} compact once disabled={busy} onClick={() => act('accept')}>
            {remark ? 'Resolve' : 'Accept'} {object}
          </Button>
        )}
        {writer && !remark && (
          <Button icon={X} data-own-keys compact once disabled={busy} onClick={() => act('reject')}>
            Reject {object}
          </Button>
        )}
        {writer && !remark && reason === undefined && (
          <IconButton icon={MessageSquareX} label="Give a reason" compact once onClick={() => setReason('')} />
        )}
        {withdrawable && (
          <Button look="quiet" icon={Undo2} compact once disabled={busy} onClick={() => act('withdraw')}>
            Withdraw
          </Button>
        )}
        {children}
      </div>
    </fieldset>
  )
}
