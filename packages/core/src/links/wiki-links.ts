import type { Section } from '../markdown/structure.ts'
import { type Link, LONGEST_TARGET } from './link.ts'

/**
 * `[[Name]]` in all its forms, outside code. These are not Markdown: they count in front matter, which ends at
 * `bodyStart`, and across the cells of a table.
 */
export function* wikiLinks(text: string, { from, to, code }: Section, bodyStart: number): Generator<Link> {
  let open = -1
  let next = 0
  const section = text.slice(from, to)
  const start = section.lastIndexOf('\n', section.indexOf('[[')) + 1
  const lines = section.slice(start, section.lastIndexOf(']]') + 2)
  for (const { 0: token, index } of lines.matchAll(/\\[\\[]|\[\[(?!\[)|\]\]|\n/g)) {
    const at = from + start + index
    while ((code[next]?.to ?? Infinity) <= at) next++
    if (token[0] === '\\' || (token !== '\n' && (code[next]?.from ?? Infinity) <= at)) continue
    if (token === ']]' && open !== -1) {
      const link = linkIn(text, open + 2, at, open < bodyStart ? text[open - 1] : undefined)
      if (link) yield link
    }
    open = token === '[[' ? at : -1
  }
}

function linkIn(text: string, start: number, end: number, yamlQuote: string | undefined): Link | undefined {
  const inside = text.slice(start, end)
  const name = inside.slice(0, inside.search(/#|\\?\||$/))
  const written = name.trim()
  if (written === '' || written.length > LONGEST_TARGET) return undefined
  const from = start + name.length - name.trimStart().length
  const link: Link = { kind: 'wiki', target: written, from, to: from + written.length }
  if (yamlQuote === "'") return { ...link, target: written.replaceAll("''", "'"), enclosure: 'single-quotes' }
  if (yamlQuote === '"') return { ...link, target: written.replace(/\\(["\\])/g, '$1'), enclosure: 'double-quotes' }
  return link
}

/** How `target` is written in the place of `link`'s, or undefined if a wikilink cannot hold it. */
export function writeWikiTarget(target: string, { enclosure }: Link): string | undefined {
  if (/[#|]|\[\[|\]\]|^[[\s]|[\]\s\\]$/.test(target)) return undefined
  if (enclosure === 'single-quotes') return target.replaceAll("'", "''")
  return enclosure === 'double-quotes' ? target.replace(/["\\]/g, '\\$&') : target
}
