// What single nodes of a syntax tree mean, for the preview and for the editor.
import type { SyntaxNode } from '@lezer/common'
import { decodeString } from 'micromark-util-decode-string'
import { outsideUrl } from './addresses.ts'
import type { Destination, Embed, Formula } from './parts.ts'

export type ReadText = (from: number, to: number) => string

function split(kind: Destination['kind'], written: string, decode: (part: string) => string): Destination {
  const [target = '', ...anchor] = written.split('#')
  return { kind, target: decode(target), anchor: decode(anchor.join('#')) }
}

export function percentDecoded(part: string): string {
  try {
    return decodeURIComponent(part)
  } catch {
    return part
  }
}

export function markdownDestination(written: string): Destination {
  const bare = written.startsWith('<') ? written.slice(1, -1) : written
  const href = decodeString(bare)
  if (outsideUrl(href)) return { kind: 'markdown', target: href, anchor: '' }
  return split('markdown', href.replace(/\?\w{1,40}=[^#]*/, ''), percentDecoded)
}

/** `node` is a Link, Image, WikiLink, WikiEmbed or LinkReference. */
export function destinationOf(node: SyntaxNode, read: ReadText): Destination {
  const part = node.getChild('WikiTarget') ?? node.getChild('URL')
  const written = part ? read(part.from, part.to) : ''
  return node.name.startsWith('Wiki') ? split('wiki', written, (part) => part.trim()) : markdownDestination(written)
}

export function nameOfDestination({ target, anchor }: Destination): string {
  return [target, ...anchor.split('#').map((part) => part.replace(/^\^/, ''))].filter(Boolean).join(' › ')
}

/** Brackets inside a link's text are marks too, so its own closing one is found from the destination's side. */
export function labelOf(node: SyntaxNode, read: ReadText): { from: number; to: number } | undefined {
  if (node.name.startsWith('Wiki')) return node.getChild('WikiLabel') ?? undefined
  const marks = node.getChildren('LinkMark')
  const [open, close, last] = [marks[0], marks.at(-3), marks.at(-1)]
  return open && close && last && read(last.from, last.to) === ')' ? { from: open.to, to: close.from } : undefined
}

/** A label may end in a size: `300`, `300x200` or `a description|300`. */
export function embedOf(to: Destination, written: string): Embed {
  const size = /(?:^|\\?\|) ?(\d{1,4})(?:x(\d{1,4}))? ?$/.exec(written)
  const [width, height] = [size?.[1], size?.[2]].map((pixels) => Number(pixels) || undefined)
  return { kind: 'embed', to, label: written.slice(0, size?.index).trim(), width, height }
}

/** `node` is an Image or a WikiEmbed. */
export function embedAt(node: SyntaxNode, read: ReadText): Embed {
  const label = labelOf(node, read)
  return embedOf(destinationOf(node, read), label ? read(label.from, label.to) : '')
}

export function formulaOf(written: string): Formula {
  const display = written.startsWith('$$')
  return { kind: 'maths', tex: written.slice(display ? 2 : 1, display ? -2 : -1), display }
}

/** Of a block of code. Empty if it names none. */
export function languageOf(node: SyntaxNode, read: ReadText): string {
  const info = node.getChild('CodeInfo')
  return (info ? read(info.from, info.to).toLowerCase() : '').split(/[\s{]/, 1)[0] ?? ''
}

/** Of a CalloutMark, such as `[!tip]-`. */
export function calloutTypeOf(written: string): string {
  return (/[\w-]+/.exec(written)?.[0] ?? '').toLowerCase()
}
