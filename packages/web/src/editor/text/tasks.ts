import type { EditorView } from '@codemirror/view'

/** Ticks or clears the box whose character is at `at`, as typing would: while suggesting, it makes a suggestion. */
export function setBox(view: EditorView, at: number, done: boolean): boolean {
  const before = view.state.doc
  if (view.state.readOnly || !/^\[.\]$/.test(before.sliceString(at - 1, at + 2))) return false
  view.dispatch({ changes: { from: at, to: at + 1, insert: done ? 'x' : ' ' }, userEvent: 'input' })
  return true
}

/** Where the box at `at` of an `earlier` text is `now`: in the same one of the lines that read as its own, ticked or not. */
export function findBox(earlier: string, at: number, now: string): number | undefined {
  const start = earlier.lastIndexOf('\n', at) + 1
  const column = at - start
  const withoutBox = (line: string): string => line.slice(0, column) + line.slice(column + 1)
  const wanted = withoutBox(earlier.slice(start).split('\n', 1)[0] as string)
  const startsIn = (text: string): number[] =>
    [...text.matchAll(/[^\n]+/g)].filter(([line]) => withoutBox(line) === wanted).map(({ index }) => index)
  const [before, after] = [startsIn(earlier), startsIn(now)]
  const found = before.length === after.length ? after[before.indexOf(start)] : undefined
  return found === undefined ? undefined : found + column
}
