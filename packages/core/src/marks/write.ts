// A whole text, written over a document that others may have changed and that may hold suggestions.
import { diffSplices, type Hunk } from '../merge/diff.ts'
import { mergeLines } from '../merge/merge.ts'
import { countWhile, joinRanges, type Range, type Splice } from '../splices.ts'
import { type MarkedText, project } from './marked-text.ts'
import type { Projection } from './projection.ts'

export interface WritePlan {
  /** The changes that merge cleanly, for the stored text. They add, alter and remove no mark. */
  splices: Splice[]
  /** Lines that both sides changed, in offsets of the base view. */
  conflicts: Hunk[]
  /** Changes to lines that hold a suggestion, in offsets of the base view. */
  blocked: Hunk[]
}

/** `ancestor` is the base view that the writer started from, and `incoming` the base view that it wants. */
export function planWrite(marked: MarkedText, ancestor: string, incoming: string): WritePlan {
  const base = project(marked, 'base')
  const { changes, conflicts } = mergeLines(ancestor, base.text, incoming)
  const spans = joinRanges(marked.marks.map(({ from, to }) => ({ from: from + 1, to })))
  const outsideMarks = (at: number): number => {
    const span = spans[countWhile(spans, ({ to }) => to <= at)]
    return span && span.from <= at ? span.to : at
  }
  const lines = markedLines(marked, base)
  const plan: WritePlan = { splices: [], conflicts, blocked: [] }
  for (const hunk of changes.map((change) => asAppend(base.text, change))) {
    const line = lines[countWhile(lines, ({ to }) => to <= hunk.from)]
    const appends = hunk.from === base.text.length
    if (line && line.from < hunk.to && !appends) {
      plan.blocked.push(hunk)
      continue
    }
    // An untouched line holds no mark, so it is one stretch of the stored text.
    const start = appends ? marked.text.length : (base.toStored(hunk)[0]?.from ?? outsideMarks(base.after(hunk.from)))
    for (const splice of diffSplices(base.text.slice(hunk.from, hunk.to), hunk.insert)) {
      plan.splices.push({ ...splice, at: start + splice.at })
    }
  }
  return plan
}

/** An agent that used `read` sends the marks back as it saw them. That asks for no change to them. */
export function withoutCopiedMarks(content: string, { text, marks }: MarkedText): string {
  return marks.reduce(
    (rest, mark) => (mark.state === 'broken' ? rest : rest.replace(text.slice(mark.from, mark.to), () => mark.old)),
    content,
  )
}

/** Adding lines after a last line that has no line end is no change to that line. */
function asAppend(text: string, hunk: Hunk): Hunk {
  const old = text.slice(hunk.from, hunk.to)
  if (hunk.to < text.length || old.endsWith('\n') || !hunk.insert.startsWith(`${old}\n`)) return hunk
  return { from: hunk.to, to: hunk.to, insert: hunk.insert.slice(old.length) }
}

/** The whole lines of the base view that hold a mark, in order. Neighbouring lines stay apart. */
function markedLines({ marks }: MarkedText, base: Projection): Range[] {
  const lines: Range[] = []
  for (const mark of marks) {
    const from = base.toView(mark.from)
    // Lines that are suggested after the last one are not on it.
    if (from === base.text.length && mark.new.startsWith('\n')) continue
    const last = Math.max(from, base.toView(mark.to) - 1)
    const previous = lines.at(-1)
    if (previous && last < previous.to) continue
    const to = base.text.indexOf('\n', last) + 1 || base.text.length + 1
    if (previous && from < previous.to) previous.to = to
    else lines.push({ from: from === 0 ? 0 : base.text.lastIndexOf('\n', from - 1) + 1, to })
  }
  return lines
}
