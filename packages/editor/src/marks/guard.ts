// Keeps a person's edits off the delimiters, which they cannot see. Others' edits and undo come from Yjs, and pass.
import {
  type ChangeSpec,
  EditorSelection,
  EditorState,
  Facet,
  findClusterBreak,
  StateEffect,
  Transaction,
  type TransactionSpec,
} from '@codemirror/state'
import type { Mark } from '@stockpot/core'
import { firstDelimiter, joinRanges, outside, overlaps, type Range } from '@stockpot/core'
import { ySyncAnnotation } from 'y-codemirror.next'
import { marksField, marksIn, sliceOf } from './field.ts'

/** Says why an edit did not do what it may have been meant to. */
export const explain = StateEffect.define<string>()

/** Whether even a suggestion that is selected whole is left in place. */
export const keepsMarks = Facet.define<true, boolean>({ combine: (values) => values.length > 0 })

interface Edit extends Range {
  insert: string
}

const covers = (range: Range, mark: Range): boolean => range.from <= mark.from && mark.to <= range.to
const delimitersOf = (marks: readonly Mark[]): Range[] => marks.flatMap(({ markup }) => markup)

function editsOf({ changes }: Transaction): Edit[] {
  const edits: Edit[] = []
  changes.iterChanges((from, to, _from, _to, insert) => edits.push({ from, to, insert: insert.toString() }))
  return edits
}

/** The nearest character that shows, going one way from `at`. */
function nextVisible(state: EditorState, at: number, forward: boolean): Range {
  const hidden = joinRanges(delimitersOf(state.field(marksField)))
  const unit = hidden.find(({ from, to }) => (forward ? from <= at && at < to : from < at && at <= to))
  const edge = unit ? (forward ? unit.to : unit.from) : at
  const from = forward ? edge : (hidden.findLast(({ to }) => to <= edge)?.to ?? 0)
  const to = forward ? (hidden.find((next) => next.from >= edge)?.from ?? state.doc.length) : edge
  const text = forward ? state.sliceDoc(from, Math.min(to, from + 64)) : state.sliceDoc(Math.max(from, to - 64), to)
  if (forward) return { from: edge, to: edge + findClusterBreak(text, 0) }
  return { from: edge - text.length + findClusterBreak(text, text.length, false), to: edge }
}

/** Where an edit's text goes: at its start, or past a delimiter there if what it replaces lies beyond. */
function placeOf(edit: Edit, removed: Range[], hidden: Range[]): number {
  return removed[0]?.from ?? hidden.find(({ from, to }) => from < edit.from && edit.from < to)?.to ?? edit.from
}

/** A delimiter that these changes would form within a mark, where it would end the mark early or start another. */
function delimiterFormed(state: EditorState, changes: ChangeSpec, touched: Mark[]): string | undefined {
  const set = state.changes(changes)
  const after = set.apply(state.doc)
  for (const mark of touched) {
    const arrowSplits = state.sliceDoc(mark.from, mark.from + 3) === '{~~'
    const whole = joinRanges(mark.markup)
    for (const [index, { to: from }] of whole.slice(0, -1).entries()) {
      const to = (whole[index + 1] as Range).from
      // The old side of a substitution ends at its first arrow, whose "~" could also complete an opener.
      const offence = (text: string): string | undefined =>
        arrowSplits && index === 0 ? (firstDelimiter(`${text}~`) ?? /~>/.exec(text)?.[0]) : firstDelimiter(text)
      const formed = offence(after.sliceString(set.mapPos(from, -1), set.mapPos(to, 1)))
      if (formed && !offence(state.sliceDoc(from, to))) return formed
    }
  }
  return undefined
}

/** These commands put in stored text, which would be a second set of delimiters. */
function carriesMarks(transaction: Transaction): boolean {
  if (!['move.line', 'move.character', 'input.copyline'].some((event) => transaction.isUserEvent(event))) return false
  const { startState: state } = transaction
  const linesOf = ({ from, to }: Range): Range => ({ from: state.doc.lineAt(from).from, to: state.doc.lineAt(to).to })
  return editsOf(transaction).some((edit) => marksIn(state, linesOf(edit)).length > 0)
}

/** Most edits are away from every mark, or add words between a mark's delimiters. */
function isHarmless(state: EditorState, edit: Edit): boolean {
  const marks = marksIn(state, { from: edit.from - 1, to: edit.to + 1 })
  if (marks.length === 0) return true
  const addsWords = edit.from === edit.to && !/[{}+~=<>-]/.test(edit.insert)
  return addsWords && !joinRanges(delimitersOf(marks)).some((unit) => overlaps(unit, edit))
}

function guarded(transaction: Transaction): Transaction | TransactionSpec {
  if (!transaction.docChanged || transaction.annotation(ySyncAnnotation)) return transaction
  const state = transaction.startState
  if (carriesMarks(transaction))
    return { effects: explain.of('A line with a suggestion cannot be moved or copied. Decide it first.') }
  if (editsOf(transaction).every((edit) => isHarmless(state, edit))) return transaction
  const forward = transaction.isUserEvent('delete.forward')
  const byKey = forward || transaction.isUserEvent('delete.backward')
  const replacing = transaction.isUserEvent('input.replace')
  const selected = !byKey && (!state.selection.main.empty || transaction.isUserEvent('delete.cut'))
  const changes: Edit[] = []
  const touched = new Set<Mark>()
  let taken = 0
  let trimmed = false
  let caret = 0
  for (const edit of editsOf(transaction)) {
    const marks = marksIn(state, edit)
    // A suggestion that is selected from end to end goes with the text around it, all of it at once.
    const kept = marks.filter((mark) => !selected || replacing || state.facet(keepsMarks) || !covers(edit, mark))
    const hidden = joinRanges(delimitersOf(kept)).filter((unit) => overlaps(unit, edit))
    taken += marks.length - kept.length
    trimmed ||= hidden.length > 0
    if (replacing && hidden.length > 0) continue
    const removed = outside(edit, hidden)
    if (byKey && removed.length === 0) removed.push(nextVisible(state, forward ? edit.to : edit.from, forward))
    const at = placeOf(edit, removed, hidden)
    const [first = { from: at, to: at }, ...rest] = removed
    changes.push({ ...first, insert: edit.insert })
    for (const range of rest) changes.push({ ...range, insert: '' })
    for (const mark of kept.concat(byKey ? marksIn(state, first) : [])) touched.add(mark)
    if (edit.insert || changes.length === removed.length) caret = forward ? edit.from : first.to
  }
  const formed = delimiterFormed(state, changes, [...touched])
  if (formed) return { effects: explain.of(`A suggestion cannot hold “${formed}”. Decide it first, then type that.`) }
  const notice = taken === 1 ? 'A suggestion was' : `${taken} suggestions were`
  const effects = taken > 0 ? [explain.of(`${notice} deleted with that text. Undo brings it all back.`)] : []
  if (!trimmed) return taken > 0 ? { ...specOf(transaction), effects } : transaction
  const set = state.changes(changes)
  return { ...specOf(transaction), changes: set, selection: EditorSelection.cursor(set.mapPos(caret, 1)), effects }
}

function specOf(transaction: Transaction): TransactionSpec {
  const { changes, selection, scrollIntoView } = transaction
  return { changes, selection, scrollIntoView, userEvent: transaction.annotation(Transaction.userEvent) }
}

export const markGuard = EditorState.transactionFilter.of(guarded)

/** What copying gives: no delimiters, and for a suggestion that is selected whole, the text as it stands without it. */
export function copiedText(state: EditorState): string {
  const { main } = state.selection
  const range = main.empty ? state.doc.lineAt(main.head) : main
  const marks = marksIn(state, range)
  const suggested = marks.filter((mark) => covers(range, mark)).flatMap(({ newSide }) => newSide)
  const without = (gaps: Range[]): string => sliceOf(state, outside(range, gaps))
  return without(delimitersOf(marks).concat(suggested)) || without(delimitersOf(marks))
}
