// The parser's time is quadratic in three things: nesting, the lines of a quoted paragraph, and inline markup.
import type { BlockContext, BlockParser, Element, InlineParser, MarkdownConfig } from '@lezer/markdown'

/** A quote counts once and a list twice. Markers past this depth are text. */
const DEEPEST = 40
const MOST_QUOTE_MARKS = 500
/** A paragraph with more signs of inline markup is parsed in windows of this many, which overlap by half. */
const MOST_SIGNS = 128

function paragraph(context: BlockContext, text: string, from: number): Element {
  return context.elt('Paragraph', from, from + text.length, context.parser.parseInline(text, from))
}

const nesting: BlockParser = {
  name: 'NestingBound',
  before: 'IndentedCode',
  parse(context, line) {
    if (context.depth <= DEEPEST) return false
    context.addElement(paragraph(context, line.text.slice(line.pos), context.lineStart + line.pos))
    context.nextLine()
    return true
  },
}

const quotedLines: BlockParser = {
  name: 'QuoteBound',
  before: 'IndentedCode',
  leaf() {
    let marks = 0
    return {
      finish: () => false,
      nextLine(context, line, leaf) {
        marks += line.markers.length
        if (marks <= MOST_QUOTE_MARKS) return false
        if (!leaf.parsers.some((parser) => parser.finish(context, leaf))) {
          context.addLeafElement(leaf, paragraph(context, leaf.content, leaf.start))
        }
        // The line goes on with the paragraph, so its indentation must not make it code.
        line.moveBaseColumn(line.indent)
        return true
      },
    }
  },
}

const signs = /!?\[|[\]<*_~]|==|`+/g

/** Where the sign after the next `count` starts, or the text's length if it has no more. */
function afterSigns(text: string, from: number, count: number): number {
  signs.lastIndex = from
  for (let seen = 0; seen < count; seen++) if (!signs.test(text)) return text.length
  return signs.exec(text)?.index ?? text.length
}

const windows: InlineParser = {
  name: 'InlineBound',
  before: 'Escape',
  parse(context, _next, at) {
    const { text, offset } = context
    if (at > offset || afterSigns(text, 0, MOST_SIGNS) === text.length) return -1
    for (let from = 0; from < text.length; ) {
      const to = afterSigns(text, from, MOST_SIGNS)
      // What starts in the second half may be cut short, so it is left to the next window.
      const half = to === text.length ? to : afterSigns(text, from, MOST_SIGNS / 2)
      const elements = context.parser.parseInline(text.slice(from, to), offset + from)
      from = half
      for (const element of elements) {
        if (element.from < offset + half) from = Math.max(half, context.addElement(element) - offset)
      }
    }
    return context.end
  },
}

export const bounds: MarkdownConfig = { parseBlock: [nesting, quotedLines], parseInline: [windows] }
