// What a person's edits mean while Suggesting is on. All offsets are in the view's text before the edits.
import { type Mark, outside, overlaps, type Range } from '@stockpot/core'

export interface Edit extends Range {
  insert: string
}

/** One of the person's own suggestions, as the edits leave it. */
export interface Revision {
  /** Undefined for a new one. */
  mark: Mark | undefined
  /** From the first character that it strikes to the last. Empty for an addition. */
  struck: Range
  new: string
  /** All that it covers, its marks too. */
  span: Range
}

/** In a suggestion's new side or at either of its ends, or else at an offset. */
export type Caret = { in: Revision; at: number | 'before' | 'after' } | { in?: undefined; at: number }

export interface Interpretation {
  revisions: Revision[]
  /** Where each edit leaves the caret. After an insertion, this is the start of what was inserted. */
  carets: Caret[]
  /** Whether an edit would have changed a suggestion that is not open to this person. */
  blocked: boolean
}

const touches = (range: Range, at: number): boolean => range.from <= at && at <= range.to

/** A mark with no width stands for a suggestion that has just been emptied, which typing at its place takes up again. */
export function interpret(
  edits: readonly Edit[],
  marks: readonly Mark[],
  isOwn: (mark: Mark) => boolean,
  backward: boolean,
): Interpretation {
  const revisions: Revision[] = []
  let blocked = false
  const revise = (mark: Mark | undefined, at = 0): Revision => {
    const known = mark && revisions.find((revision) => revision.mark === mark)
    if (known) return known
    const { from, to } = mark ?? { from: at, to: at }
    const struck = mark?.old ? (mark.oldSide[0] as Range) : { from, to: from }
    revisions.push({ mark, struck, new: mark?.new ?? '', span: { from, to } })
    return revisions.at(-1) as Revision
  }
  const revisionWhere = (test: (span: Range) => boolean): Revision | undefined => {
    const mark = marks.find((mark) => test(mark) && isOwn(mark))
    return revisions.find(({ span }) => test(span)) ?? (mark && revise(mark))
  }
  const strike = (range: Range): Revision => {
    const revision =
      revisionWhere(({ from, to }) => to === range.from || from === range.to) ?? revise(undefined, range.from)
    const hull = ({ from, to }: Range): Range => ({ from: Math.min(from, range.from), to: Math.max(to, range.to) })
    const { struck, span } = revision
    return Object.assign(revision, { struck: struck.from < struck.to ? hull(struck) : range, span: hull(span) })
  }
  const insert = (revision: Revision, at: number, text: string): Caret => {
    revision.new = revision.new.slice(0, at) + text + revision.new.slice(at)
    return { in: revision, at }
  }

  const apply = (edit: Edit): Caret => {
    const near = marks.filter(({ from, to }) => from <= edit.to && edit.from <= to)
    let inNewSide: { in: Revision; at: number } | undefined
    for (const mark of near) {
      const [side] = mark.newSide
      if (!side || side.to < edit.from || edit.to < side.from) continue
      if (!isOwn(mark)) blocked ||= overlaps(side, edit) && edit.from < edit.to
      else if (mark.from < mark.to) {
        const revision = revise(mark)
        const [at, end] = [Math.max(0, edit.from - side.from), Math.min(side.to, edit.to) - side.from]
        revision.new = revision.new.slice(0, at) + revision.new.slice(end)
        inNewSide ??= { in: revision, at }
      }
    }
    const struck = outside(edit, near).map(strike)
    if (inNewSide && (edit.insert || struck.length === 0)) return insert(inNewSide.in, inNewSide.at, edit.insert)
    const around = near.find(({ from, to }) => from < edit.to && edit.to < to)
    if (!edit.insert) {
      const revision = backward ? struck[0] : struck.at(-1)
      if (revision) return { in: revision, at: backward ? 'before' : 'after' }
      return { at: backward ? (near.find((mark) => overlaps(mark, edit))?.from ?? edit.from) : (around?.to ?? edit.to) }
    }
    const at = around && !isOwn(around) ? around.to : edit.to
    const revision = struck.at(-1) ?? revisionWhere((span) => touches(span, at)) ?? revise(undefined, at)
    const before = at < (revision.mark?.newSide[0]?.from ?? 0)
    return insert(revision, before ? 0 : revision.new.length, edit.insert)
  }
  // From the last to the first, so that each one's offsets in a new side still hold.
  const carets = edits.toReversed().map(apply).reverse()
  return { revisions, carets, blocked }
}
