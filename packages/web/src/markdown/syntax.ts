// What Obsidian adds to the Markdown that core reads. The editor and the preview both parse with it.
import { tags } from '@lezer/highlight'
import {
  type BlockParser,
  type Element,
  type InlineContext,
  type InlineParser,
  type Line,
  type MarkdownExtension,
  Strikethrough,
} from '@lezer/markdown'
import { syntax, TAG } from '@stockpot/core'
import { webAddressAt } from './addresses.ts'

/** Tries `pattern`, which is sticky, wherever the text has the character `first`. */
function inlineRule(
  name: string,
  first: string,
  pattern: RegExp,
  children: (context: InlineContext, from: number, to: number, match: RegExpExecArray) => Element[] = () => [],
): InlineParser {
  return {
    name,
    before: 'Definition',
    parse(context, next, at) {
      if (next !== first.charCodeAt(0)) return -1
      pattern.lastIndex = at - context.offset
      const match = pattern.exec(context.text)
      if (!match) return -1
      const to = at + match[0].length
      return context.addElement(context.elt(name, at, to, children(context, at, to, match)))
    },
  }
}

function wikiParts(context: InlineContext, from: number, to: number, [, inside = '']: RegExpExecArray): Element[] {
  const start = to - 2 - inside.length
  // In a table the bar is escaped.
  const bar = /\\?\|/.exec(inside)
  const end = start + (bar?.index ?? inside.length)
  const label = bar ? end + bar[0].length : end
  return [
    context.elt('LinkMark', from, start),
    context.elt('WikiTarget', start, end),
    ...(bar ? [context.elt('LinkMark', end, label), context.elt('WikiLabel', label, to - 2)] : []),
    context.elt('LinkMark', to - 2, to),
  ]
}

const HIGHLIGHT = { resolve: 'Highlight', mark: 'HighlightMark' }

const highlight: InlineParser = {
  name: 'Highlight',
  after: 'Emphasis',
  parse(context, next, at) {
    if (next !== '='.charCodeAt(0) || context.char(at + 1) !== next) return -1
    const touches = (side: number): boolean => /[^\s=]/.test(context.slice(side, side + 1))
    return context.addDelimiter(HIGHLIGHT, at, at + 2, touches(at + 2), at > context.offset && touches(at - 1))
  },
}

const bareAddress: InlineParser = {
  name: 'BareAddress',
  parse(context, next, at) {
    if (!'hHw'.includes(String.fromCharCode(next))) return -1
    const address = webAddressAt(context.text, at - context.offset)
    return address ? context.addElement(context.elt('BareAddress', at, at + address.length)) : -1
  },
}

/** Counting a longer paragraph's signs again for each of its lines would be quadratic. */
const LONGEST_COUNTED = 2000

const opensMaths = ({ text, pos }: Line): boolean => text.startsWith('$$', pos) && !text.includes('$$', pos + 2)

/** From `$$` to `$$`, whatever the lines between look like. TeX allows no blank line there, so one ends it too. */
const mathsBlock: BlockParser = {
  name: 'MathsBlock',
  before: 'FencedCode',
  parse(context, line) {
    if (!opensMaths(line)) return false
    const { baseIndent } = line
    const from = context.lineStart + line.pos
    const parts = [context.elt('MathsMark', from, from + 2)]
    const take = (start: number): void => {
      parts.push(context.elt('MathsText', context.lineStart + start, context.lineStart + line.text.length))
    }
    take(line.pos + 2)
    let closed = false
    while (context.nextLine() && !closed && line.next !== -1 && line.baseIndent >= baseIndent) {
      parts.push(...line.markers)
      take(line.pos)
      closed = line.text.includes('$$', line.pos)
    }
    context.addElement(context.elt('MathsBlock', from, parts.at(-1)?.to ?? from, parts))
    return true
  },
  // After an odd number of them, this one closes maths that began within a line.
  endLeaf: (_context, line, leaf) =>
    opensMaths(line) && (leaf.content.length > LONGEST_COUNTED || leaf.content.split('$$').length % 2 === 1),
}

/** Unlike GitHub's, a box may hold any sign, such as `[/]` or `[-]`, and needs no words after it. */
const task: BlockParser = {
  name: 'Task',
  after: 'SetextHeading',
  leaf(context, { content }) {
    if (context.parentType().name !== 'ListItem' || !/^\[[^[\]\d\n]\](?!\S)/.test(content)) return null
    return {
      nextLine: () => false,
      finish(context, leaf) {
        const { start, content } = leaf
        const box = context.elt('TaskMarker', start, start + 3)
        const words = context.parser.parseInline(content.slice(3), start + 3)
        context.addLeafElement(leaf, context.elt('Task', start, start + content.length, [box, ...words]))
        return true
      },
    }
  },
}

export const noteSyntax: MarkdownExtension = [
  syntax,
  Strikethrough,
  {
    defineNodes: [
      ...['WikiLink', 'WikiEmbed', 'WikiTarget', 'WikiLabel', 'BareAddress', 'InlineFootnote', 'Highlight', 'Tag'],
      ...['HighlightMark', 'CalloutMark', 'BlockId', 'FootnoteLabel', 'TaskMarker'].map((name) => ({
        name,
        style: tags.meta,
      })),
      ...['Maths', 'MathsMark', 'MathsText'].map((name) => ({ name, style: tags.monospace })),
      ...['MathsBlock', 'Task'].map((name) => ({ name, block: true })),
      { name: 'NoteComment', style: tags.comment },
    ],
    parseBlock: [mathsBlock, task],
    // Each pattern stops at the next sign that could start it again, or has a bound, so none is quadratic.
    parseInline: [
      inlineRule('WikiEmbed', '!', /!\[\[((?:[^[\]\n]|\[[^[\]\n]*\](?=[^\]])){1,1024})\]\]/y, wikiParts),
      inlineRule('WikiLink', '[', /\[\[(?!\[)((?:[^[\]\n]|\[[^[\]\n]*\](?=[^\]])){1,1024})\]\]/y, wikiParts),
      inlineRule('CalloutMark', '[', /^\[![\w-]{1,40}(?:\|[^[\]\n]{0,80})?\][+-]?(?!\()/y),
      inlineRule('FootnoteLabel', '[', /\[\^[^[\]\s]{1,80}\](?!\()/y),
      inlineRule(
        'InlineFootnote',
        '^',
        /\^\[(?!\[)(?:[^[\]]|\[\[[^[\]]*\]\]|\[[^[\]]*\]){1,2000}\]/y,
        (context, from, to) => context.parser.parseInline(context.slice(from + 2, to - 1), from + 2),
      ),
      inlineRule('BlockId', '^', /(?<=^|\s|\]\])\^[a-z\d-]{1,80}(?=[ \t]*$)/imy),
      inlineRule('Tag', '#', new RegExp(TAG, 'uy')),
      inlineRule('Maths', '$', /\$\$(?:[^$\\]|\\.)+\$\$|\$(?!\s)(?:[^$\\\n`]|\\.)+(?<!\s)\$(?!\d)/sy),
      inlineRule('NoteComment', '%', /%%.*?%%/sy),
      highlight,
      bareAddress,
    ],
  },
]
