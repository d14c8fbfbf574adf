// What a thread's passage says, and where the server's own changes take it.
import type { Mark, MarkedText } from '../marks/marked-text.ts'
import { project } from '../marks/marked-text.ts'
import type { Range, Splice } from '../splices.ts'

const LONGEST_QUOTE = 2000

/** A copy, since a slice would keep the whole text in memory. */
export function cutShort(text: string, most = LONGEST_QUOTE): string {
  return structuredClone(text.length > most ? `${text.slice(0, most).replace(/\p{Cs}$/u, '')}…` : text)
}

/** A passage as it reads without marks: in the base view or, if it is all suggested text, in the accepted one. */
export function quoteAt(marked: MarkedText, { from, to }: Range): string {
  const inView = (view: 'base' | 'accepted'): string => {
    const projection = project(marked, view)
    return projection.text.slice(projection.toView(from), projection.toView(to))
  }
  return cutShort(inView('base') || inView('accepted')).toWellFormed()
}

/**
 * Where a passage stands after splices. Where an end of it is replaced, within a line, by an accepted suggestion or by
 * a revert, the passage takes in the replacement. Undefined if nothing is left.
 */
export function passageAfter(
  marked: MarkedText,
  passage: Range,
  splices: readonly Splice[],
  isRevert = false,
): Range | undefined {
  const removing = (offset: number): Splice | undefined =>
    splices.find(({ at, remove = 0 }) => at <= offset && offset < at + remove)
  const replacing = (offset: number): Mark | undefined =>
    removing(offset) &&
    marked.marks.find(({ oldSide }) => oldSide.some(({ from, to }) => from <= offset && offset < to))
  const moved = (offset: number): Range => {
    const splice = removing(offset)
    const at = splice?.at ?? offset
    let from = at
    for (const other of splices) {
      const { remove = 0, insert = '' } = other
      if (other !== splice && other.at + remove <= at) from += insert.length - remove
    }
    if (!splice) return { from, to: from + 1 }
    const to = from + (splice.insert?.length ?? 0)
    // What took the place of whole lines is other text, so it lies outside the passage.
    const isOther = !isRevert && marked.text.slice(at, at + (splice.remove ?? 0)).includes('\n')
    return isOther ? { from: to, to: from } : { from, to }
  }
  const { from } = moved(replacing(passage.from)?.from ?? passage.from)
  const { to } = moved((replacing(passage.to - 1)?.to ?? passage.to) - 1)
  return from < to ? { from, to } : undefined
}
