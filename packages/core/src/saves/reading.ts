// A document as the writer of a file knows it: some marks are in the file, and others the writer has never seen.
import type { Mark, MarkedText } from '../marks/marked-text.ts'
import { Projection } from '../marks/projection.ts'
import { diffSplices, type Hunk } from '../merge/diff.ts'
import { countWhile, joinRanges, overlaps, type Range, type Splice, textOf } from '../splices.ts'
import { writtenMarks } from './resolutions.ts'

export interface Saver {
  mayWrite: boolean
  /** Whether the saver's file is given this mark. */
  sees(mark: Mark): boolean
  /** Whether the saver suggested this mark. */
  owns(mark: Mark): boolean
}

/** With its delimiters, as its old side alone, or, where the saver's own file gave rise to it, as its new side. */
type Shown = 'marked' | 'old' | 'new'

export class Reading {
  readonly view: Projection
  private readonly shown = new Map<Mark, Shown>()
  private readonly marked: Mark[]
  /** The saver's own marks whose new side a save revises. */
  private readonly revisable: Mark[]
  /** The marks' spans without their first characters, so that neighbours stay apart. */
  private readonly insides: Range[]

  constructor(
    private readonly document: MarkedText,
    ancestor: string,
    saved: string,
    saver: Saver,
  ) {
    const { text, marks } = document
    const both = marks.length > 0 ? `${ancestor}\n${saved}` : ''
    const written = new Set((marks.length > 0 ? [ancestor, saved] : []).flatMap(writtenMarks).map((mark) => mark.text))
    const [inAncestor, inEither] = [holdsLines(both && ancestor), holdsLines(both)]
    const isOwn = (mark: Mark): boolean => mark.state === 'intact' && saver.owns(mark)
    for (const mark of marks) {
      const inFile = written.has(textOf(text, [mark])) || (mark.state !== 'intact' && saver.sees(mark))
      const fromFile = isOwn(mark) && inEither(mark.new) && !(saver.mayWrite && inAncestor(mark.old))
      this.shown.set(mark, inFile ? 'marked' : fromFile ? 'new' : 'old')
    }
    const hidden = [...this.shown].flatMap(([mark, shown]) =>
      shown === 'marked' ? [] : mark.markup.concat(shown === 'new' ? mark.oldSide : mark.newSide),
    )
    this.view = new Projection(text, hidden)
    this.marked = marks.filter((mark) => this.shown.get(mark) === 'marked')
    this.revisable = marks.filter((mark) => this.shown.get(mark) === 'new' || (isOwn(mark) && !saver.mayWrite))
    this.insides = joinRanges(marks.map(({ from, to }) => ({ from: from + 1, to })))
  }

  /** The marks that are not in the writer's file. */
  get hidden(): Mark[] {
    return this.document.marks.filter((mark) => this.shown.get(mark) !== 'marked')
  }

  /** The span of the mark that a stored span reaches into, if any. */
  markAt(span: Range): Range | undefined {
    const inside = this.insides[countWhile(this.insides, ({ to }) => to <= span.from)]
    const mark = inside && { from: inside.from - 1, to: inside.to }
    return mark && overlaps(mark, span) ? mark : undefined
  }

  /** The saver's own mark in whose new side a stored splice lies, if any. */
  revisedBy({ at, remove = 0 }: Splice): Mark | undefined {
    const mark = this.revisable[countWhile(this.revisable, ({ to }) => to <= at)]
    const side = mark?.newSide[0]
    return side && side.from <= at && at + remove <= side.to ? mark : undefined
  }

  /** A change to the view, as small splices for the stored text. Nothing that the writer has not seen is removed. */
  splicesFor(hunk: Hunk): Splice[] {
    return this.betweenMarks(hunk)
      .flatMap(({ from, to, insert }) =>
        diffSplices(this.view.text.slice(from, to), insert).map((splice) => ({ ...splice, at: from + splice.at })),
      )
      .flatMap((splice) =>
        splice.remove
          ? this.view.toStoredSplices(splice)
          : { at: this.place(splice.at, hunk.from < hunk.to), insert: splice.insert },
      )
  }

  /** Where an insertion goes in the stored text: beside a mark, unless it continues a line of the saver's own. */
  place(at: number, withinLine = false): number {
    const { view, revisable } = this
    const stored = view.after(at)
    const own = revisable[countWhile(revisable, ({ to }) => to <= stored)]
    if (withinLine && own && own.from <= stored && this.shown.get(own) === 'new') {
      return Math.max(stored, (own.newSide[0] as Range).from)
    }
    const mark = this.markAt({ from: stored, to: stored })
    return mark && view.toView(mark.to) === at ? mark.to : stored
  }

  /** Cuts a hunk around the marks that it keeps, so that no diff can take one mark's braces for another's. */
  private betweenMarks(hunk: Hunk): Hunk[] {
    const { view, marked } = this
    const within = marked.slice(
      countWhile(marked, ({ from }) => view.toView(from) < hunk.from),
      countWhile(marked, ({ from }) => view.toView(from) < hunk.to),
    )
    if (within.length === 0) return [hunk]
    const places = new Map<string, number[]>()
    for (const { text, from } of writtenMarks(hunk.insert).reverse())
      places.get(text)?.push(from) ?? places.set(text, [from])
    const parts: Hunk[] = []
    let { from } = hunk
    let done = 0
    for (const mark of within) {
      const text = textOf(this.document.text, [mark])
      const span = { from: view.toView(mark.from), to: view.toView(mark.to) }
      const found = places.get(text)?.pop() ?? -1
      if (found < done || span.from < from || span.to > hunk.to) continue
      parts.push({ from, to: span.from, insert: hunk.insert.slice(done, found) })
      from = span.to
      done = found + text.length
    }
    return [...parts, { from, to: hunk.to, insert: hunk.insert.slice(done) }]
  }
}

/** Gives a test of whether a passage has lines with text, and all of them are whole lines of `text`. */
function holdsLines(text: string): (passage: string) => boolean {
  const lines = new Set(text.split('\n'))
  return (passage) => passage.trim() !== '' && passage.split('\n').every((line) => line === '' || lines.has(line))
}
