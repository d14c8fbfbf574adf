// What a synced file holds of its document: the authored view, and on request the marks in a Markdown note's body.

import { frontMatterEnd } from '../markdown/front-matter.ts'
import { type Mark, type MarkedText, project, viewOf } from '../marks/marked-text.ts'
import { Projection } from '../marks/projection.ts'
import { extensionOf } from '../paths.ts'
import { isRecipe } from '../recipe-files.ts'
import { textOf } from '../splices.ts'
import { findResolutions, type Resolution, resolved, type WrittenMark, writtenMarks } from './resolutions.ts'

export function isMarkdownPath(path: string): boolean {
  return ['.md', '.markdown'].includes(extensionOf(path))
}

/** Stockpot's own marks that the file shows. They would break front matter, Cooklang, JSON or YAML. */
export function marksInFile(document: MarkedText, marks = false): Set<Mark> {
  if (
    !marks ||
    document.marks.length === 0 ||
    !isMarkdownPath(document.path) ||
    isRecipe(document.path, viewOf(document, 'authored'))
  )
    return new Set()
  // A suggestion may add front matter, or move its end.
  const views = [project(document, 'authored'), project(document, 'accepted')]
  const ends = views.map(({ text }) => frontMatterEnd(text))
  const isInBody = ({ from }: Mark): boolean =>
    views.every((view, index) => ends[index] === 0 || view.toView(from) > (ends[index] as number))
  return new Set(document.marks.filter((mark) => mark.recorded && isInBody(mark)))
}

export function fileText(document: MarkedText, marks = false): string {
  const shown = marksInFile(document, marks)
  if (shown.size === 0) return viewOf(document, 'authored')
  const hidden = document.marks.filter((mark) => mark.recorded && !shown.has(mark))
  return new Projection(
    document.text,
    hidden.flatMap((mark) => mark.markup.concat(mark.newSide)),
  ).text
}

/**
 * Two texts of a file without Stockpot's marks, but for those that are `shown`. A text may hold others because it was
 * written under another setting, or came out of git. That they come or go is then no change to the document.
 * `former` has the spellings of marks that have left the document.
 */
export function withoutStrayMarks(
  document: MarkedText,
  texts: { ancestor: string | undefined; text: string },
  shown: ReadonlySet<Mark>,
  former: ReadonlySet<string>,
  byGit = false,
): { ancestor: string | undefined; text: string } {
  const stray = document.marks.filter((mark) => mark.recorded && !shown.has(mark))
  if (stray.length + former.size === 0) return texts
  const spellings = (marks: Mark[]): Set<string> => new Set(marks.map((mark) => textOf(document.text, [mark])))
  const standing = spellings(stray)
  const others = spellings(document.marks.filter((mark) => !mark.recorded || shown.has(mark)))
  // Git may bring a mark back as it read before its old side was edited.
  const newSides = new Set(byGit ? stray.flatMap((mark) => mark.new || []) : [])
  const isStray = (mark: WrittenMark): boolean =>
    !others.has(mark.text) && (standing.has(mark.text) || former.has(mark.text) || newSides.has(mark.new))
  const { ancestor = '', text } = texts
  const inText = writtenMarks(text).filter(isStray)
  // One that the writer has typed in stays in both texts, so that the typing reaches it.
  const unchanged = new Set(inText.map((mark) => mark.text))
  const gone = new Set(findResolutions(ancestor, text).map(({ from }) => from))
  const inAncestor = writtenMarks(ancestor).filter(
    (mark) => isStray(mark) && (byGit || unchanged.has(mark.text) || (gone.has(mark.from) && standing.has(mark.text))),
  )
  return { ancestor: texts.ancestor && oldSides(ancestor, inAncestor), text: oldSides(text, inText) }
}

/** A text with these of its marks replaced by their old sides. */
export function oldSides(text: string, marks: readonly WrittenMark[]): string {
  return resolved(
    text,
    marks.map((mark): Resolution => ({ ...mark, decision: 'reject' })),
  )
}
