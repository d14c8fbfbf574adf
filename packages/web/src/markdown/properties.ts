// Front matter as rows of values. Each value stays as it is written: `007` is no number, and `{{date}}` no map.
import { isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml'
import { parseMarkdown } from './parse.ts'
import type { Part } from './parts.ts'

export interface Property {
  name: string
  values: (Part | boolean)[]
}

/** The YAML parser recurses, and some of its checks take more than linear time. */
const LONGEST = 20_000
const isLink = /^(?:\[\[[^\]]*\]\]|\[[^\]]*\]\(\S*\)|https?:\/\/\S+)$/

/** A value is plain text, but for its links. */
function partOf(written: string): Part {
  const pieces = isLink.test(written) ? ['', written] : written.split(/(\[\[[^[\]\n]+\]\])/)
  const children = pieces.flatMap((piece, index) => {
    const [paragraph] = index % 2 === 1 ? parseMarkdown(piece).body : []
    return typeof paragraph === 'object' && 'children' in paragraph ? paragraph.children : piece
  })
  return pieces.length > 1 ? { kind: 'element', tag: 'span', children } : written
}

/** Undefined if the text is not a map in YAML. */
export function readProperties(yaml: string): Property[] | undefined {
  if (yaml.length > LONGEST) return undefined
  const { contents, errors } = parseDocument(yaml, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false })
  if (errors.length > 0 || !isMap(contents)) return undefined
  const textOf = (node: unknown): string => {
    if (isScalar(node)) return String(node.value ?? '').trim()
    return isNode(node) && node.range ? yaml.slice(node.range[0], node.range[1]).trim() : ''
  }
  return contents.items.map(({ key, value }) => {
    const name = textOf(key)
    if (isScalar(value) && value.type === 'PLAIN' && /^(?:true|false)$/.test(textOf(value)))
      return { name, values: [textOf(value) === 'true'] }
    // To YAML a wikilink without quotes is a list in a list.
    const texts = (isSeq(value) && !isLink.test(textOf(value)) ? value.items : [value]).map(textOf).filter(Boolean)
    if (!/^tags?$/i.test(name)) return { name, values: texts.map(partOf) }
    const tags = texts.flatMap((text) => text.split(/[\s,#]+/)).filter(Boolean)
    return { name, values: tags.map((tag) => ({ kind: 'tag', name: tag })) }
  })
}
