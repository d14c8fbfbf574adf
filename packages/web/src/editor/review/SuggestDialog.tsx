// A person's suggestion. The server makes it, as it does an agent's.
import type { EditorView } from '@codemirror/view'
import type { Range } from '@stockpot/core'
import { StockpotError } from '@stockpot/core'
import { type LiveDocument, marksField, marksIn, outside, sliceOf } from '@stockpot/editor'
import { Eraser } from 'lucide-preact'
import type { VNode } from 'preact'
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks'
import * as Y from 'yjs'
import { api } from '../../connection/api.ts'
import { Button } from '../../design/Button.tsx'
import { FormDialog, openDialog } from '../../design/Dialog.tsx'
import { Field } from '../../design/Field.tsx'
import { toast } from '../../design/toasts.tsx'
import { Difference } from '../../review/Difference.tsx'

const CONTEXT = 40

interface Passage {
  before: string
  old: string
  after: string
  /** Where it is by now, however much has been typed around it. */
  locate(): Range
}

function passageAt({ state }: EditorView, { doc, contents }: LiveDocument, { from, to }: Range): Passage {
  const hidden = state.field(marksField).flatMap(({ markup, newSide }) => markup.concat(newSide))
  const beside = (from: number, to: number): string =>
    sliceOf(state, outside({ from, to }, hidden)).replace(/\p{Cs}/gu, '')
  const start = Y.createRelativePositionFromTypeIndex(contents, from)
  const old = state.sliceDoc(from, to)
  return {
    before: beside(Math.max(state.doc.lineAt(from).from, from - CONTEXT), from),
    old,
    after: beside(to, Math.min(state.doc.lineAt(to).to, to + CONTEXT)),
    locate() {
      const at = Y.createAbsolutePositionFromRelativePosition(start, doc)?.index
      if (at !== undefined && contents.toString().startsWith(old, at)) return { from: at, to: at + old.length }
      const advice = 'Copy your text, close this, and select the passage again.'
      throw new StockpotError('conflict', `Someone has just changed that passage. ${advice}`)
    },
  }
}

interface SuggestDialogProps {
  live: LiveDocument
  passage: Passage
  typed: string | undefined
  onClose(): void
}

function SuggestDialog({ live, passage, typed, onClose }: SuggestDialogProps): VNode {
  const { before, old, after } = passage
  const [text, setText] = useState(typed ?? old)
  const [note, setNote] = useState('')
  const id = useId()
  const field = useRef<HTMLTextAreaElement>(null)
  useLayoutEffect(() => field.current?.setSelectionRange(typed?.length ?? 0, text.length), [])
  const submit = async (): Promise<void> => {
    if (text === old) throw new StockpotError('invalid', old ? 'Change the text first.' : 'Type the text to add first.')
    // After this round trip the server has this browser's text, and this browser has the server's.
    await live.connection.committed()
    const at = passage.locate()
    await api.post('/api/suggestions', { document_id: live.id, old, new: text, note: note.trim() || undefined, at })
    toast('Suggested.')
  }
  const action = old && !text ? 'Suggest deleting it' : 'Suggest'
  return (
    <FormDialog
      title={old ? 'Suggest a change' : 'Suggest an addition'}
      action={action}
      onSubmit={submit}
      onClose={onClose}
    >
      <p class="passage">
        <span class="soft">{before}</span>
        {old || text ? <Difference before={old} after={text} /> : <mark>‸</mark>}
        <span class="soft">{after}</span>
      </p>
      <div class="field">
        <div class="row editor-field-head">
          <label class="field-label" for={id}>
            {old ? 'Replace with' : 'Add'}
          </label>
          {old && (
            <Button look="quiet" icon={Eraser} compact onClick={() => setText('')}>
              Delete it instead
            </Button>
          )}
        </div>
        <textarea
          ref={field}
          id={id}
          class="input editor-replacement"
          rows={3}
          autofocus
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
            if (key === 'Enter' && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit()
          }}
        />
      </div>
      <Field label="Note" hint="Optional. Tell the reviewer why." value={note} onValue={setNote} />
    </FormDialog>
  )
}

export function suggestAtSelection(view: EditorView, live: LiveDocument, typed: string | undefined): void {
  const { main } = view.state.selection
  if (marksIn(view.state, main).length > 0) {
    toast('There is a suggestion here already. Choose text outside it, or wait until it is decided.')
  } else if (typed === '' && main.empty) {
    toast('Select the text that should go, then press the key again.')
  } else {
    const passage = passageAt(view, live, main)
    openDialog((close) => <SuggestDialog live={live} passage={passage} typed={typed} onClose={close} />)
  }
}
