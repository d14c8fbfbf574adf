import type { Link } from './link.ts'

/** A file card's `file` and a group's `background`. Inside a JSON string every quote is escaped, so none matches there. */
const fileField = /(?<!\\)"(?:file|background)"\s*:\s*"((?:[^"\\\n]|\\.){1,4096})"/g

function unescaped(written: string): string | undefined {
  try {
    return JSON.parse(`"${written}"`)
  } catch {
    return undefined
  }
}

/** The files that a JSON Canvas shows. The text need not be whole, since someone may be typing in it. */
export function* canvasLinks(text: string): Generator<Link> {
  for (const { 0: field, 1: written = '', index } of text.matchAll(fileField)) {
    const target = unescaped(written)
    const to = index + field.length - 1
    if (target) yield { kind: 'canvas', target, from: to - written.length, to }
  }
}

/** The wikilinks of text cards are inside JSON strings, and have to be read and written as such. */
export function* inJsonStrings(links: Iterable<Link>): Generator<Link> {
  for (const link of links) {
    yield link.kind === 'wiki'
      ? { ...link, target: unescaped(link.target) ?? link.target, enclosure: 'double-quotes' }
      : link
  }
}

export function writeCanvasTarget(target: string): string {
  return JSON.stringify(target).slice(1, -1)
}
