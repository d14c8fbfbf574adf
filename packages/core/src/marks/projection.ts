import { countWhile, joinRanges, type Range, type Splice, textOf } from '../splices.ts'

interface Piece extends Range {
  /** Where it starts in the view. */
  at: number
}

/** A text with some of its spans hidden, and the way between offsets in that view and in the stored text. */
export class Projection {
  private joined: string | undefined
  private readonly pieces: Piece[] = []

  constructor(
    private readonly stored: string,
    hidden: readonly Range[],
  ) {
    let from = 0
    let at = 0
    for (const gap of [...joinRanges(hidden), { from: stored.length, to: stored.length }]) {
      if (gap.from > from) this.pieces.push({ from, to: gap.from, at })
      at += gap.from - from
      from = gap.to
    }
  }

  get text(): string {
    this.joined ??= textOf(this.stored, this.pieces)
    return this.joined
  }

  toView(stored: number): number {
    const piece = this.pieces[countWhile(this.pieces, ({ from }) => from <= stored) - 1]
    return piece ? piece.at + Math.min(stored, piece.to) - piece.from : 0
  }

  /** The stored spans that make up a span of the view. */
  toStored({ from, to }: Range): Range[] {
    const spans: Range[] = []
    let index = Math.max(0, countWhile(this.pieces, ({ at }) => at <= from) - 1)
    for (let piece = this.pieces[index]; piece && piece.at < to; piece = this.pieces[++index]) {
      const shift = piece.from - piece.at
      const span = { from: Math.max(piece.from, from + shift), to: Math.min(piece.to, to + shift) }
      if (span.from < span.to) spans.push(span)
    }
    return spans
  }

  /** The stored offset just after the view's character that ends at `offset`. */
  after(offset: number): number {
    return this.toStored({ from: offset - 1, to: offset })[0]?.to ?? 0
  }

  /** The same change, made to the stored text. Nothing hidden is removed. */
  toStoredSplices({ at, remove = 0, insert = '' }: Splice): Splice[] {
    const spans = this.toStored({ from: at, to: at + remove })
    if (spans.length === 0) return [{ at: this.after(at), insert }]
    return spans.map(({ from, to }, index) => ({ at: from, remove: to - from, insert: index === 0 ? insert : '' }))
  }
}
