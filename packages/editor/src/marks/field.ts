// A document's marks in the editor's state. Between two readings of the text, they move with each change.
import { type ChangeDesc, type EditorState, StateEffect, StateField } from '@codemirror/state'
import type { ViewUpdate } from '@codemirror/view'
import type { Mark } from '@stockpot/core'
import { countWhile, outside, overlaps, type Range } from '@stockpot/core'

export const setMarks = StateEffect.define<Mark[]>()

function moved(mark: Mark, changes: ChangeDesc, replaced: Range[]): Mark {
  // What is typed at the edge of a delimiter belongs to the text on that side of it.
  const without = ({ from, to }: Range): Range => ({ from: changes.mapPos(from, 1), to: changes.mapPos(to, -1) })
  const within = ({ from, to }: Range): Range => ({ from: changes.mapPos(from, -1), to: changes.mapPos(to, 1) })
  const stands = ({ from, to }: Range): boolean =>
    (replaced[countWhile(replaced, (range) => range.to < to)]?.from ?? Infinity) > from
  return {
    ...mark,
    ...without(mark),
    markup: mark.markup.filter(stands).map(without),
    oldSide: mark.oldSide.map(within),
    newSide: mark.newSide.map(within),
  }
}

export function moveMarks(marks: readonly Mark[], changes: ChangeDesc): Mark[] {
  const replaced: Range[] = []
  changes.iterChangedRanges((from, to) => replaced.push({ from, to }))
  const first = replaced[0]?.from ?? Infinity
  return marks
    .map((mark) => (mark.to < first ? mark : moved(mark, changes, replaced)))
    .filter(({ markup }) => markup.length > 0)
}

export const marksField = StateField.define<Mark[]>({
  create: () => [],
  update(marks, { effects, changes, docChanged }) {
    const read = effects.findLast((effect) => effect.is(setMarks))
    if (read) return read.value
    return docChanged ? moveMarks(marks, changes) : marks
  },
})

/** Whether the update brings a reading of the marks. */
export function hasReading({ transactions }: ViewUpdate): boolean {
  return transactions.some(({ effects }) => effects.some((effect) => effect.is(setMarks)))
}

const sameRanges = (a: readonly Range[], b: readonly Range[]): boolean =>
  a.length === b.length && a.every(({ from, to }, index) => from === b[index]?.from && to === b[index].to)

/** Whether the update does more to the marks' places than move them with the text. Most readings find nothing new. */
export function isRemarked(update: ViewUpdate): boolean {
  if (!hasReading(update)) return false
  const [before, after] = [update.startState.field(marksField), update.state.field(marksField)]
  const hasSameMarkup = ({ markup }: Mark, index: number): boolean => sameRanges(markup, after[index]?.markup ?? [])
  return update.docChanged || !sameRanges(before, after) || !before.every(hasSameMarkup)
}

export function marksIn(state: EditorState, range: Range): Mark[] {
  return state.field(marksField).filter((mark) => overlaps(mark, range))
}

/** Whether any of the changes to this state is in or beside a mark. */
export function touchesMarks(state: EditorState, changes: ChangeDesc): boolean {
  let touches = false
  changes.iterChangedRanges((from, to) => {
    touches ||= marksIn(state, { from: from - 1, to: to + 1 }).length > 0
  })
  return touches
}

/** The marks that the caret is in or beside. */
export function marksAtCaret(state: EditorState): Mark[] {
  const { head } = state.selection.main
  return marksIn(state, { from: head - 1, to: head + 1 })
}

export function sliceOf(state: EditorState, ranges: readonly Range[]): string {
  return ranges.map(({ from, to }) => state.sliceDoc(from, to)).join('')
}

/** The mark with its sides as they read now, which may be a few keystrokes newer than its last reading. */
export function asShown(state: EditorState, mark: Mark): Mark {
  if (mark.state === 'broken' || mark.kind === 'comment') return mark
  const highlighted = mark.kind === 'highlight' ? outside(mark, mark.markup) : undefined
  const sides = { old: sliceOf(state, highlighted ?? mark.oldSide), new: sliceOf(state, highlighted ?? mark.newSide) }
  const typedIn = mark.recorded && (sides.old !== mark.old || sides.new !== mark.new)
  return { ...mark, ...sides, state: typedIn ? 'edited' : mark.state }
}
