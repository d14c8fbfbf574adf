// `config/pantry.conf`: TOML, with a table for each place, and in it `name = "500%g"` or `name = { quantity = … }`.
import { applySplices, quote, StockpotError } from '@stockpot/core'
import { parse, TomlError } from 'smol-toml'
import { type Amount, amountKey, printAmount, subtractAmounts } from '../amounts.ts'
import { gramsInCup } from '../densities.ts'
import { isTapWater, productKey } from '../products.ts'
import { weighed } from '../unit-systems.ts'
import { linesOf, oneLine, parseAmount, withLines, writeAmount } from './lines.ts'

export interface PantryItem {
  name: string
  /** Its table, such as `fridge`. Empty above the first. */
  place: string
  /** Null where there is some, and nobody has counted it. */
  amount: Amount | null
  shown: string
  state: 'stocked' | 'out' | 'expired'
  /** Such as `2026-03-07`. */
  expires?: string
}

export interface StockChange {
  name: string
  /** Null takes it out of the pantry. */
  quantity: string | null
  /** Without one, it is changed wherever it is, and a new one goes under `[pantry]`. */
  place?: string
  /** Such as `2026-03-07`. New stock is not the old stock, so without one the old date goes. */
  expires?: string
}

export interface Pantry {
  items: PantryItem[]
  /** Why the file cannot be read, if it cannot. */
  problem?: string
}

const attributes = ['quantity', 'expire', 'bought', 'low']
const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !(value instanceof Date)
const isPlace = (value: unknown): value is Record<string, unknown> =>
  isTable(value) && !attributes.some((key) => key in value)

/** From a TOML date, `2026-03-07` or `7.3.2026`, with dots, slashes or hyphens. */
function dateOf(written: unknown): string | undefined {
  const text = written instanceof Date ? written.toISOString() : `${written}`
  const parts = /^(\d+)[./-](\d\d?)[./-](\d+)/.exec(text)?.slice(1) ?? []
  const [year = '', month = '', day = ''] = parts[0]?.length === 4 ? parts : parts.toReversed()
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`
  return year.length === 4 && !Number.isNaN(Date.parse(date)) ? date : undefined
}

function itemOf(place: string, key: string, value: unknown, today: string): PantryItem {
  const fields = isTable(value) ? value : { quantity: value }
  const written = parseAmount(`${fields.quantity ?? ''}`)
  const amount = typeof written?.value === 'object' ? written : null
  const expires = dateOf(fields.expire)
  const isOut = fields.quantity === false || (typeof amount?.value === 'object' && amount.value.high === 0)
  const state = isOut ? 'out' : expires && expires < today ? 'expired' : 'stocked'
  const shown = written && !/^(some|unlim\w*|true|false)$/i.test(`${fields.quantity}`) ? printAmount(written) : ''
  return { name: key.replaceAll('_', ' '), place, amount, shown, state, ...(expires && { expires }) }
}

/** `today` is a date such as `2026-03-07`. */
export function readPantry(text: string, today: string): Pantry {
  try {
    const items = Object.entries(parse(text)).flatMap(([key, value]): PantryItem[] => {
      if (Array.isArray(value))
        return value.map((each) =>
          isTable(each) ? itemOf(key, `${each.name}`, each, today) : itemOf(key, `${each}`, '', today),
        )
      if (!isPlace(value)) return [itemOf('', key, value, today)]
      return Object.entries(value).map(([name, each]) => itemOf(key, name, each, today))
    })
    return { items }
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    return { items: [], problem: `The pantry has a mistake in line ${error.line}, so nothing counts as in stock.` }
  }
}

const keyOfLine = /^\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([\w-]+))\s*=\s*/
const tomlString = (text: string): string => JSON.stringify(text).replaceAll('{', '\\u007b')

const tomlKey = (name: string): string => (/^[\w-]+$/.test(name) ? name : tomlString(name))
const headingOfLine = /^\s*\[\s*["']?(.*?)["']?\s*\]/
const scalar = `(?:"(?:[^"\\\\]|\\\\.)*"|'[^']*'|[\\w.:-]+)`

/** Changes one line of the pantry, and leaves the rest as it was written. */
export function setStock(text: string, { name: given, quantity, place, expires }: StockChange): string {
  const name = oneLine(given)
  const isSame = (other: string): boolean => other.replaceAll('_', ' ').toLowerCase() === name.toLowerCase()
  const amount = parseAmount(oneLine(quantity ?? ''))
  const value = tomlString(amount ? writeAmount(amount) : 'some')
  let table = ''
  const lines = linesOf(text).map((line) => {
    const heading = headingOfLine.exec(line.text)?.[1]
    table = heading ?? table
    return { ...line, table, isHeading: heading !== undefined }
  })
  const line = lines.find(
    (each) => (place ?? each.table) === each.table && isSame(keyOfLine.exec(each.text)?.slice(1).join('') ?? ''),
  )
  const where = line?.table ?? place ?? 'pantry'
  let next = text
  if (line && quantity === null) next = text.slice(0, line.from) + text.slice(line.to + 1)
  else if (line) {
    const start = line.from + (keyOfLine.exec(line.text)?.[0].length ?? 0)
    const insert = withQuantity(text.slice(start, line.to), value, expires)
    next = applySplices(text, [{ at: start, remove: line.to - start, insert }])
  } else if (quantity !== null) {
    const entry = `${tomlKey(name)} = ${withQuantity('""', value, expires)}`
    const heading = lines.find((each) => each.isHeading && each.table === where)
    if (heading) next = applySplices(text, [{ at: heading.to, insert: `\n${entry}` }])
    else if (where === '') next = `${entry}\n${text}`
    else next = withLines(text, [...(text ? [''] : []), `[${tomlKey(where)}]`, entry])
  }
  const { items, problem } = readPantry(next, '')
  const held = items.filter((item) => isSame(item.name) && (place ?? item.place) === item.place)
  if (!problem && held.length > 0 === (quantity !== null)) return next
  throw new StockpotError(
    'invalid',
    `${quote(name)} could not be changed here. Open the pantry as text, and change it there.`,
  )
}

function withQuantity(written: string, value: string, expires: string | undefined): string {
  const fields = [`quantity = ${value}`]
  if (expires) fields.push(`expire = ${tomlString(expires.split('-').toReversed().join('.'))}`)
  if (!written.startsWith('{'))
    return written.replace(new RegExp(scalar), () => (expires ? `{ ${fields.join(', ')} }` : value))
  const end = written.indexOf('}')
  const kept = written.slice(0, end).match(new RegExp(`\\b(?!quantity|expire)\\w+\\s*=\\s*${scalar}`, 'g')) ?? []
  return `{ ${[...fields, ...kept].join(', ')} ${written.slice(end)}`
}

/** What is left to buy. Where the units do not compare, as with a spoon of a jar, what is in stock counts as enough. */
export function beyondStock(name: string, need: Amount[], stock: readonly PantryItem[]): Amount[] {
  if (stock.some(({ amount }) => amount === null)) return []
  const have = stock.flatMap(({ amount }) => amount ?? [])
  const compares = (amount: Amount): boolean => have.some((held) => amountKey(held) === amountKey(amount))
  const comparable = need.map((amount) => (compares(amount) ? amount : weighed(amount, gramsInCup(name, null))))
  return subtractAmounts(comparable.filter(compares), have)
}

/** Gives the ingredients of a recipe that are not among `have`. `keyOf` is equal for names of one product. */
export function missingFrom(have: readonly string[], keyOf = productKey): (needs: readonly string[]) => string[] {
  const held = new Set(have.map(keyOf))
  const keys = new Map<string, string | undefined>()
  return (needs) => {
    const missing = new Map<string, string>()
    for (const name of needs) {
      if (!keys.has(name)) keys.set(name, isTapWater(name) ? undefined : keyOf(name))
      const key = keys.get(name)
      if (key !== undefined && !held.has(key) && !missing.has(key)) missing.set(key, name)
    }
    return [...missing.values()]
  }
}
