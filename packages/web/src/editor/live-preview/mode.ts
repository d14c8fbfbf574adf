// What decides whether a part of a note is drawn or shown as it is written.
import { type EditorState, StateEffect, StateField } from '@codemirror/state'
import { countWhile, joinRanges, type Range } from '@stockpot/core'
import { marksIn, threadsField } from '@stockpot/editor'
import { storedSignal } from '../../offline/stored-signal.ts'

export const showsSource = storedSignal('source', false)

interface Mode {
  source: boolean
  /** While the mouse is selecting, the text under it must not move. */
  selecting: boolean
  /** A note opens with its caret at the start, which counts once someone has been in the text. */
  entered: boolean
}

export const setMode = StateEffect.define<Partial<Mode>>()

export const modeField = StateField.define<Mode>({
  create: () => ({ source: showsSource.peek(), selecting: false, entered: false }),
  update(before, { effects, selection }) {
    let mode = selection && !before.entered ? { ...before, entered: true } : before
    for (const effect of effects) if (effect.is(setMode)) mode = { ...mode, ...effect.value }
    return mode
  },
})

/** Tells whether a range `within` has a suggestion or the passage of an open thread in it. Nothing is hidden there. */
export function underReview(state: EditorState, within: Range): (range: Range) => boolean {
  const passages = state.field(threadsField).all.flatMap(({ range, status }) => (status === 'open' && range) || [])
  const reviewed = joinRanges([...marksIn(state, within), ...passages].map(({ from, to }) => ({ from, to })))
  return ({ from, to }) => (reviewed[countWhile(reviewed, (range) => range.to <= from)]?.from ?? Infinity) < to
}

export const touches = (carets: readonly Range[], { from, to }: Range): boolean =>
  carets.some((caret) => caret.from <= to && from <= caret.to)
