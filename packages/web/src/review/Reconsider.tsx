import type { SuggestionInfo } from '@stockpot/core'
import { RotateCcw, Undo2 } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { may } from '../connection/session.ts'
import { Button } from '../design/Button.tsx'
import { toast, toastFailure } from '../design/toasts.tsx'
import { isRemark } from './remarks.ts'
import { reopen, takeBack } from './undo.ts'

interface ReconsiderProps {
  /** All with one status. */
  suggestions: SuggestionInfo[]
  /** Follows the verb on the button. */
  object?: string
  onChanged(): void
}

/** Takes back what was accepted, or reopens what was rejected or taken back. */
export function Reconsider({ suggestions, object, onChanged }: ReconsiderProps): VNode | null {
  const [busy, setBusy] = useState(false)
  const status = suggestions[0]?.status
  if (!may('recipes:write') || !status || status === 'withdrawn' || suggestions.every(isRemark)) return null
  const accepted = status === 'accepted'
  const act = async (): Promise<void> => {
    setBusy(true)
    try {
      await (accepted ? takeBack : reopen)(suggestions)
      toast(accepted ? 'Taken back. Later changes are kept.' : 'Back in the inbox.', undefined, 'decision')
      onChanged()
    } catch (error) {
      toastFailure(error)
    }
    setBusy(false)
  }
  return (
    <Button look="quiet" icon={accepted ? Undo2 : RotateCcw} compact once disabled={busy} onClick={act}>
      {accepted ? 'Take back' : 'Reopen'} {object}
    </Button>
  )
}
