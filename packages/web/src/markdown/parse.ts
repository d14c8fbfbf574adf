// Turns a note's syntax tree into the parts that are shown.
import type { SyntaxNode } from '@lezer/common'
import { parser as commonMark } from '@lezer/markdown'
import { countWhile, frontMatterEnd, outside, type Range } from '@stockpot/core'
import { decodeString } from 'micromark-util-decode-string'
import { hrefOfAddress } from './addresses.ts'
import { commentRanges } from './comments.ts'
import {
  calloutTypeOf,
  destinationOf,
  embedAt,
  embedOf,
  formulaOf,
  labelOf,
  languageOf,
  markdownDestination,
  nameOfDestination,
} from './nodes.ts'
import type { Attributes, Destination, Embed, Note, Part } from './parts.ts'
import { headingKey } from './sections.ts'
import { noteSyntax } from './syntax.ts'

const parser = commonMark.configure(noteSyntax)

/** Emphasis can nest very deep, and rendering recurses. Past this depth a node is shown as it is written. */
const DEEPEST = 50
const MOST_OPEN = 8
/** Short rows are filled out only so far, or a wide head over many of them would make millions of cells. */
const MOST_FILLED_CELLS = 20

const TAGS: Record<string, string> = { Emphasis: 'em', StrongEmphasis: 'strong', Strikethrough: 's', Highlight: 'mark' }
/** With `<br>`, the only HTML that is followed, and only without attributes. */
const HTML_PAIR = /^<(\/?)(kbd|sub|sup|u)>$/

const element = (tag: string, children: Part[] = [], attributes?: Attributes): Part => ({
  kind: 'element',
  tag,
  children,
  attributes,
})

const isBreak = (part: Part): boolean => typeof part === 'object' && 'tag' in part && part.tag === 'br'
const isShown = (part: Part): boolean => (typeof part === 'string' ? part.trim() !== '' : !isBreak(part))
const labelKey = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase()

function trimmed(parts: Part[]): Part[] {
  return parts.slice(Math.max(0, parts.findIndex(isShown)), parts.findLastIndex(isShown) + 1)
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = []
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child)
  return children
}

/** An embedded note is a block, which a `p` cannot hold. */
function paragraph(parts: Part[]): Part[] {
  const shown = trimmed(parts)
  const embeds = shown.some((part) => typeof part === 'object' && part.kind === 'embed')
  return shown.length > 0 ? [element(embeds ? 'div' : 'p', shown)] : []
}

class NoteReader {
  private readonly embeds: Embed[] = []
  /** Those that are referred to, in the order of their numbers. */
  private readonly footnotes: SyntaxNode[] = []
  private readonly numbers = new Map<SyntaxNode, number>()
  private readonly definedFootnotes = new Map<string, SyntaxNode>()
  private readonly definedLinks = new Map<string, Destination>()
  private readonly top: SyntaxNode
  private readonly read = (from: number, to: number): string => this.text.slice(from, to)
  private depth = 0

  constructor(
    private readonly text: string,
    private readonly toSource: (offset: number) => number,
  ) {
    this.top = parser.parse(text).topNode
    this.top.cursor().iterate((cursor) => {
      const { name, from } = cursor
      if (name !== 'Footnote' && name !== 'LinkReference') return
      const key = labelKey(this.read(from + 1, text.indexOf(']', from)))
      // A second one with the same label cannot be referred to, but is still listed.
      if (name === 'Footnote') this.definedFootnotes.set(this.definedFootnotes.has(key) ? `${from}` : key, cursor.node)
      if (name === 'LinkReference' && !this.definedLinks.has(key))
        this.definedLinks.set(key, destinationOf(cursor.node, this.read))
    })
  }

  note(properties: string): Note {
    const body = this.blocks(childrenOf(this.top))
    for (const unused of this.definedFootnotes.values()) this.footnote(unused)
    const footnotes: Part[][] = []
    // The list grows as footnotes refer to others.
    for (const node of this.footnotes) {
      const inline = node.name === 'InlineFootnote'
      footnotes.push(inline ? paragraph(this.inline(node, node.from + 2, node.to - 1)) : this.blocks(childrenOf(node)))
    }
    return { properties, body, footnotes, embeds: this.embeds }
  }

  private source({ from, to }: Range): string {
    return this.read(from, to)
  }

  private blocks(nodes: SyntaxNode[]): Part[] {
    return nodes.flatMap((node) => this.block(node))
  }

  private block(node: SyntaxNode): Part | Part[] {
    const level = /Heading(\d)$/.exec(node.name)?.[1]
    if (level)
      return element(`h${level}`, trimmed(this.inline(node)), { 'data-heading': headingKey(this.source(node)) })
    switch (node.name) {
      case 'Paragraph':
        return paragraph(this.inline(node))
      case 'Task': {
        const sign = this.read(node.from + 1, node.from + 2)
        const label = this.read(node.from + 3, Math.min(node.to, node.from + 200)).trim()
        return [{ kind: 'task', sign, at: this.toSource(node.from + 1), label }, ...paragraph(this.inline(node))]
      }
      case 'Blockquote':
        return this.quote(childrenOf(node).filter(({ name }) => name !== 'QuoteMark'))
      case 'BulletList':
        return element('ul', this.blocks(childrenOf(node)))
      case 'OrderedList':
        return element('ol', this.blocks(childrenOf(node)), { start: Number.parseInt(this.source(node), 10) })
      case 'ListItem':
        return element('li', this.blocks(childrenOf(node)))
      case 'HorizontalRule':
        return element('hr')
      case 'Table':
        return this.table(node)
      case 'FencedCode':
      case 'CodeBlock': {
        const lines = node.getChildren('CodeText').map((line) => this.source(line))
        return { kind: 'code', language: languageOf(node, this.read), code: lines.join('') }
      }
      case 'MathsBlock': {
        const lines = node.getChildren('MathsText').map((line) => this.source(line))
        const [tex = '', ...after] = lines.join('\n').split('$$')
        return [{ kind: 'maths', tex: tex.trim(), display: true }, ...paragraph([after.join('$$')])]
      }
      default:
        return []
    }
  }

  private quote(nodes: SyntaxNode[]): Part {
    const [first, ...rest] = nodes
    const mark = first?.name === 'Paragraph' && first.getChild('CalloutMark')
    if (!mark || mark.from !== first.from) return element('blockquote', this.blocks(nodes))
    const written = this.source(mark)
    const parts = this.inline(first, mark.to)
    const lineEnd = parts.some(isBreak) ? parts.findIndex(isBreak) : parts.length
    return {
      kind: 'callout',
      type: calloutTypeOf(written),
      open: written.endsWith(']') ? undefined : written.endsWith('+'),
      title: trimmed(parts.slice(0, lineEnd)),
      children: [...paragraph(parts.slice(lineEnd)), ...this.blocks(rest)],
    }
  }

  private table(node: SyntaxNode): Part {
    const rule = node.getChild('TableDelimiter')
    const columns = (rule && this.source(rule).match(/:?-+:?/g)) ?? []
    const aligns = columns.map((dashes) =>
      dashes.endsWith(':') ? (dashes[0] === ':' ? 'center' : 'right') : undefined,
    )
    const row = (line: SyntaxNode, tag: string): Part => {
      // An empty cell has no node, so the bars are counted.
      const cells: Part[][] = [[]]
      for (const child of childrenOf(line)) {
        if (child.name === 'TableCell') cells[cells.length - 1] = this.inline(child)
        else if (child.name === 'TableDelimiter' && child.from > line.from) cells.push([])
      }
      const shown = aligns.slice(0, Math.max(cells.length, MOST_FILLED_CELLS))
      return element(
        'tr',
        shown.map((align, index) => element(tag, cells[index], { 'data-align': align })),
      )
    }
    const rows = (name: string, tag: string): Part[] => node.getChildren(name).map((line) => row(line, tag))
    const sections = [element('thead', rows('TableHeader', 'th')), element('tbody', rows('TableRow', 'td'))]
    // A wide table scrolls, and keys must be able to scroll it.
    return element('table', sections, { tabIndex: 0 })
  }

  private inline(node: SyntaxNode, from = node.from, to = node.to): Part[] {
    if (this.depth > DEEPEST) return [this.read(from, to)]
    this.depth++
    const parts: Part[] = []
    // The parser leaves plain brackets and HTML tags unpaired.
    const opened: { sign: string; index: number; end: number }[] = []
    const close = (...signs: string[]): (typeof opened)[number] | undefined =>
      signs.includes(opened.at(-1)?.sign ?? '') ? opened.pop() : undefined
    let at = from
    const textUpTo = (end: number): void => {
      const lines = at < end ? this.read(at, end).split('\n') : []
      for (const [index, line] of lines.entries()) {
        if (index > 0) parts.push(element('br'))
        if (line) parts.push(index < lines.length - 1 ? line.replace(/\\$/, '') : line)
      }
    }
    for (const child of childrenOf(node)) {
      if (child.from < at || child.to > to) continue
      textUpTo(child.from)
      at = child.to
      const written = child.name === 'LinkMark' || child.name === 'HTMLTag' ? this.source(child) : ''
      const [, slash, tag = ''] = HTML_PAIR.exec(written.toLowerCase()) ?? []
      const opener = written === ']' ? close('[', '![') : slash ? close(tag) : undefined
      if (written === '[' || written === '![' || slash === '') {
        if (opened.length < MOST_OPEN) opened.push({ sign: tag || written, index: parts.length, end: child.to })
        parts.push(written)
      } else if (opener && tag) {
        const inside = parts.splice(opener.index).slice(1)
        parts.push(element(tag, inside))
      } else if (opener) {
        // Brackets with no destination after them are a link if their label is defined.
        const second = /^\[([^[\]]{0,200})\]/.exec(this.read(at, Math.min(to, at + 202)))
        const label = this.read(opener.end, Math.min(child.from, opener.end + 1000))
        const destination = this.definedLinks.get(labelKey(second?.[1] || label))
        const children = destination ? parts.splice(opener.index).slice(1) : []
        if (!destination) parts.push(written)
        else if (opener.sign === '[') parts.push({ kind: 'link', to: destination, children })
        else parts.push(this.embed(embedOf(destination, label)))
        if (destination) at += second?.[0].length ?? 0
      } else if (child.name === 'LinkReference') {
        // Its title is the rest of the line.
        at = Math.min(to, this.text.indexOf('\n', at) + 1 || to)
      } else {
        parts.push(this.span(child))
      }
    }
    textUpTo(to)
    this.depth--
    return parts
  }

  private span(node: SyntaxNode): Part {
    const tag = TAGS[node.name]
    if (tag) return element(tag, this.inline(node))
    const written = this.source(node)
    switch (node.name) {
      case 'Escape':
      case 'Entity':
        return decodeString(written)
      case 'InlineCode': {
        const fence = written.search(/[^`]/)
        const code = written.slice(fence, -fence).replaceAll('\n', ' ')
        const bare = code[0] === ' ' && code.endsWith(' ') && code.trim() ? code.slice(1, -1) : code
        return element('code', [node.matchContext(['TableCell']) ? bare.replaceAll('\\|', '|') : bare])
      }
      case 'Link': {
        const label = labelOf(node, this.read)
        if (!label) return written
        return { kind: 'link', to: destinationOf(node, this.read), children: this.inline(node, label.from, label.to) }
      }
      case 'WikiLink': {
        const to = destinationOf(node, this.read)
        const label = labelOf(node, this.read)
        return { kind: 'link', to, children: [(label && this.source(label).trim()) || nameOfDestination(to)] }
      }
      case 'Autolink':
      case 'BareAddress': {
        if (node.matchContext(['Link'])) return written
        const address = node.name === 'Autolink' ? written.slice(1, -1) : written
        return { kind: 'link', to: markdownDestination(hrefOfAddress(address)), children: [address] }
      }
      case 'Image':
        return labelOf(node, this.read) ? this.embed(embedAt(node, this.read)) : written
      case 'WikiEmbed':
        return this.embed(embedAt(node, this.read))
      case 'Maths':
        return formulaOf(written)
      case 'Tag':
        return { kind: 'tag', name: written.slice(1) }
      case 'InlineFootnote':
        return this.footnote(node)
      case 'FootnoteLabel': {
        const defined = this.definedFootnotes.get(labelKey(written.slice(1, -1)))
        return defined ? this.footnote(defined) : element('sup', [written.slice(2, -1)])
      }
      case 'HTMLTag':
        return /^<br ?\/?>$/i.test(written) ? element('br') : written
      case 'CalloutMark':
      case 'LinkMark':
        return written
      default:
        return /Mark$|^TaskMarker$|^BlockId$/.test(node.name) ? '' : written
    }
  }

  private embed(embed: Embed): Embed {
    this.embeds.push(embed)
    return embed
  }

  private footnote(node: SyntaxNode): Part {
    const number = this.numbers.get(node) ?? this.footnotes.push(node)
    this.numbers.set(node, number)
    return { kind: 'footnote', number }
  }
}

/** The part of a note in `range`, without its comments. */
export function parseNote(text: string, range: Range = { from: 0, to: text.length }): Note {
  const bodyStart = frontMatterEnd(text)
  const lines = range.from === 0 ? text.slice(0, bodyStart).trim().split('\n') : []
  const from = Math.min(Math.max(range.from, bodyStart), range.to)
  const comments = commentRanges(text).filter((comment) => comment.to > from && comment.from < range.to)
  let length = 0
  const pieces = outside({ from, to: range.to }, comments).map((piece) => {
    length += piece.to - piece.from
    return { ...piece, end: length }
  })
  const toSource = (offset: number): number => {
    const { to = 0, end = 0 } = pieces[countWhile(pieces, ({ end }) => end <= offset)] ?? {}
    return to - (end - offset)
  }
  const body = pieces.map((piece) => text.slice(piece.from, piece.to)).join('')
  return new NoteReader(body, toSource).note(lines.slice(1, -1).join('\n'))
}

/** A text with no front matter and no comments, such as a message. */
export function parseMarkdown(text: string): Note {
  return new NoteReader(text, (offset) => offset).note('')
}
