// What a save cannot write, it offers as suggestions.
import { firstDelimiter } from '../marks/grammar.ts'
import type { MarkedText } from '../marks/marked-text.ts'
import type { Hunk } from '../merge/diff.ts'
import { countWhile, type Range, type Splice, textOf } from '../splices.ts'
import type { Reading } from './reading.ts'
import { resolved, writtenMarks } from './resolutions.ts'

/** Each suggestion costs a reading of the document, under its lock. */
export const MOST_OFFERS = 40

/** Places the hunks of one save, in offsets of the stored text. */
export class Offers {
  readonly hunks: Hunk[] = []
  /** Whether some text was left out. A suggestion cannot hold a comment. */
  lossy = false
  /** How many hunks a pending suggestion already makes. */
  waiting = 0
  private readonly standing: Set<string>

  constructor(
    private readonly document: MarkedText,
    private readonly reading: Reading,
  ) {
    this.standing = new Set(document.marks.map((mark) => textOf(document.text, [mark])))
  }

  /** Whole lines where it can; else the words that changed; else, as marks cannot overlap, as lines of their own. */
  add(hunk: Hunk, splices: readonly Splice[], whole: boolean): void {
    const { reading } = this
    const at = reading.place(hunk.from)
    const [span = { from: at, to: at }, ...more] = reading.view.toStored(hunk)
    const words = splices.map(({ at, remove = 0, insert = '' }) => ({ from: at, to: at + remove, insert }))
    const isClear = (range: Range): boolean =>
      !reading.markAt(range) && !firstDelimiter(textOf(this.document.text, [range]))
    if (this.isPending(hunk, span)) {
      this.waiting++
    } else if (whole && more.length === 0 && isClear(span)) {
      this.hunks.push(this.withoutLineEnd({ ...span, insert: this.plain(hunk.insert) }))
    } else if (words.every((word) => isClear(word) && !firstDelimiter(word.insert))) {
      for (const word of joinOffers(this.document, words, Infinity)) this.besideMarks(word)
    } else if (hunk.insert.trim() === '') {
      for (const word of words) this.removeAroundMarks(word)
    } else {
      this.hunks.push(this.below(hunk))
    }
  }

  /** An editor that saves one buffer again and again makes one suggestion. */
  private isPending(hunk: Hunk, span: Range): boolean {
    const { marks } = this.document
    const mark = marks[countWhile(marks, ({ to }) => to <= span.from)]
    if (!mark || mark.from > span.to) return false
    const [old, fresh] = [textOf(this.reading.view.text, [hunk]).trim(), hunk.insert.trim()]
    const removes = old !== '' && mark.old.includes(old) && !mark.new.includes(old)
    return fresh === '' ? removes : mark.old.includes(old) && `\n${mark.new}\n`.includes(`\n${fresh}\n`)
  }

  private withoutLineEnd(hunk: Hunk): Hunk {
    const ended = hunk.to - hunk.from > 1 && this.document.text[hunk.to - 1] === '\n' && hunk.insert.endsWith('\n')
    return ended ? { from: hunk.from, to: hunk.to - 1, insert: hunk.insert.slice(0, -1) } : hunk
  }

  /** A line that ends in a mark keeps its line end, or accepting both would join the mark's new side to the next line. */
  private besideMarks(hunk: Hunk): void {
    const { from, to, insert } = hunk
    const old = this.document.text.slice(from, to)
    const joins = old.startsWith('\n') && old.endsWith('\n') && !insert.startsWith('\n')
    if (!joins || !this.reading.markAt({ from: from - 1, to: from })) this.hunks.push(hunk)
    else if (from + 1 < to || insert !== '') this.hunks.push({ from: from + 1, to, insert })
  }

  private removeAroundMarks({ from, to }: Range): void {
    while (from < to) {
      const mark = this.reading.markAt({ from, to }) ?? { from: to, to }
      if (mark.from > from) this.besideMarks({ from, to: mark.from, insert: '' })
      from = mark.to
    }
  }

  private below(hunk: Hunk): Hunk {
    const { text } = this.document
    const { view } = this.reading
    const lines = this.plain(hunk.insert).replace(/^\n|\n$/g, '')
    let at = view.text[hunk.to - 1] === '\n' ? this.reading.place(hunk.to) : text.length
    for (let mark = this.reading.markAt({ from: at, to: at }); mark; mark = this.reading.markAt({ from: at, to: at })) {
      at = text.indexOf('\n', mark.to) + 1 || text.length
    }
    const unended = at === text.length && view.text !== '' && !view.text.endsWith('\n')
    return { from: at, to: at, insert: unended ? `\n${lines}` : `${lines}\n` }
  }

  /** Without marks. Those that the document has are not the saver's to offer; those that the saver wrote are meant. */
  private plain(text: string): string {
    const marks = writtenMarks(text).map((mark) => {
      const standing = this.standing.has(mark.text)
      if (!standing && mark.old === mark.new) this.lossy = true
      return { ...mark, decision: standing ? ('reject' as const) : ('accept' as const) }
    })
    return resolved(text, marks)
  }
}

/** Joins sorted offers that are at most `reach` apart and have no mark between them. */
function joinOffers({ text, marks }: MarkedText, offers: readonly Hunk[], reach: number): Hunk[] {
  const marksBefore = (at: number): number => countWhile(marks, ({ from }) => from < at)
  const joined: Hunk[] = []
  for (const offer of offers) {
    const last = joined.at(-1)
    const gap = last ? offer.from - last.to : -1
    if (last && gap >= 0 && gap <= reach && marksBefore(last.to) === marksBefore(offer.from)) {
      last.insert += text.slice(last.to, offer.from) + offer.insert
      last.to = offer.to
    } else {
      joined.push({ ...offer })
    }
  }
  return joined
}

/** Neighbouring lines make one suggestion. Too many are joined further, the nearest first. */
export function fewOffers(document: MarkedText, offers: readonly Hunk[]): Hunk[] {
  let few = joinOffers(document, offers, 1)
  for (let reach = 16; few.length > MOST_OFFERS && reach < 4 * document.text.length; reach *= 4) {
    few = joinOffers(document, few, reach)
  }
  return few
}
