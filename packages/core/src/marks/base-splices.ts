import type { Splice } from '../splices.ts'
import { type MarkedText, project } from './marked-text.ts'

/** Changes to the base view, made to the stored text. What is added just after a suggestion stays outside it. */
export function storedSplices(marked: MarkedText, splices: readonly Splice[]): Splice[] {
  const base = project(marked, 'base')
  return splices.flatMap((splice) => {
    const stored = base.toStoredSplices(splice)
    const at = stored[0]?.at ?? 0
    const mark = marked.marks.find(({ from, to }) => from <= at && at < to && base.toView(to) === splice.at)
    return mark && !splice.remove ? { at: mark.to, insert: splice.insert } : stored
  })
}
