import { printNumber, readSpan, type Span, tidyNumber } from './numbers.ts'
import { inflectUnit, isKitchenUnit, measureOf, secondsIn, unitKey } from './units.ts'

export interface Amount {
  /** A number or a range, or words such as `a pinch`. */
  value: Span | string
  unit: string | null
  /** Written with `=`, so the same for any number of servings. */
  fixed: boolean
}

/** An amount for programs and for people. */
export interface ShownAmount {
  /** A number where the recipe gives one. A range (`2-3`) and words are strings. */
  quantity: number | string | null
  unit: string | null
  /** As a cook writes it, such as `1⅓ cups`. Empty where there is no amount. */
  amount: string
}

/** Finds the numbers that the parser leaves as text: `1½`, `0,25`, and `200 g` written without its `%`. */
export function readAmount(text: string, unit: string | null, fixed: boolean): Amount {
  const span = readSpan(text)
  if (span) {
    const { rest, ...value } = span
    if (rest === '') return { value, unit, fixed }
    if (unit === null && (isKitchenUnit(rest) || secondsIn(rest))) return { value, unit: rest, fixed }
  }
  return { value: text, unit, fixed }
}

export function multiplyAmount(amount: Amount, factor: number): Amount {
  const { value } = amount
  return typeof value === 'string'
    ? amount
    : { ...amount, value: { low: value.low * factor, high: value.high * factor } }
}

export function printAmount({ value, unit }: Amount): string {
  if (typeof value === 'string') return unit ? `${value} ${unit}` : value
  const metric = measureOf(unit)?.metric ?? false
  const [low, high] = [printNumber(value.low, metric), printNumber(value.high, metric)]
  const number = low === high ? low : `${low}-${high}`
  return unit ? `${number} ${inflectUnit(unit, high === '1' ? 1 : value.high)}` : number
}

export function showAmount(amount: Amount | null): ShownAmount {
  if (!amount) return { quantity: null, unit: null, amount: '' }
  const { value, unit } = amount
  const single = typeof value !== 'string' && value.low === value.high
  const bare = printAmount({ ...amount, unit: null })
  return { quantity: single ? tidyNumber(value.low) : bare, unit, amount: printAmount(amount) }
}

/** Equal for amounts that can be added up. */
export function amountKey({ value, unit }: Amount): string {
  if (typeof value === 'string') return `words ${value.toLowerCase()} ${unit}`
  return measureOf(unit)?.kind ?? `count ${unitKey(unit ?? '')}`
}

export function unitSize(amount: Amount): number {
  return measureOf(amount.unit)?.size ?? 1
}

/** Adds up what converts, and leaves the rest side by side in the order of first mention. */
export function sumAmounts(amounts: Amount[]): Amount[] {
  return groupsOf(amounts, amountKey).map(sumAlike)
}

/** The sum is in the largest of the units used that it fills: 500 g and 1 kg make 1.5 kg. */
function sumAlike(amounts: [Amount, ...Amount[]]): Amount {
  const total = { low: 0, high: 0 }
  for (const amount of amounts) {
    if (typeof amount.value === 'string') return amount
    total.low += amount.value.low * unitSize(amount)
    total.high += amount.value.high * unitSize(amount)
  }
  const bySize = amounts.toSorted((a, b) => unitSize(b) - unitSize(a))
  const chosen = bySize.find((each) => tidyNumber(total.low / unitSize(each)) >= 1) ?? bySize.at(-1) ?? amounts[0]
  return { ...chosen, value: { low: total.low / unitSize(chosen), high: total.high / unitSize(chosen) } }
}

/** The items that share a key, in the order of first mention. */
export function groupsOf<T>(items: T[], keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return [...groups.values()]
}
