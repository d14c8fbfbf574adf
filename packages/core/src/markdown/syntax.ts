// The one Markdown syntax that links, marks and the editor share: CommonMark with tables and footnotes, and no HTML blocks.
import { type BlockParser, InlineContext, type InlineParser, type MarkdownExtension, Table } from '@lezer/markdown'
import { bounds } from './bounds.ts'

const FOOTNOTE_INDENT = 4
const footnoteLabel = /^\[\^[^\]\s]{1,80}\]:[ \t]*/

/** `[^label]: text`, which goes on in indented lines. Without it, those would be code. */
const footnote: BlockParser = {
  name: 'Footnote',
  after: 'IndentedCode',
  parse(context, line) {
    const label = footnoteLabel.exec(line.text.slice(line.pos))
    if (!label) return false
    context.startComposite('Footnote', line.pos)
    line.moveBase(line.pos + label[0].length)
    return null
  },
  endLeaf: (_context, line) => footnoteLabel.test(line.text.slice(line.pos)),
}

const definitionLine =
  /(?<=^ {0,80})(\[(?!\^)[^[\]\n]+\]:[ \t]*)(<[^<>\n]*>|[^\s<]\S*)(?=(?:[ \t]+(?:".*"|'.*'|\(.*\)))?[ \t]*$)/my

/** `[label]: target`, on one line. The parser's own rule reads a paragraph again for each of its lines. */
const definition: InlineParser = {
  name: 'Definition',
  before: 'Link',
  parse(context, next, at) {
    if (next !== '['.charCodeAt(0)) return -1
    definitionLine.lastIndex = at - context.offset
    const [whole, label = ''] = definitionLine.exec(context.text) ?? []
    if (!whole) return -1
    const to = at + whole.length
    return context.addElement(context.elt('LinkReference', at, to, [context.elt('URL', at + label.length, to)]))
  },
}

/** CommonMark lets a parser limit how deep parentheses nest in a destination. */
const destinationStart = /\]\((?!(?:[^\s()<]*\(){4})/y

/** The parser takes any `[text]` for a link, and since links do not nest, it would miss `[a [b]](c.md)`. */
const plainBrackets: InlineParser = {
  name: 'PlainBrackets',
  before: 'LinkEnd',
  parse(context, next, at) {
    if (next !== ']'.charCodeAt(0)) return -1
    destinationStart.lastIndex = at - context.offset
    if (destinationStart.test(context.text)) return -1
    const openers = [InlineContext.linkStart, InlineContext.imageStart]
    const index = Math.max(...openers.map((type) => context.findOpeningDelimiter(type) ?? -1))
    const opener = index >= 0 && context.getDelimiterAt(index)
    if (!opener) return at + 1
    const inside = context.takeContent(index)
    for (const element of [context.elt('LinkMark', opener.from, opener.to), ...inside]) context.addElement(element)
    return context.addElement(context.elt('LinkMark', at, at + 1))
  },
}

export const syntax: MarkdownExtension = [
  Table,
  bounds,
  {
    defineNodes: [
      {
        name: 'Footnote',
        block: true,
        composite(_context, line) {
          const content = line.baseIndent + FOOTNOTE_INDENT
          if (line.next !== -1 && line.indent < content) return false
          line.moveBaseColumn(content)
          return true
        },
      },
    ],
    parseBlock: [footnote],
    parseInline: [definition, plainBrackets],
    // The preview shows HTML as text, with its links and code. Hard breaks take quadratic time in a run of spaces.
    remove: ['HTMLBlock', 'LinkReference', 'HardBreak'],
  },
]
