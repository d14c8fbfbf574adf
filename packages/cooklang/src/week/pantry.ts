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

function itemOf(place: string, key: string, value: unknown, today: string): PantryItem {
  const fields = isTable(value) ? value : { quantity: value }
  const written = parseAmount(`${fields.quantity ?? ''}`)
  const amount = typeof written?.value === 'object' ? written : null
  const expires =
    fields.expire instanceof Date
      ? fields.expire.toISOString()
      : `${fields.expire ?? ''}`.replace(/^(\d\d)[./](\d\d)[./](\d{4})$/, '$3-$2-$1')
  const isOut = fields.quantity === false || (typeof amount?.value === 'object' && amount.value.high === 0)
  const state = isOut ? 'out' : /^\d{4}-/.test(expires) && expires < today ? 'expired' : 'stocked'
  return { name: key.replaceAll('_', ' '), place, amount, shown: amount ? printAmount(amount) : '', state }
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

/** Sets how much there is of something, or with null takes it out. A new one goes under `[pantry]`. */
export function setStock(text: string, given: string, quantity: string | null): string {
  const name = oneLine(given)
  const isSame = (other: string): boolean => other.replaceAll('_', ' ').toLowerCase() === name.toLowerCase()
  const amount = parseAmount(oneLine(quantity ?? ''))
  const value = tomlString(amount ? writeAmount(amount) : 'some')
  const lines = linesOf(text)
  const line = lines.find((each) => isSame(keyOfLine.exec(each.text)?.slice(1).join('') ?? ''))
  let next = text
  if (line && quantity === null) next = text.slice(0, line.from) + text.slice(line.to + 1)
  else if (line) {
    const start = line.from + (keyOfLine.exec(line.text)?.[0].length ?? 0)
    const insert = withQuantity(text.slice(start, line.to), value)
    next = applySplices(text, [{ at: start, remove: line.to - start, insert }])
  } else if (quantity !== null) {
    const entry = `${/^[\w-]+$/.test(name) ? name : tomlString(name)} = ${value}`
    const table = lines.find((each) => /^\s*\[\s*"?pantry"?\s*\]/.test(each.text))
    next = table
      ? applySplices(text, [{ at: table.to, insert: `\n${entry}` }])
      : withLines(text, [...(text ? [''] : []), '[pantry]', entry])
  }
  const { items, problem } = readPantry(next, '')
  if (!problem && items.some((item) => isSame(item.name)) === (quantity !== null)) return next
  throw new StockpotError(
    'invalid',
    `${quote(name)} could not be changed here. Open the pantry’s text and change it there.`,
  )
}

/** New stock is not the old stock, so the old date of expiry goes. */
function withQuantity(written: string, value: string): string {
  const scalar = `(?:"(?:[^"\\\\]|\\\\.)*"|'[^']*'|[\\w.:-]+)`
  if (!written.startsWith('{')) return written.replace(new RegExp(scalar), () => value)
  const end = written.indexOf('}')
  const kept = written.slice(0, end).match(new RegExp(`\\b(?!quantity|expire)\\w+\\s*=\\s*${scalar}`, 'g')) ?? []
  return `{ ${[`quantity = ${value}`, ...kept].join(', ')} ${written.slice(end)}`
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
