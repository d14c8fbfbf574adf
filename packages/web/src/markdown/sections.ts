// The part of a note that `#Heading` or `#^block` names. It is found line by line, since the note may be long.
import { codeRanges, frontMatterEnd, type Range } from '@stockpot/core'

interface Line extends Range {
  text: string
}

/** A link leaves out or replaces the signs that it cannot hold, so only letters and digits are compared. */
export function headingKey(heading: string): string {
  const lower = heading.normalize().toLowerCase()
  return lower.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ').trim() || lower.trim()
}

/** Lines in a fence come as one, with no text that could match. */
function linesOf(text: string): Line[] {
  const fences = codeRanges(text, /```/).filter(({ from }) => /^(?:```|~~~)/.test(text.slice(from, from + 3)))
  const endOfLine = (at: number): number => (text.indexOf('\n', at) + 1 || text.length + 1) - 1
  const lines: Line[] = []
  for (let from = frontMatterEnd(text), next = 0; from < text.length; ) {
    let to = endOfLine(from)
    let fenced = false
    for (let fence = fences[next]; fence && fence.from <= to; fence = fences[++next]) {
      fenced = true
      if (fence.to > to) to = endOfLine(fence.to)
    }
    lines.push({ from, to, text: fenced ? '```' : text.slice(from, to).trimEnd() })
    from = to + 1
  }
  return lines
}

function headingsIn(lines: Line[]): { from: number; level: number; title: string }[] {
  return lines.flatMap(({ from, text }, index) => {
    const hashes = /^ {0,3}(#{1,6})\s/.exec(text)?.[1]?.length
    const underline = /^[^\s>*+`-]/.test(text) && /^(?:=+|-{2,})$/.exec(lines[index + 1]?.text ?? '')?.[0]
    const level = hashes ?? (underline ? (underline[0] === '=' ? 1 : 2) : 0)
    return level ? { from, level, title: text.replace(/^ *#+/, '') } : []
  })
}

/** A note's headings as a wikilink can spell them. */
export function headingsOf(text: string): string[] {
  const spelled = headingsIn(linesOf(text)).map(({ title }) => title.replace(/[\s#|^[\]{}*`%\\]+/g, ' ').trim())
  return [...new Set(spelled)].filter(Boolean)
}

function headingRange(lines: Line[], names: string[]): Range | undefined {
  let within = headingsIn(lines)
  let range: Range | undefined
  for (const key of names.map(headingKey)) {
    const index = within.findIndex((heading) => headingKey(heading.title) === key)
    const found = within[index]
    if (!found) return undefined
    const later = within.slice(index + 1)
    const end = later.findIndex(({ level }) => level <= found.level)
    range = { from: found.from, to: later[end]?.from ?? range?.to ?? (lines.at(-1) as Line).to }
    within = end === -1 ? later : later.slice(0, end)
  }
  return range
}

const isItem = ({ text }: Line): boolean => /^\s*(?:[-+*]|\d+[.)])\s/.test(text)
const indentOf = ({ text }: Line): number => text.search(/\S/)

function blockRange(lines: Line[], id: string): Range | undefined {
  let last = lines.findIndex(({ text }) => text.endsWith(id) && !/[^\s\]]/.test(text.at(-id.length - 1) ?? ''))
  const named = lines[last]
  if (!named) return undefined
  if (isItem(named)) {
    const indent = indentOf(named)
    const end = lines.findIndex((line, index) => index > last && indentOf(line) <= indent)
    return { from: named.from + indent, to: (lines[end - 1] ?? (lines.at(-1) as Line)).to }
  }
  // On a line of its own, an id names the list, quote or table above it.
  if (named.text === id) last = lines.findLastIndex(({ text }, index) => index < last && text !== '')
  const before = lines.findLastIndex(({ text }, index) => index < last && /^$|^#{1,6}\s/.test(text))
  return { from: (lines[before + 1] ?? named).from, to: (lines[last] ?? named).to }
}

export function findSection(text: string, anchor: string): Range | undefined {
  const lines = linesOf(text)
  return anchor.startsWith('^') ? blockRange(lines, anchor) : headingRange(lines, anchor.split('#').filter(Boolean))
}
