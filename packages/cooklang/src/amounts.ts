import { english } from './languages/vocabulary.ts'
import type { Span } from './numbers.ts'
import { printNumber, tidyNumber } from './print-number.ts'
import { inflectUnit, measureOf, sizesIn, unitKey, withoutSizes } from './units.ts'

export interface Amount {
  /** A number or a range, or words such as `a pinch`. */
  value: Span | string
  unit: string | null
  /** Written with `=`, so the same for any number of servings. */
  fixed: boolean
  /** What stands before the number, such as `about`. */
  prefix?: string
}

/** An amount for programs and for people. */
export interface ShownAmount {
  /** A number where the recipe gives one. A range (`2-3`) and words are strings. */
  quantity: number | string | null
  unit: string | null
  /** As a cook writes it, such as `1⅓ cups`. Empty where there is no amount. */
  amount: string
}

/** Whether it holds a number that could not be read, and so is wrong for any other number of servings. */
export function isUnscalable(amount: Amount | null): boolean {
  if (typeof amount?.value !== 'string' || amount.fixed) return false
  return /\p{N}/u.test(printAmount(amount)) || english.numbers.at(amount.value) !== undefined
}

export function multiplyAmount(amount: Amount, factor: number): Amount {
  const { value } = amount
  return typeof value === 'string'
    ? amount
    : { ...amount, value: { low: value.low * factor, high: value.high * factor } }
}

export function printAmount({ value, unit, prefix }: Amount): string {
  if (typeof value === 'string') return unit ? `${value} ${unit}` : value
  const metric = measureOf(unit)?.metric ?? false
  const [low, high] = [printNumber(value.low, metric), printNumber(value.high, metric)]
  const number = low === high ? low : `${low}-${high}`
  // Japanese puts its spoons before their number.
  if (unit && /^[大小]さじ$/.test(unit)) return `${prefix ?? ''}${unit}${number}`
  const gap = /^[x×]\d/.test(unit ?? '') ? '' : ' '
  const after = unit ? gap + inflectUnit(unit, high === '1' ? 1 : tidyNumber(value.high)) : ''
  return `${prefix ?? ''}${number}${after}`
}

export function showAmount(amount: Amount | null): ShownAmount {
  if (!amount) return { quantity: null, unit: null, amount: '' }
  const { value, unit } = amount
  const single = typeof value !== 'string' && value.low === value.high
  const bare = printAmount({ value, unit: null, fixed: false })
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
  // Two of what cannot be read are not one of it.
  return groupsOf(amounts, amountKey).flatMap((alike) => (isUnscalable(alike[0]) ? alike : sumAlike(alike)))
}

/**
 * What is still needed of one product once `have` is taken from it, in the units of `need`. Empty if there is enough.
 * An amount in words, or in a unit that nothing in `have` converts to, stays whole.
 */
export function subtractAmounts(need: Amount[], have: Amount[]): Amount[] {
  const held = new Map(sumAmounts(have).map((amount) => [amountKey(amount), amount]))
  return sumAmounts(need).flatMap((amount) => {
    const [{ value }, stock] = [amount, held.get(amountKey(amount))]
    if (typeof value === 'string' || !stock || typeof stock.value === 'string') return [amount]
    const taken = (stock.value.low * unitSize(stock)) / unitSize(amount)
    if (value.high - taken <= value.high * 1e-9) return []
    const high = tidyNumber(value.high - taken)
    return [{ ...amount, value: { low: value.low > taken ? tidyNumber(value.low - taken) : high, high } }]
  })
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
  // Two large eggs and a small one are three eggs.
  const oneSize = amounts.every((each) => sizesIn(each.unit) === sizesIn(chosen.unit))
  const unit = oneSize ? chosen.unit : withoutSizes(chosen.unit ?? '') || null
  return { ...chosen, unit, value: { low: total.low / unitSize(chosen), high: total.high / unitSize(chosen) } }
}

/** The items that share a key, in the order of first mention. */
export function groupsOf<T>(items: T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<unknown, [T, ...T[]]>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return [...groups.values()]
}
