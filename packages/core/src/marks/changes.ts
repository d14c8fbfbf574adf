// The changes that are more than one passage: a whole text, every occurrence, an append. Each comes down to edits.
import { quote, StockpotError } from '../errors.ts'
import type { Hunk } from '../merge/diff.ts'
import { differences, movesLines } from '../merge/differences.ts'
import { mergeLines } from '../merge/merge.ts'
import { countWhile, lineAt, type Range } from '../splices.ts'
import { type Mark, type MarkedText, viewOf } from './marked-text.ts'
import { findAll } from './passage.ts'
import { Projection } from './projection.ts'
import { type Edit, type Editor, withLf } from './suggest.ts'
import { withoutCopiedMarks } from './write.ts'

/** Edits in the order of the text. Each `at` counts in the stored text as it is before any of them. */
export interface ChangePlan {
  edits: Edit[]
  /** Whether they move text, so that deciding them apart could lose it or double it. */
  isGroup?: boolean
}

/** `ancestor` is the base view that the writer read. What others have changed since then stays. */
export function planWholeText(marked: MarkedText, ancestor: string, content: string, editor: Editor): ChangePlan {
  const base = new PlainView(marked)
  const { changes, conflicts } = mergeLines(withLf(ancestor), base.text, withLf(withoutCopiedMarks(content, marked)))
  if (conflicts.length > 0) {
    const lines = conflicts.slice(0, 20).map((hunk) => lineAt(marked.text, base.toStored(hunk).from))
    const place = `${lines.length > 1 ? 'lines' : 'line'} ${lines.join(', ')} of ${marked.path}`
    const advice = 'Read it again, and redo your change.'
    throw new StockpotError('conflict', `Someone else has changed ${place} since you read it. ${advice}`, { lines })
  }
  // A mark that the writer copied is to stay as it is.
  const mayRevise = (mark: Mark): boolean =>
    editor.own(mark) !== undefined && !content.includes(marked.text.slice(mark.from, mark.to))
  const hunks = differences(base.text, changes, (gap) => base.marksAt(gap).length === 0)
  return {
    edits: hunks.map((hunk) => base.editFor(hunk, mayRevise)),
    isGroup: hunks.length > 1 && movesLines(base.text, changes),
  }
}

/** What is only suggested so far is not searched. */
export function planEveryOccurrence(marked: MarkedText, edit: Edit, editor: Editor): ChangePlan {
  if (edit.old === '') throw new StockpotError('invalid', 'old_string is empty. Give the text to replace everywhere.')
  const base = new PlainView(marked)
  const edits: Edit[] = []
  let done = 0
  for (const range of findAll(marked.path, base.text, withLf(edit.old))) {
    if (range.from < done) continue
    edits.push(base.editFor({ ...range, insert: edit.new }, (mark) => editor.own(mark) !== undefined))
    done = range.to
  }
  return { edits }
}

/**
 * Whole lines at the end, after other appends. Each brings one line end, on the side where the document has none, so
 * that any choice of them gives whole lines.
 */
export function planAppend(marked: MarkedText, given: string, editor: Editor): ChangePlan {
  const text = withLf(given)
  if (text.trim() === '') throw new StockpotError('invalid', `${quote(given)} is nothing to append. Give some text.`)
  const isEnded = (['base', 'accepted'] as const).every((view) => /^\n?$/.test(viewOf(marked, view).slice(-1)))
  const lines = text.replace(/\n$/, '')
  const added = isEnded ? `${lines}\n` : `\n${lines.replace(/^\n/, '')}`
  const base = new PlainView(marked)
  const end = { from: base.text.length, to: base.text.length }
  return { edits: [base.editFor({ ...end, insert: added }, (mark) => editor.own(mark)?.new === added)] }
}

/** The base view with LF for every line end, as writers send text, and the way back to the stored text. */
class PlainView {
  readonly text: string
  private readonly projection: Projection
  private readonly spans: (Range & { mark: Mark })[]

  constructor(private readonly marked: MarkedText) {
    const returns = [...marked.text.matchAll(/\r(?=\n)/g)].map(({ index }) => ({ from: index, to: index + 1 }))
    const hidden = marked.marks.flatMap(({ markup, newSide }) => markup.concat(newSide))
    const projection = new Projection(marked.text, hidden.concat(returns))
    this.projection = projection
    this.text = projection.text.replaceAll('\r', '\n')
    this.spans = marked.marks
      .map((mark) => ({ mark, from: projection.toView(mark.from), to: projection.toView(mark.to) }))
      .sort((a, b) => a.to - b.to)
  }

  /** The marks that end in this range, or at its edges. */
  marksAt({ from, to }: Range): (Range & { mark: Mark })[] {
    const { spans } = this
    return spans.slice(
      countWhile(spans, (span) => span.to < from),
      countWhile(spans, (span) => span.to <= to),
    )
  }

  /** An empty range comes after the marks that end there. */
  toStored(range: Range): Range {
    const pieces = this.projection.toStored(range)
    const [first, last] = [pieces[0], pieces.at(-1)]
    if (first && last)
      return {
        from: first.from - Number(this.marked.text.startsWith('\r\n', first.from - 1) && first.from > 0),
        to: last.to,
      }
    const at = this.marksAt(range).reduce((end, { mark }) => Math.max(end, mark.to), this.projection.after(range.from))
    return { from: at, to: at }
  }

  /** A revision of the mark that stands at just this place, if one may be revised. */
  editFor(hunk: Hunk, mayRevise: (mark: Mark) => boolean): Edit {
    const same = this.marksAt(hunk).find(
      ({ from, to, mark }) => from === hunk.from && to === hunk.to && mayRevise(mark),
    )
    if (same) return { old: same.mark.old, new: hunk.insert, revises: same.mark.id }
    const at = this.toStored(hunk)
    return { old: this.marked.text.slice(at.from, at.to), new: hunk.insert, at }
  }
}
