// CriticMarkup as it stands in plain text. Marks that Stockpot made are found by their records instead.
import type { MarkKind } from '../api.ts'
import { MOST_LOOSE_MARKS } from '../limits.ts'
import { codeRanges } from '../markdown/structure.ts'
import { extensionOf } from '../paths.ts'
import { countWhile, type Range } from '../splices.ts'

export const DELIMITER_LENGTH = 3
const closers: Record<string, string> = { '{--': '--}', '{++': '++}', '{~~': '~~}', '{==': '==}', '{>>': '<<}' }
/** Relay Comments, an Obsidian plugin, writes a comment as `{{author="Ada">>note<<}}`. */
const signed = { start: '{{', opener: /\{\{(?: ?[\w-]{1,50}="[^"\n]{0,500}"){1,16} ?>>/, closer: '<<}}' }
const anyOpener = new RegExp(`\\{(?:--|\\+\\+|~~|==|>>)|${signed.opener.source}`, 'g')
const anyCloser = /(?:--|\+\+|~~|==|<<)\}/
const anyDelimiter = new RegExp(`${anyOpener.source}|${anyCloser.source}`)

/** A mark with no record: one that a person typed, or that came in with a file. */
export interface LooseMark extends Range {
  kind: MarkKind
  /** What rejecting keeps, and what accepting keeps. A highlight keeps its text either way. */
  old?: Range
  new?: Range
  author: string | null
  note: string | null
}

/** The first CriticMarkup delimiter in the text, if there is one. */
export function firstDelimiter(text: string): string | undefined {
  return anyDelimiter.exec(text)?.[0]
}

/** Finds the marks in a document, in order. An opener that is not closed before the next of its kind is text. */
export function parseMarks(path: string, text: string): LooseMark[] {
  if (text.search(anyOpener) === -1 || !anyCloser.test(text)) return []
  const next = finder(text, codeIn(path, text))
  const marks: LooseMark[] = []
  let done = 0
  for (const { 0: opener, index: from } of text.matchAll(anyOpener)) {
    const closer = closers[opener]
    const kind = closer ? opener : signed.start
    if (from < done || next(kind, from) !== from) continue
    const start = from + opener.length
    const end = next(closer ?? signed.closer, start)
    if (end === Infinity || next(kind, start) + kind.length <= end) continue
    const mark = (closer ? readMark : readSignedComment)(text, opener, { from: start, to: end })
    if (!mark) continue
    const last = marks.at(-1)
    if (last?.kind === 'deletion' && last.to === from && mark.kind === 'insertion') {
      Object.assign(last, { kind: 'replacement', to: mark.to, new: mark.new, author: last.author ?? mark.author })
    } else if (marks.length === MOST_LOOSE_MARKS) {
      break
    } else {
      marks.push(mark)
    }
    done = mark.to
  }
  return marks
}

/** Tells whether the delimiter at an offset lies in Markdown code, where a mark is literal text. Parses when first asked. */
export function codeIn(path: string, text: string): (at: number) => boolean {
  let code: Range[] | undefined
  return (at) => {
    code ??= ['.md', '.markdown'].includes(extensionOf(path)) ? codeRanges(text, anyDelimiter) : []
    return (code[countWhile(code, (range) => range.to <= at)]?.from ?? Infinity) <= at
  }
}

/** Searches forward, outside code. It remembers each answer, so a text of unclosed openers is still read once. */
function finder(text: string, inCode: (at: number) => boolean): (needle: string, from: number) => number {
  const found = new Map<string, number>()
  return (needle, from) => {
    let at = found.get(needle) ?? -1
    if (at >= from) return at
    at = text.indexOf(needle, from)
    while (at !== -1 && inCode(at)) at = text.indexOf(needle, at + 1)
    found.set(needle, at === -1 ? Infinity : at)
    return at === -1 ? Infinity : at
  }
}

function readMark(text: string, opener: string, inside: Range): LooseMark | undefined {
  const { author, length } = authorPrefix(text.slice(inside.from, inside.to))
  const body = { from: inside.from + length, to: inside.to }
  const mark = (kind: MarkKind, old?: Range, fresh?: Range, note: string | null = null): LooseMark => ({
    from: inside.from - DELIMITER_LENGTH,
    to: inside.to + DELIMITER_LENGTH,
    kind,
    old,
    new: fresh,
    author,
    note,
  })
  if (opener === '{--') return mark('deletion', body)
  if (opener === '{++') return mark('insertion', undefined, body)
  if (opener === '{==') return mark('highlight', body, body)
  if (opener === '{>>') return mark('comment', undefined, undefined, text.slice(body.from, body.to))
  const arrow = text.slice(body.from, body.to).indexOf('~>')
  if (arrow === -1) return undefined
  const split = body.from + arrow
  return mark('replacement', { from: body.from, to: split }, { from: split + 2, to: body.to })
}

function readSignedComment(text: string, opener: string, { from, to }: Range): LooseMark {
  const fields = new Map([...opener.matchAll(/([\w-]+)="([^"]*)"/g)].map(([, name, value]) => [name, value]))
  const span = { from: from - opener.length, to: to + signed.closer.length }
  return { ...span, kind: 'comment', author: fields.get('author') || null, note: text.slice(from, to) }
}

/** Obsidian plugins start a mark's text with `{"author":"Ana"}@@`. */
function authorPrefix(inside: string): { author: string | null; length: number } {
  const end = inside.startsWith('{') ? inside.indexOf('}@@') : -1
  if (end !== -1) {
    try {
      const { author } = JSON.parse(inside.slice(0, end + 1))
      return { author: typeof author === 'string' ? author : null, length: end + 3 }
    } catch {
      // Not JSON, so it is part of the text.
    }
  }
  return { author: null, length: 0 }
}
