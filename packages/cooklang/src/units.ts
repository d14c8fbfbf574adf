import type { MeasureName, TimeName } from './languages/language.ts'
import type { Found } from './languages/lexicon.ts'
import { anyLanguage, type UnitWord, type Vocabulary } from './languages/vocabulary.ts'

/** A unit that converts to others of its kind. `size` is in grams, millilitres or millimetres. */
export interface Measure {
  name: MeasureName
  kind: 'mass' | 'volume' | 'length'
  size: number
  metric: boolean
}

const teaspoon = 4.92892159375
const ounce = 28.349523125

/** Cups, spoons and pints are American. */
const measures: Record<MeasureName, Omit<Measure, 'name'>> = {
  mg: { kind: 'mass', size: 0.001, metric: true },
  g: { kind: 'mass', size: 1, metric: true },
  dag: { kind: 'mass', size: 10, metric: true },
  hg: { kind: 'mass', size: 100, metric: true },
  kg: { kind: 'mass', size: 1000, metric: true },
  oz: { kind: 'mass', size: ounce, metric: false },
  lb: { kind: 'mass', size: 16 * ounce, metric: false },
  ml: { kind: 'volume', size: 1, metric: true },
  cl: { kind: 'volume', size: 10, metric: true },
  dl: { kind: 'volume', size: 100, metric: true },
  l: { kind: 'volume', size: 1000, metric: true },
  tsp: { kind: 'volume', size: teaspoon, metric: false },
  tbsp: { kind: 'volume', size: 3 * teaspoon, metric: false },
  floz: { kind: 'volume', size: 6 * teaspoon, metric: false },
  cup: { kind: 'volume', size: 48 * teaspoon, metric: false },
  pint: { kind: 'volume', size: 96 * teaspoon, metric: false },
  quart: { kind: 'volume', size: 192 * teaspoon, metric: false },
  gallon: { kind: 'volume', size: 768 * teaspoon, metric: false },
  mm: { kind: 'length', size: 1, metric: true },
  cm: { kind: 'length', size: 10, metric: true },
  inch: { kind: 'length', size: 25.4, metric: false },
}

const seconds: Record<TimeName, number> = { second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800 }
/** Chinese has no list of its own. */
const otherTimes: Record<string, TimeName> = { 分钟: 'minute', 分鐘: 'minute', 小时: 'hour', 小時: 'hour', 天: 'day' }

const mostUnitChars = 60

export function measureNamed(name: MeasureName): Measure {
  return { name, ...measures[name] }
}

function isTime({ kind }: UnitWord): boolean {
  return kind in seconds
}

/** Parts the sizes from a unit: `large cloves` are cloves, and `large` alone is no unit. */
export function withoutSizes(unit: string): string {
  let rest = unit.trim()
  while (rest !== '' && rest.length <= mostUnitChars && !anyLanguage.unit(rest)) {
    const size = anyLanguage.words('sizes').at(rest)
    if (!size) break
    rest = size.rest
  }
  return rest
}

export function sizesIn(unit: string | null): string {
  return (unit ?? '')
    .replace(withoutSizes(unit ?? ''), '')
    .trim()
    .toLowerCase()
}

export function unitWordOf(unit: string | null): UnitWord | undefined {
  // The only unit that differs by case: `t` is a teaspoon.
  return unit ? anyLanguage.unit(/^T\.?$/.test(unit) ? 'tbsp' : withoutSizes(unit)) : undefined
}

/** Equal for spellings of one unit: `Cloves` and `clove`, `tsp.` and `teaspoons`. */
export function unitKey(unit: string): string {
  const word = unitWordOf(unit)
  if (word?.kind === 'pieces') return ''
  if (word) return word.kind === 'counts' || word.kind === 'portions' ? (word.forms[0] ?? '').toLowerCase() : word.kind
  return withoutSizes(unit)
    .toLowerCase()
    .replace(/[.\s]/g, '')
    .replace('×', 'x')
    .replace(/(?<=..)s$/, '')
}

export function measureOf(unit: string | null): Measure | undefined {
  const kind = unitWordOf(unit)?.kind
  return kind && kind in measures ? measureNamed(kind as MeasureName) : undefined
}

export function isSpoon(measure: Measure | undefined): boolean {
  return measure?.name === 'tsp' || measure?.name === 'tbsp'
}

export function isKitchenUnit(unit: string): boolean {
  const word = unitWordOf(unit)
  return word !== undefined && !isTime(word)
}

/** The unit of food that a text starts with. */
export function unitAt(text: string, words: Vocabulary): Found<UnitWord> | undefined {
  const found = words.units.at(text)
  return found && !isTime(found.value) ? found : undefined
}

const pluralRules = new Map<string, Intl.PluralRules>()

/** `cup` or `cups`, to suit the number. Abbreviations stay as they were written. */
export function inflectUnit(unit: string, value: number): string {
  const bare = withoutSizes(unit)
  const { forms = [], language } = unitWordOf(bare) ?? {}
  // Outside English a size would have to agree with its noun.
  if (!language || !forms.includes(bare) || (bare !== unit && language !== 'en')) return unit
  const sizes = unit.slice(0, unit.length - bare.length)
  if (forms.length <= 2) return sizes + (forms[value > 1 ? 1 : 0] ?? bare)
  const rules = pluralRules.get(language) ?? new Intl.PluralRules(language)
  pluralRules.set(language, rules)
  const category = Number.isInteger(value) ? rules.select(value) : 'fraction'
  return forms[['one', 'few', 'many', 'fraction'].indexOf(category === 'other' ? 'many' : category)] ?? unit
}

/** How many seconds one of this unit lasts, if it is a unit of time. */
export function secondsIn(unit: string): number | undefined {
  const kind = anyLanguage.unit(unit)?.kind ?? otherTimes[unit]
  return kind && secondsOfKind(kind)
}

export function secondsOfKind(kind: UnitWord['kind']): number | undefined {
  return Object.hasOwn(seconds, kind) ? seconds[kind as TimeName] : undefined
}
