// The view shows typed suggestions before the server has made them, so its offsets may differ from the Y.Text's.
import { type ChangeDesc, type EditorState, StateEffect, StateField } from '@codemirror/state'
import { ySyncAnnotation } from 'y-codemirror.next'

export const setAhead = StateEffect.define<ChangeDesc>()

/** The changes that lead from the Y.Text to the view's text. An editor has it only while the two may differ. */
export const aheadField = StateField.define<ChangeDesc | undefined>({
  create: () => undefined,
  update(ahead, transaction) {
    const set = transaction.effects.findLast((effect) => effect.is(setAhead))
    if (set) return set.value
    if (!transaction.docChanged) return ahead
    if (transaction.annotation(ySyncAnnotation)) return undefined
    return ahead?.composeDesc(transaction.changes) ?? transaction.changes.desc
  },
})

/** Where an offset of the Y.Text stands in the view. */
export function toView(state: EditorState, offset: number, side: -1 | 1 = -1): number {
  const ahead = state.field(aheadField, false)
  return ahead ? ahead.mapPos(Math.min(offset, ahead.length), side) : offset
}

/** Where an offset of the view stands in the Y.Text. */
export function toStored(state: EditorState, offset: number): number {
  return state.field(aheadField, false)?.invertedDesc.mapPos(offset) ?? offset
}
