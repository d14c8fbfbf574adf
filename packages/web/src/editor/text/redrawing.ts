// After a key, decorations are made again only for the lines that it can have changed. The rest move with the text.
import { syntaxTree } from '@codemirror/language'
import type { ChangeDesc, EditorState, Range as Placed } from '@codemirror/state'
import type { Decoration, DecorationSet } from '@codemirror/view'
import type { Tree } from '@lezer/common'
import type { Range } from '@stockpot/core'

/** A transaction, an update of the view, or several of those as one. */
export interface Step {
  startState: EditorState
  state: EditorState
  changes: ChangeDesc
}

/** The whole lines from the first change to the last, with these other places of the new text. */
export function changedLines({ state: { doc }, changes }: Step, places: readonly Range[] = []): Range {
  let [from, to] = [doc.length, 0]
  const include = (start: number, end: number): void => {
    from = Math.min(from, start)
    to = Math.max(to, end)
  }
  changes.iterChangedRanges((_from, _to, start, end) => include(start, end))
  for (const place of places) include(place.from, place.to)
  return { from: doc.lineAt(Math.min(from, to)).from, to: doc.lineAt(to).to }
}

/** Where the selection was and where it is, in the new text. */
export function caretsOf({ startState, state, changes }: Step): Range[] {
  return [...startState.selection.map(changes).ranges, ...state.selection.ranges]
}

/**
 * Widens the changed lines of a note until no top-level block crosses their ends, in the tree before or in the tree
 * after. Markdown reads the same as it did outside them. The trees begin at `start`, which is before the changes.
 */
export function changedBlocks(step: Step, lines: Range, trees: [Tree, Tree], start = 0): Range {
  const {
    changes,
    state: { doc },
  } = step
  const [before, after] = [trees[0].topNode, trees[1].topNode]
  const growth = changes.newLength - changes.length
  const [first, last] = [lines.from - start, lines.to - start]
  const from = start + Math.min(before.enter(first, -1)?.from ?? first, after.enter(first, -1)?.from ?? first)
  const oldEnd = before.enter(last - growth, 1)?.to ?? last - growth
  const to = start + Math.max(oldEnd + growth, after.enter(last, 1)?.to ?? last)
  if (from === lines.from && to === lines.to) return lines
  return changedBlocks(step, { from: doc.lineAt(from).from, to: doc.lineAt(to).to }, trees, start)
}

/** The blocks of a note that hold the changes and these places. Undefined if a tree ends before the viewport does. */
export function noteChanges(step: Step, viewport: Range, places?: readonly Range[]): Range | undefined {
  const [before, after] = [syntaxTree(step.startState), syntaxTree(step.state)]
  if (after.length < viewport.to || step.changes.mapPos(before.length, 1) < viewport.to) return undefined
  return changedBlocks(step, changedLines(step, places), [before, after])
}

/** The parts of the ranges that lie in these lines. */
export function within(ranges: readonly Range[], lines: Range): Range[] {
  return ranges
    .map(({ from, to }) => ({ from: Math.max(from, lines.from), to: Math.min(to, lines.to) }))
    .filter(({ from, to }) => from <= to)
}

/** The set with those of `fresh` that start in these lines, in the place of its own that do. */
export function redrawn(set: DecorationSet, lines: Range, fresh: readonly Placed<Decoration>[]): DecorationSet {
  const isOutside = (from: number): boolean => from < lines.from || from > lines.to
  const add = fresh.filter(({ from }) => !isOutside(from))
  let isBare = add.length === 0
  if (isBare)
    set.between(lines.from, lines.to, (from) => {
      isBare &&= isOutside(from)
    })
  // The view compares two sets quickly only where they share their parts.
  return isBare ? set : set.update({ add, sort: true, filter: isOutside, filterFrom: lines.from, filterTo: lines.to })
}
