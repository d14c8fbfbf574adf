import type { EditorState } from '@codemirror/state'
import { viewOf } from '@stockpot/core'
import { marksField } from '../marks/field.ts'

export function documentText(state: EditorState, view: 'base' | 'accepted' = 'base'): string {
  return viewOf({ text: state.doc.toString(), marks: state.field(marksField, false) ?? [] }, view)
}
