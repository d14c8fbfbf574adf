import type { Decision, SuggestionInfo } from '@stockpot/core'
import { CheckCheck, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { Button } from '../design/Button.tsx'
import { FormDialog, openDialog } from '../design/Dialog.tsx'
import { Field } from '../design/Field.tsx'
import { toast, toastFailure } from '../design/toasts.tsx'
import { capitalized, count } from '../design/wording.ts'
import { decideChangeSet, decideMany } from './decide.ts'

interface Bulk {
  suggestions: SuggestionInfo[]
  /** Given, the suggestions are that set's, and are decided all or not at all. */
  changeSet?: string | null
}

async function decideAll({ suggestions, changeSet }: Bulk, decision: Decision, reason: string): Promise<void> {
  const done = (amount: number): string => `${capitalized(decision)}ed ${count(amount, 'suggestion')}.`
  if (changeSet) {
    await decideChangeSet(changeSet, suggestions, decision, reason)
    return toast(done(suggestions.length))
  }
  const { decided, skipped } = await decideMany(suggestions, decision, reason)
  if (skipped[0])
    toastFailure(`${done(decided.length)} Left ${skipped.length} to decide one by one. ${skipped[0].message}`)
  else toast(done(decided.length))
}

function BulkDialog({ decision, onClose, ...bulk }: Bulk & { decision: Decision; onClose(): void }): VNode {
  const [reason, setReason] = useState('')
  const documents = count(new Set(bulk.suggestions.map(({ document_id }) => document_id)).size, 'document')
  const verb = capitalized(decision)
  return (
    <FormDialog
      title={`${verb} ${count(bulk.suggestions.length, 'suggestion')}?`}
      action={verb}
      onSubmit={() => decideAll(bulk, decision, reason.trim())}
      onClose={onClose}
    >
      <p>
        {decision === 'accept'
          ? `This changes ${documents}. History can bring back the earlier text.`
          : `The text of ${documents} stays as it was.`}
      </p>
      <Field
        label="Reason (optional)"
        hint="Whoever made them can read it."
        value={reason}
        onValue={setReason}
        autofocus
      />
    </FormDialog>
  )
}

/** The dialog holds the suggestions as they were at the click, so that none that arrives later is decided unseen. */
export function BulkButtons({ noun, ...bulk }: Bulk & { noun: string }): VNode {
  const ask = (decision: Decision): void =>
    openDialog((close) => <BulkDialog {...bulk} decision={decision} onClose={close} />)
  return (
    <>
      <Button icon={CheckCheck} compact onClick={() => ask('accept')}>
        Accept {noun}
      </Button>
      <Button icon={X} look="quiet" compact onClick={() => ask('reject')}>
        Reject {noun}
      </Button>
    </>
  )
}
