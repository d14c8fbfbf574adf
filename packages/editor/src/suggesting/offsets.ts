// The view shows typed suggestions before the server has made them, so its offsets may differ from the Y.Text's.
import { type ChangeDesc, type EditorState, Facet } from '@codemirror/state'

/** The changes that lead from the Y.Text to the view's text. */
export const ahead = Facet.define<ChangeDesc | undefined, ChangeDesc | undefined>({ combine: ([changes]) => changes })

/** Where an offset of the Y.Text stands in the view. */
export function toView(state: EditorState, offset: number, side: -1 | 1 = -1): number {
  const changes = state.facet(ahead)
  return changes ? changes.mapPos(Math.min(offset, changes.length), side) : offset
}

/** Where an offset of the view stands in the Y.Text. */
export function toStored(state: EditorState, offset: number): number {
  return state.facet(ahead)?.invertedDesc.mapPos(offset) ?? offset
}
