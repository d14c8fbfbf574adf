import type { Decision } from '@stockpot/core'
import { CheckCheck, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { Button } from '../design/Button.tsx'
import { FormDialog, openDialog } from '../design/Dialog.tsx'
import { Field } from '../design/Field.tsx'
import { capitalized, count } from '../design/wording.ts'
import { decideSelection, type Selection } from './decide.ts'
import { countDocuments } from './groups.ts'
import { isRemark } from './remarks.ts'
import { announce } from './undo.ts'

function BulkDialog({ decision, onClose, ...bulk }: Selection & { decision: Decision; onClose(): void }): VNode {
  const [reason, setReason] = useState('')
  const documents = count(countDocuments(bulk.suggestions), 'document')
  const verb = capitalized(decision)
  const submit = async (): Promise<void> => announce(await decideSelection(bulk, decision, reason.trim()))
  return (
    <FormDialog
      title={`${verb} ${count(bulk.suggestions.length, 'suggestion')}?`}
      action={verb}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>
        {decision === 'accept'
          ? `This changes ${documents}. You can take it back.`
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
export function BulkButtons({ noun, ...bulk }: Selection & { noun: string }): VNode | null {
  // Deciding every change must not sweep away what people wrote to each other.
  const suggestions = bulk.suggestions.filter((one) => !isRemark(one))
  if (suggestions.length === 0) return null
  const ask = (decision: Decision): void =>
    openDialog((close) => <BulkDialog {...bulk} suggestions={suggestions} decision={decision} onClose={close} />)
  return (
    <>
      <Button icon={CheckCheck} compact once onClick={() => ask('accept')}>
        Accept {noun}
      </Button>
      <Button icon={X} look="quiet" compact once onClick={() => ask('reject')}>
        Reject {noun}
      </Button>
    </>
  )
}
