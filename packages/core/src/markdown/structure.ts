import { parser as commonMark, type InlineParser, type MarkdownParser } from '@lezer/markdown'
import type { Range } from '../splices.ts'
import { frontMatterEnd } from './front-matter.ts'
import { syntax } from './syntax.ts'

type Tree = ReturnType<MarkdownParser['parse']>

/** A stretch of a text with its code, delimiters included, and the destinations of its links, both sorted. */
export interface Section extends Range {
  code: Range[]
  destinations: Range[]
}

/** A syntax tree takes many times the memory of its text, so a long text is parsed in sections of about this length. */
const SECTION_LENGTH = 65_536
const fence = /```|~~~/
const anyCode = /`|(?:^|\]:)[-+*>\d.) ]*(?: {4}|\t)/m
const codeOrDestination = new RegExp(`${anyCode.source}|\\][(:]`, 'm')
/** Neither code nor a destination can do without one of these, and they are far quicker to look for. */
const signs = ['`', '~~~', '\t', '    ', '](', ']:']
const plainRun = /[^[\]!`\\]+/y

/** Passes over text in one step, where the parser would try each of its rules on each character. */
const plainText: InlineParser = {
  name: 'PlainText',
  before: 'Escape',
  parse({ text, offset }, _next, at) {
    plainRun.lastIndex = at - offset
    return plainRun.test(text) ? offset + plainRun.lastIndex : -1
  },
}

const bodyParser = commonMark.configure(syntax).configure({
  parseInline: [plainText],
  remove: ['Emphasis', 'Entity', 'HTMLTag'],
})
const frontMatterParser = bodyParser.configure({ remove: ['IndentedCode', 'FencedCode', 'InlineCode'] })

/** The sorted spans of Markdown code: fenced, indented and inline. With `near`, blocks that do not match it may be left out. */
export function codeRanges(text: string, near = anyCode): Range[] {
  return [...sectionsOf(text, near)].flatMap(({ code }) => code)
}

/** The sections that make up a text, each parsed only when it is asked for, and only if `wanted` or a fence is in it. */
export function* sectionsOf(text: string, wanted = codeOrDestination): Generator<Section> {
  if (text !== '' && !signs.some((sign) => text.includes(sign))) {
    yield { from: 0, to: text.length, code: [], destinations: [] }
    return
  }
  const bodyStart = frontMatterEnd(text)
  const pattern = new RegExp(`${fence.source}|${wanted.source}`, 'm')
  yield* sections(frontMatterParser, text.slice(0, bodyStart), 0, /\][(:]/)
  yield* sections(bodyParser, text.slice(bodyStart), bodyStart, pattern)
}

// Outside a fence, a blank line followed by an unindented one ends every block: parsing can start or stop there.
const blockBreak = /\n\n\S/
const throughLastBreak = /^.*\n\n(?=\S)/s

function* sections(parser: MarkdownParser, text: string, offset: number, wanted: RegExp): Generator<Section> {
  for (let from = 0, least = 0; from < text.length; ) {
    const rest = text.slice(from)
    const next = rest.search(wanted)
    const skipped = next === -1 ? rest.length : (throughLastBreak.exec(rest.slice(0, next + 1))?.[0].length ?? 0)
    if (skipped > 0) {
      yield { from: offset + from, to: offset + from + skipped, code: [], destinations: [] }
      from += skipped
      continue
    }
    const part = firstPart(rest, least)
    const tree = parser.parse(part)
    // The last block may go on, so the next section starts with it.
    const end = part.length === rest.length ? part.length : part.lastIndexOf('\n', lastBlockStart(tree, part)) + 1
    if (end > 0) yield sectionOf(tree, part.slice(0, end), offset + from)
    from += end
    least = end > part.length / 2 ? 0 : (part.length - end) * 4
  }
}

/** At least `least` characters: up to and including the start of a new block, or else a section's worth of lines. */
function firstPart(text: string, least: number): string {
  const lineEnd = text.indexOf('\n', least + SECTION_LENGTH)
  const lines = lineEnd === -1 ? text : text.slice(0, lineEnd)
  const found = blockBreak.exec(lines.slice(least))
  return found ? lines.slice(0, least + found.index + found[0].length) : lines
}

/** The start of the last block or list item that reads the same without the lines before it. */
function lastBlockStart(tree: Tree, text: string): number {
  // Where a long quoted paragraph was split, its next part may be indented as code would be.
  const standsAlone = ({ name, from }: Tree['topNode']): boolean =>
    name !== 'Paragraph' || !/ {4}|\t/.test(text.slice(text.lastIndexOf('\n', from) + 1, from))
  let node = tree.topNode
  while (['Document', 'Blockquote', 'BulletList', 'OrderedList'].includes(node.name)) {
    const last = node.getChildren('Block').findLast(standsAlone)
    if (!last) break
    node = last
  }
  return node.from
}

function sectionOf(tree: Tree, text: string, offset: number): Section {
  const section: Section = { from: offset, to: offset + text.length, code: [], destinations: [] }
  tree.iterate({
    enter(cursor) {
      const { name, from, to } = cursor
      if (from >= text.length) return false
      const isCode = name === 'InlineCode' || name === 'FencedCode' || name === 'CodeBlock'
      if (isCode && from < to) section.code.push({ from: offset + from, to: offset + to })
      else if (name === 'URL' && !isAside(text.slice(cursor.node.parent?.from, from))) {
        section.destinations.push({ from: offset + from, to: offset + to })
      }
      return !isCode
    },
  })
  return section
}

/** Whether a link's start is that of "[[Name]](an aside)", which is a wikilink and then text. */
function isAside(start: string): boolean {
  return /^!?\[\[[^[\]]*\]\]\(/.test(start)
}
