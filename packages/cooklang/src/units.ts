/** A unit that converts to others of its kind. `size` is in grams or millilitres; cups and spoons are American. */
export interface Measure {
  kind: 'mass' | 'volume'
  size: number
  metric: boolean
}

const teaspoon = 4.92892159375
const ounce = 28.349523125

const measureTable: [Measure['kind'], number, 'metric' | 'customary', string][] = [
  ['mass', 0.001, 'metric', 'mg,milligram'],
  ['mass', 1, 'metric', 'g,gr,gram,gramm,gramme,г,гр'],
  ['mass', 1000, 'metric', 'kg,kilo,kilogram,kilogramm,kilogramme,кг'],
  ['mass', ounce, 'customary', 'oz,ounce'],
  ['mass', 16 * ounce, 'customary', 'lb,pound'],
  ['volume', 1, 'metric', 'ml,millilitre,milliliter,мл'],
  ['volume', 10, 'metric', 'cl,centilitre,centiliter'],
  ['volume', 100, 'metric', 'dl,decilitre,deciliter'],
  ['volume', 1000, 'metric', 'l,litre,liter,л'],
  ['volume', teaspoon, 'customary', 'tsp,teaspoon,tl'],
  ['volume', 3 * teaspoon, 'customary', 'tbsp,tbs,tbl,tablespoon,el'],
  ['volume', 6 * teaspoon, 'customary', 'fl oz,floz,fluid ounce'],
  ['volume', 48 * teaspoon, 'customary', 'c,cup'],
  ['volume', 96 * teaspoon, 'customary', 'pt,pint'],
  ['volume', 192 * teaspoon, 'customary', 'qt,quart'],
  ['volume', 768 * teaspoon, 'customary', 'gal,gallon'],
]

const measures = new Map(
  measureTable.flatMap(([kind, size, system, names]) =>
    names.split(',').map((name): [string, Measure] => [name, { kind, size, metric: system === 'metric' }]),
  ),
)

/** Units that count things, and so convert to nothing. */
const counts = `bag ball bottle box bunch can clove cube dash drop handful head jar knob pack package packet piece pinch
  serving sheet slice sprig stalk stick tin`.split(/\s+/)

const plurals = new Map(
  [...counts, ...'cup teaspoon tablespoon ounce pound pint quart gallon gram kilogram litre liter'.split(' ')].map(
    (word) => [word, /(ch|sh|x)$/.test(word) ? `${word}es` : `${word}s`],
  ),
)
const singulars = new Map([...plurals].map(([one, many]) => [many, one]))

/** Equal for spellings of one word: `Cloves` and `clove`, `tsp.` and `tsp`. */
export function unitKey(unit: string): string {
  // The only units that differ by case.
  if (unit === 'T') return 'tbsp'
  if (unit === 't') return 'tsp'
  const word = unit.toLowerCase().replaceAll('.', '').trim()
  return singulars.get(word) ?? word.replace(/(?<=..)s$/, '').replace(/^tb$/, 'tbs')
}

export function measureOf(unit: string | null): Measure | undefined {
  return unit === null ? undefined : measures.get(unitKey(unit))
}

export function isKitchenUnit(word: string): boolean {
  return measureOf(word) !== undefined || counts.includes(unitKey(word))
}

/** `cup` or `cups`, to suit the number. Abbreviations and other languages stay as they were written. */
export function inflectUnit(unit: string, value: number): string {
  return (value > 1 ? plurals.get(unit) : singulars.get(unit)) ?? unit
}

const durations: [RegExp, number][] = [
  [/^(s|secs?|sek|se[ckg][ou]nd\p{L}*|сек\p{L}*|秒)$/u, 1],
  [/^(m|mn|mins?|minu+t\p{L}*|мин\p{L}*|分钟?|分鐘)$/u, 60],
  [/^(h|hrs?|hours?|std|stunden?|heures?|horas?|or[ae]|uur|uren|timm(e|ar)|timer?|ч|час\p{L}*|時間|小[时時])$/u, 3600],
  [/^(d|days?|tag(en?)?|jours?|d[ií]as?|giorn[oi]|dag(en|ar)?|день|дня|дней|日|天)$/u, 86_400],
  [/^(weeks?|wochen?|semaines?|semanas?|settiman[ae])$/u, 604_800],
]

/** How many seconds one of this unit lasts, if it is a unit of time. */
export function secondsIn(unit: string): number | undefined {
  const word = unit.toLowerCase().replace(/\.$/, '')
  return durations.find(([spellings]) => spellings.test(word))?.[1]
}
