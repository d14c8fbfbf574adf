import { StockpotError } from '@stockpot/core'
import { escapeText } from 'entities/escape'
import { Parser } from 'htmlparser2'
import type { Fields } from './fields.ts'

/** An element that starts a new line. */
export interface Block {
  tag: string
  /** Its class and id. */
  label: string
  parent: Block | undefined
  /** The lines that it holds, by their index. */
  from: number
  to: number
}

export interface PageLine {
  text: string
  /** The innermost block that holds it. A paragraph in a list's item counts as the item. */
  block: Block
}

export interface Page {
  /** What a reader sees, with a line for each block. */
  text: string
  /** The same, without menus and buttons. */
  lines: PageLine[]
  language?: string
  /** Its `title`, its `canonical` link, and what its `og:` tags say. */
  meta: Map<string, string>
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
  block: Block
  /** It is, or is inside, a part of the page that is no content. */
  isChrome: boolean
}

// The parser's time for a tag grows with the depth, and each waiting element copies its text.
const mostDepth = 1000
const mostWaiting = 8
const blocks =
  /^(p|div|br|li|ul|ol|dl|tr|table|h[1-6]|section|article|main|header|blockquote|dd|dt|figure|details|summary)$/
const chrome = /^(title|nav|footer|button|select|textarea|svg|noscript|template|figcaption)$/
/** Only a recipe has these, so they are the recipe's even where a stray end tag has closed it. */
const recipeProperties = /^recipe(Ingredient|Instructions|Yield)$|^ingredients$/

/** Reads HTML in one pass. Nothing in it is run or fetched. `lineBreaks` is for text that is only partly HTML. */
export function readHtml(html: string, lineBreaks: 'kept' | 'ignored'): Page {
  const page: Page = { text: '', lines: [], meta: new Map(), scripts: [], items: [] }
  const root: Block = { tag: '', label: '', parent: undefined, from: 0, to: Infinity }
  const chunks: string[] = []
  const open: OpenElement[] = []
  let line = ''
  let code: string[] | undefined
  let isData = false
  let recipe: Fields | undefined
  const endLine = (block: Block): void => {
    const text = line.replace(/\s+/g, ' ').trim()
    if (text !== '') page.lines.push({ text, block })
    chunks.push('\n')
    line = ''
  }
  new Parser({
    onopentag(tag, attributes) {
      if (open.length >= mostDepth) {
        throw new StockpotError('invalid', `Its HTML nests over ${mostDepth} elements deep. Save the page again.`)
      }
      const { item: around, waiting = 0, block = root, isChrome = false } = open.at(-1) ?? {}
      // Sites set an item's amount, unit and name in blocks of their own.
      const breaks = blocks.test(tag) && !(block.tag === 'li' && /^(div|p)$/.test(tag))
      if (breaks) endLine(block)
      else if (blocks.test(tag)) chunks.push('\n')
      if (blocks.test(tag) || tag === 'td') line += ' '
      if (tag === 'script' || tag === 'style') {
        code = []
        isData = /ld\+json/i.test(attributes.type ?? '')
      }
      noteHead(page, tag, attributes)
      const label = `${attributes.class ?? ''} ${attributes.id ?? ''}`
      const element: OpenElement = {
        item: around,
        waiting,
        firstChunk: chunks.length,
        block: breaks ? { tag, label, parent: block, from: page.lines.length, to: page.lines.length } : block,
        isChrome: isChrome || chrome.test(tag),
      }
      open.push(element)
      const names = attributes.itemprop?.trim().split(/\s+/, 4) ?? []
      const owner = names.some((name) => recipeProperties.test(name)) ? (recipe ?? around) : around
      const give = (value: unknown): void => {
        for (const name of names) addValue(owner, name, value)
      }
      const stated = attributes.content ?? attributes.datetime ?? attributes['data-src'] ?? attributes.src
      const waits = owner && names.length > 0 && waiting < mostWaiting
      if ('itemscope' in attributes) {
        const item: Fields = Object.assign(Object.create(null), { '@type': attributes.itemtype?.split(/\s+/) })
        if (/\/recipe\b/i.test(attributes.itemtype ?? '')) recipe = item
        element.item = item
        page.items.push(item)
        give(item)
        // A step is often marked as an item, and its text not at all.
        if (waits && owner === recipe) {
          element.waiting++
          element.onClose = (text) => Object.keys(item).length === 1 && addValue(item, 'text', text)
        }
      } else if (stated !== undefined) give(stated)
      else if (tag === 'link' || (tag === 'a' && /^(url|image)$/.test(names[0] ?? ''))) give(attributes.href)
      else if (waits) {
        element.waiting++
        element.onClose = give
      } else if (tag === 'title' && !page.meta.has(tag)) element.onClose = (text) => page.meta.set(tag, text.trim())
    },
    ontext(text) {
      // Sites part an amount from its words by style alone.
      if (!code && /^(\d\p{L}|\p{L}\d)$/u.test(`${chunks.at(-1)?.at(-1)}${text[0]}`)) line += ' '
      if (code) code.push(text)
      else chunks.push(lineBreaks === 'kept' ? text : text.replace(/\s+/g, ' '))
      if (!code && !open.at(-1)?.isChrome) line += text
    },
    onclosetag(tag) {
      if (code && isData) page.scripts.push(code.join(''))
      code = undefined
      const element = open.pop()
      element?.onClose?.(chunks.slice(element.firstChunk).join(''))
      if (element && element.block !== (open.at(-1)?.block ?? root)) {
        endLine(element.block)
        element.block.to = page.lines.length
      } else if (blocks.test(tag) || tag === 'td') {
        chunks.push(tag === 'td' ? ' ' : '\n')
        line += ' '
      }
    },
  }).end(html)
  endLine(root)
  return { ...page, text: chunks.join('') }
}

function noteHead(page: Page, tag: string, { lang, property, content, rel, href }: Record<string, string>): void {
  if (tag === 'html') page.language ??= lang
  const [key, value] = tag === 'link' ? [rel, href] : [property, content]
  if (key && value && /^(og:|canonical$)/.test(key) && !page.meta.has(key)) page.meta.set(key, value.trim())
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
