import { EditorState, type Extension, Prec } from '@codemirror/state'
import { EditorView, keymap } from '@codemirror/view'
import { ySyncAnnotation } from 'y-codemirror.next'
import { explain } from '../marks/guard.ts'

const refusal = {
  effects: explain.of('Your role can read this, but not change it. Ask the owner to let you suggest or write.'),
}

function refuse(view: EditorView): true {
  view.dispatch(refusal)
  return true
}

export const readOnly: Extension = [
  EditorState.readOnly.of(true),
  // Not every command asks whether the state is read-only: Markdown's Enter does not.
  EditorState.transactionFilter.of((made) => (made.docChanged && !made.annotation(ySyncAnnotation) ? refusal : made)),
  EditorView.contentAttributes.of({ inputmode: 'none' }),
  Prec.highest([
    keymap.of(['Backspace', 'Delete', 'Enter'].map((key) => ({ key, run: refuse }))),
    EditorView.domEventHandlers({ beforeinput: (_event, view) => refuse(view), paste: (_event, view) => refuse(view) }),
  ]),
]
