import { printAmount, unitSize } from '../amounts.ts'
import { productKey } from '../products.ts'
import { measureOf } from '../units.ts'
import { joinNote } from './brackets.ts'
import type { DraftIngredient } from './draft.ts'

const leastLines = 4

function amountOf({ quantity, unit }: DraftIngredient): {
  text: string
  size: number
  kind?: string
  metric?: boolean
} {
  const amount = quantity && { value: quantity, unit: unit ?? null, fixed: false }
  const { kind, metric } = measureOf(unit ?? null) ?? {}
  return { text: amount ? printAmount(amount) : '', size: amount ? quantity.low * unitSize(amount) : 0, kind, metric }
}

/** Whether the copy says each line again, some of them in the other system of units. */
function repeats(first: DraftIngredient[], copy: DraftIngredient[]): boolean {
  const pairs = first.map((each, at) => [amountOf(each), amountOf(copy[at] as DraftIngredient)] as const)
  const sameNames = first.filter(({ name }, at) => productKey(name) === productKey(copy[at]?.name ?? ''))
  const agree = pairs.every(([a, b]) => a.kind !== b.kind || Math.abs(a.size - b.size) <= a.size * 0.2)
  return (
    agree && sameNames.length >= first.length * 0.6 && pairs.some(([a, b]) => a.kind && b.kind && a.metric !== b.metric)
  )
}

/**
 * A page with a switch between metric and US measures may hold its whole list two or three times. Each ingredient
 * then comes once, with its other amounts in its note, or the cook would buy everything twice.
 */
export function withoutRepeats(all: DraftIngredient[]): DraftIngredient[] {
  for (const copies of [3, 2]) {
    const length = all.length / copies
    if (!Number.isInteger(length) || length < leastLines) continue
    const [first = [], ...others] = Array.from({ length: copies }, (_, at) => all.slice(at * length, (at + 1) * length))
    if (!others.every((copy) => repeats(first, copy))) continue
    return first.map((ingredient, at) => {
      const versions = [ingredient, ...others.map((copy) => copy[at] as DraftIngredient)]
      const amounts = [...new Set(versions.map((each) => amountOf(each).text))].slice(1)
      const line = [...new Set(versions.map((each) => each.line))].join('; ')
      return { ...ingredient, line, note: joinNote([...amounts, ingredient.note ?? '']) }
    })
  }
  return all
}
