import { StockpotError } from '@stockpot/core'
import { escapeText } from 'entities/escape'
import { Parser } from 'htmlparser2'
import type { Fields } from './fields.ts'

export interface Page {
  /** What a reader sees, with a line for each block. */
  text: string
  /** The contents of its JSON-LD scripts. */
  scripts: string[]
  /** Its microdata, in the shape that JSON-LD would give. */
  items: Fields[]
}

interface OpenElement {
  /** The nearest item around what is inside this element. */
  item: Fields | undefined
  /** How many elements, up to this one, wait for their text. */
  waiting: number
  onClose?: (text: string) => void
  firstChunk: number
}

// The parser's time for a tag grows with the depth, and each waiting element copies its text.
const mostDepth = 1000
const mostWaiting = 8
const blocks = /^(p|div|br|li|ul|ol|tr|h[1-6]|section|article|blockquote|dd|dt)$/

/** Reads HTML in one pass. Nothing in it is run or fetched. `lineBreaks` is for text that is only partly HTML. */
export function readHtml(html: string, lineBreaks: 'kept' | 'ignored'): Page {
  const page: Page = { text: '', scripts: [], items: [] }
  const chunks: string[] = []
  const open: OpenElement[] = []
  let code: string[] | undefined
  let isData = false
  new Parser({
    onopentag(tag, attributes) {
      if (open.length >= mostDepth) {
        throw new StockpotError('invalid', `Its HTML nests over ${mostDepth} elements deep. Save the page again.`)
      }
      if (blocks.test(tag)) chunks.push('\n')
      if (tag === 'script' || tag === 'style') {
        code = []
        isData = /ld\+json/i.test(attributes.type ?? '')
      }
      const { item: owner, waiting = 0 } = open.at(-1) ?? {}
      const element: OpenElement = { item: owner, waiting, firstChunk: chunks.length }
      open.push(element)
      const names = attributes.itemprop?.trim().split(/\s+/, 4) ?? []
      const give = (value: unknown): void => {
        for (const name of names) addValue(owner, name, value)
      }
      const stated = attributes.content ?? attributes.datetime ?? attributes.src
      if ('itemscope' in attributes) {
        element.item = Object.assign(Object.create(null) as Fields, { '@type': attributes.itemtype?.split(/\s+/) })
        page.items.push(element.item)
        give(element.item)
      } else if (stated !== undefined) give(stated)
      else if (tag === 'link' || (tag === 'a' && /^(url|image)$/.test(names[0] ?? ''))) give(attributes.href)
      else if (owner && names.length > 0 && waiting < mostWaiting) {
        element.waiting++
        element.onClose = give
      }
    },
    ontext(text) {
      if (code) code.push(text)
      else chunks.push(lineBreaks === 'kept' ? text : text.replace(/\s+/g, ' '))
    },
    onclosetag(tag) {
      if (code && isData) page.scripts.push(code.join(''))
      code = undefined
      const element = open.pop()
      element?.onClose?.(chunks.slice(element.firstChunk).join(''))
      if (blocks.test(tag)) chunks.push('\n')
      else if (tag === 'td') chunks.push(' ')
    },
  }).end(html)
  return { ...page, text: chunks.join('') }
}

function addValue(item: Fields | undefined, name: string, value: unknown): void {
  if (!item) return
  const values = item[name]
  if (Array.isArray(values)) values.push(value)
  else item[name] = [value]
}

/** Sites leave tags and entities in their JSON, often escaped twice. */
export function withoutHtml(text: string): string {
  const once = (html: string): string =>
    // Only known tags are tags: "<Enter>" and "a<b" are a cook's own text.
    /[<&]/.test(html) ? readHtml(html.replace(notATag, escapeText), 'kept').text : html
  return once(once(text)).trim()
}

const notATag = /<(?!\/?(?:a|b|i|u|p|br|em|strong|span|div|li|ul|ol|h[1-6]|img|sup|sub|small|script|style)[\s/>])/gi
