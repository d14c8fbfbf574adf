import type { Range as Placed } from '@codemirror/state'
import { Decoration } from '@codemirror/view'
import type { Tree } from '@lezer/common'
import { highlightTree, tagHighlighter, tags } from '@lezer/highlight'
import type { Range } from '@stockpot/core'

const style = tagHighlighter([
  { tag: tags.heading1, class: 'syntax-heading syntax-title' },
  { tag: tags.heading, class: 'syntax-heading' },
  { tag: tags.strong, class: 'syntax-strong' },
  { tag: tags.emphasis, class: 'syntax-emphasis' },
  { tag: tags.strikethrough, class: 'syntax-struck' },
  { tag: tags.monospace, class: 'syntax-code' },
  { tag: tags.quote, class: 'syntax-quote' },
  { tag: tags.comment, class: 'syntax-comment' },
  { tag: [tags.processingInstruction, tags.meta, tags.contentSeparator, tags.atom], class: 'syntax-sign' },
])

/** The colours of these ranges of a note, whose tree begins at `start`. */
export function noteColors(tree: Tree, ranges: readonly Range[], start = 0): Placed<Decoration>[] {
  const placed: Placed<Decoration>[] = []
  const put = (from: number, to: number, look: string): void => {
    placed.push(Decoration.mark({ class: look }).range(start + from, start + to))
  }
  for (const { from, to } of ranges) highlightTree(tree, style, put, from - start, to - start)
  return placed
}
