import type { Amount } from './amounts.ts'
import type { MeasureName } from './languages/language.ts'
import type { Span } from './numbers.ts'
import { tidyNumber } from './print-number.ts'
import { isSpoon, type Measure, measureNamed, measureOf, sizesIn, unitWordOf } from './units.ts'

export const unitSystems = ['metric', 'us'] as const
export type UnitSystem = (typeof unitSystems)[number]

/** A unit is used from `from` of it on, in these parts of a whole. With none, to three digits. */
type Rung = { name: MeasureName; from: number; parts?: number[] }

const cupParts = [1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4]
const quarters = [1 / 4, 1 / 2, 3 / 4]
const ladders: Record<UnitSystem, Record<Measure['kind'], Rung[]>> = {
  metric: {
    mass: [
      { name: 'kg', from: 1 },
      { name: 'g', from: 0 },
    ],
    volume: [
      { name: 'l', from: 1 },
      { name: 'ml', from: 0 },
    ],
    length: [
      { name: 'cm', from: 1, parts: [1 / 2] },
      { name: 'mm', from: 0, parts: [] },
    ],
  },
  us: {
    // No US unit is fit for less than a quarter of an ounce.
    mass: [
      { name: 'lb', from: 0.97, parts: quarters },
      { name: 'oz', from: 0.24, parts: quarters },
      { name: 'g', from: 0 },
    ],
    volume: [
      { name: 'quart', from: 4, parts: quarters },
      { name: 'cup', from: 0.24, parts: cupParts },
      { name: 'tbsp', from: 0.98, parts: [1 / 2] },
      { name: 'tsp', from: 0, parts: [1 / 16, 1 / 8, ...quarters] },
    ],
    length: [{ name: 'inch', from: 0, parts: [1 / 8, ...quarters] }],
  },
}

/** How far from the exact amount a larger unit may lead, before a smaller one is taken. */
const tolerance = { nearest: 0.06, up: 0.125 }
type Rounding = keyof typeof tolerance

function rounded(value: number, { name, parts }: Rung, rounding: Rounding): number {
  if (!parts) {
    const isSmallUnit = name === 'g' || name === 'ml'
    const step =
      isSmallUnit && value >= 100
        ? 5
        : isSmallUnit && value >= 10
          ? 1
          : 10 ** (Math.floor(Math.log10(value)) - (isSmallUnit ? 1 : 2))
    return value > 0 ? tidyNumber(Math[rounding === 'up' ? 'ceil' : 'round'](tidyNumber(value / step)) * step) : 0
  }
  const steps = [0, ...parts, 1].map((part) => Math.floor(value) + part).filter((step) => step > 0)
  // What is over by a hair is not worth the next step.
  const fitting = rounding === 'up' ? steps.filter((step) => step >= value * 0.995) : steps
  return fitting.reduce((best, step) => (Math.abs(step - value) < Math.abs(best - value) ? step : best))
}

/** `size` is in grams, millilitres or millimetres. */
function fitted(
  size: Span,
  kind: Measure['kind'],
  system: UnitSystem,
  rounding: Rounding,
): Pick<Amount, 'value' | 'unit'> {
  const choices = ladders[system][kind].flatMap((rung) => {
    const unit = measureNamed(rung.name).size
    if (tidyNumber(size.low / unit) < rung.from) return []
    const value = { low: rounded(size.low / unit, rung, rounding), high: rounded(size.high / unit, rung, rounding) }
    const most = kind === 'mass' && rounding === 'nearest' ? tolerance.nearest / 2 : tolerance[rounding]
    const isClose = Math.abs(value.high * unit - size.high) <= size.high * most
    // Past a dozen spoons, counting them is the larger error.
    return [
      { value, unit: rung.name, fits: isClose || rung.name === 'oz' || (rung.name === 'cup' && value.low > 0.75) },
    ]
  })
  const { value, unit } = choices.find(({ fits }) => fits) ?? (choices.at(-1) as (typeof choices)[number])
  return { value, unit }
}

function sizeOf({ low, high }: Span, unit: number): Span {
  return { low: low * unit, high: high * unit }
}

/** A volume as a weight, given how many grams of the food fill a cup. */
export function weighed(amount: Amount, gramsInCup: number | undefined): Amount {
  const measure = measureOf(amount.unit)
  if (!gramsInCup || typeof amount.value === 'string' || measure?.kind !== 'volume' || measure.metric) return amount
  return { ...amount, value: sizeOf(amount.value, (measure.size / measureNamed('cup').size) * gramsInCup), unit: 'g' }
}

/** The amount as a cook of that system measures it. Spoons belong to both. */
export function inSystem(amount: Amount, system: UnitSystem, gramsInCup?: number): Amount {
  const written = measureOf(amount.unit)
  // No one can say how many millilitres a heaped cup holds.
  if (!written || isSpoon(written) || sizesIn(amount.unit) !== '' || written.metric === (system === 'metric'))
    return amount
  const { value, unit } = system === 'metric' ? weighed(amount, gramsInCup) : amount
  const { size, kind } = measureOf(unit) ?? written
  if (typeof value === 'string' || value.low === 0) return amount
  return { ...amount, ...fitted(sizeOf(value, size), kind, system, 'nearest') }
}

/** Below this many of a unit, an amount that is already round stays in it. */
const usualBelow: Partial<Record<MeasureName, number>> = {
  mg: 1000,
  g: 1000,
  dag: 100,
  hg: 10,
  oz: 32,
  ml: 1000,
  cl: 100,
  dl: 10,
  tsp: 6,
  tbsp: 8,
  floz: 32,
  cup: 16,
}

function isUsual(value: number, { name, metric }: Measure): boolean {
  const near = (each: number): boolean => Math.abs(each - Math.round(each)) < 1e-6
  const isLarge = name === 'kg' || name === 'l'
  const isRound = metric
    ? near(value * (isLarge ? 100 : value < 10 ? 10 : 1))
    : near(value * (value < 1 ? 8 : 4)) || (name === 'cup' && near(value * 3))
  const least = isLarge ? 1 : name === 'cup' || name === 'tbsp' ? 0.25 : 0
  return isRound && value >= least && value < (usualBelow[name] ?? Infinity)
}

/** A sum as one buys it: whole things, and a unit that fits, never rounded down. */
export function toBuy(sum: Amount, system: UnitSystem): Amount {
  const { value, unit } = sum
  if (typeof value === 'string' || value.high === 0) return sum
  const measure = measureOf(unit)
  if (!measure) {
    const whole = (count: number): number => Math.ceil(count - 1e-9) || 1
    return unitWordOf(unit)?.kind === 'portions'
      ? sum
      : { ...sum, value: { low: whole(value.low), high: whole(value.high) } }
  }
  const isNative = isSpoon(measure) || measure.metric === (system === 'metric')
  if (isNative && isUsual(value.low, measure) && isUsual(value.high, measure)) return sum
  const size = sizeOf(value, measure.size)
  const fewSpoons = isSpoon(measure) && size.high < 4 * measureNamed('tbsp').size * 0.96
  const fit = fitted(size, measure.kind, fewSpoons ? 'us' : system, 'up')
  // The recipe's own word for the unit stays.
  return { ...sum, ...fit, unit: fit.unit === measure.name ? unit : fit.unit }
}
