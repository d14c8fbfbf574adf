import { type Amount, multiplyAmount, printAmount } from './amounts.ts'
import { anyLanguage, type Vocabulary, vocabularies } from './languages/vocabulary.ts'
import { numberInWords } from './number-words.ts'
import { readFraction, readSpan, readSpokenSpan, type Span, type SpanRead, withoutRangeLead } from './numbers.ts'
import { tidyNumber } from './print-number.ts'
import { type Measure, measureOf, unitAt, withoutSizes } from './units.ts'

export interface WrittenAmount {
  amount: Amount
  /** The same amount in other units, or a little more: the `240 ml` of `1 cup (240 ml)`. It belongs in the note. */
  aside?: string
}

/** A number and a unit that converts, at the start of a text. */
export interface Measured extends SpanRead {
  unit: string
  measure: Measure
}

export function readMeasured(text: string, words: Vocabulary): Measured | undefined {
  const span = readSpan(text, words)
  const unit = span && unitAt(span.rest.replace(/^- ?/, ''), words)
  const measure = unit && measureOf(unit.text)
  return measure && { ...span, unit: unit.text.replace(/^([^.]+)\.$/, '$1'), measure, rest: unit.rest }
}

/** Takes in the second part of `1 lb 9 oz` or `1 cup plus 2 tbsp`, where the sum is one that a cook can measure. */
export function withSecondPart(first: Measured, words: Vocabulary): Measured {
  const minus = words.words('minus').at(first.rest)
  const after =
    (minus ?? words.words('and').at(first.rest))?.rest ??
    first.rest.replace(first.measure.name === 'lb' ? /^[+,] ?/ : /^\+ ?/, '')
  const second = readMeasured(after, words)
  if (second?.measure.kind !== first.measure.kind || first.low !== first.high || second.low !== second.high)
    return first
  const [large, small] = [first.measure.size, second.measure.size]
  const joined = !/^[\p{N},]/u.test(first.rest)
  // With no word between them, `200 g 7 oz` is one amount twice.
  if (!joined && (first.measure.metric !== second.measure.metric || second.low * small >= large)) return first
  // In `2 lb, 4 oz for later` the second is a part of the first.
  if (first.rest.startsWith(',') && words.words('remarks').at(second.rest)) return first
  const added = minus ? -second.low : second.low
  const inFirst = tidyNumber(first.low + (added * small) / large)
  const inSecond = Number(((first.low * large) / small + added).toPrecision(12))
  if (inFirst <= 0) return first
  if (Math.abs(inFirst * 8 - Math.round(inFirst * 8)) < 1e-9)
    return { ...first, low: inFirst, high: inFirst, rest: second.rest }
  const measurable =
    Number.isInteger(inSecond * 4) && (inSecond <= 24 || second.measure.kind === 'mass' || second.measure.metric)
  return measurable ? { ...second, low: inSecond, high: inSecond } : first
}

/**
 * The part of a unit that follows it: `2 tazas y media`, `a cup and a half`, `1 litre 1/2`, `1 kg 500`.
 * Not the half of `1 cup and half an onion`.
 */
export function partAfterUnit(
  text: string,
  measure: Measure | undefined,
  words: Vocabulary,
): { value: number; rest: string } | undefined {
  const bare = measure?.metric && measure.size === 1000 && /^(?:[13]\/[24]|[½¼¾]|\d\d0)(?= |$)/.test(text)
  const number = bare ? readSpan(text, words) : undefined
  if (number && (number.rest === '' || words.words('of').at(number.rest)))
    return { value: number.low < 1 ? number.low : number.low / 1000, rest: number.rest }
  const fraction = (text.startsWith('半') || words.words('and').at(text)) && readFraction(text, words)
  if (!fraction || (unitAt(fraction.rest, words) && /\p{N}/u.test(text.slice(0, -fraction.rest.length))))
    return undefined
  const isPart = fraction.rest === '' || /^(?:半|(?:e|y|et) \p{L}|and a half )/u.test(text)
  return isPart || words.words('of').at(fraction.rest) ? fraction : undefined
}

/** `2-15 oz cans` are two cans, where `14-15 oz can` is one. */
export function isCountAndSize({ low, high, rest }: SpanRead, words: Vocabulary): boolean {
  const unit = unitAt(rest.replace(/^-/, ''), words)
  const isPack = unit && measureOf(unit.text) && unitAt(unit.rest, words)?.value.kind === 'counts'
  return Number.isInteger(low) && low <= 6 && high >= 2.5 * low && !!isPack
}

/** `two` and `half a cup`. Only a unit may follow, or `to taste` would be a Danish 2. */
function inWords(text: string): SpanRead | undefined {
  if (!numberInWords(text, anyLanguage) || anyLanguage.words('some').at(text)) return undefined
  for (const words of vocabularies.values()) {
    const span = readSpokenSpan(text, words)
    if (!span) continue
    const rest = withoutSizes(words.words('of').at(span.rest)?.rest ?? span.rest)
    const unit = unitAt(rest, words)
    // `A pinch` is no amount to scale, and `a cup` is.
    const isArticle = span.low === 1 && span.high === 1 && !/^one\b/i.test(text)
    const isVague = unit?.value.kind === 'portions' && !words.words('vessels').at(rest)
    if ((rest === '' || unit) && !(isArticle && isVague))
      return { ...span, rest: words.words('of').at(span.rest)?.rest ?? span.rest }
  }
  return undefined
}

/** Makes sense of what stands between an ingredient's braces, where the parser knows only plain numbers. */
export function readAmount(value: Span | string, unit: string | null, fixed: boolean): WrittenAmount {
  const asWritten = { amount: { value, unit, fixed } }
  const plainUnit = !/\p{N}/u.test(unit ?? '') && !isRate(unit ?? '') && !withPartAfter(unit ?? '')
  if (typeof value !== 'string' && plainUnit && value.low === value.high) return asWritten
  const unread = { amount: { value: printAmount(asWritten.amount), unit: null, fixed } }
  if (typeof value !== 'string') return withUnit(value, unit ?? '', fixed) ?? (plainUnit ? asWritten : unread)

  const given = anyLanguage.words('about').at(value)?.rest ?? value.replace(/^[~≈] ?/, '')
  const bare = respelt(withoutRangeLead(given, anyLanguage), unit)
  const spoken = readSpan(bare) ? undefined : inWords([bare, unit].join(' ').trim())
  const span = spoken ?? readSpan(bare)
  if (!span) return asWritten
  // Older Cooklang marks what scales with a star.
  const joined = spoken ? span.rest : [span.rest.replace(/^\*(?! ?\d) ?/, ''), unit].join(' ').trim()
  const rest = span.high < 1 ? joined.replace(/^(?:of )?an? /, '') : joined
  const read = withUnit({ low: span.low, high: span.high }, rest, fixed)
  const prefix = value.slice(0, value.length - given.length)
  // The specification keeps `7 k` as text, and one letter that is no unit could mean anything.
  if (!read || (unit === null && /^[a-z]$/i.test(rest) && !anyLanguage.unit(rest))) return asWritten
  return prefix ? { ...read, amount: { ...read.amount, prefix } } : read
}

/** Wide digits, the spoon before the number in `大さじ2`, `1 000 g`, and the decimal comma of `1,500 kg`. */
function respelt(value: string, unit: string | null): string {
  return value
    .replace(/[．／０-９]/g, (wide) => wide.normalize('NFKC'))
    .replace(/^([大小]さじ|カップ) ?(\p{N}[\p{N}と分の・./ 〜~-]*)$/u, '$2 $1')
    .replace(/^([1-9]\d?)\s(\d{3})(?!\d) ?(.*)/, (found, whole, digits, rest) => {
      const measure = measureOf([rest, unit].join(' ').trim())
      return digits === '000' || (measure?.metric && measure.size === 1) ? `${whole}${digits} ${rest}`.trim() : found
    })
    .replace(/^([1-9]),(\d{3})(?![\d,.]) ?(.*)/, (found, whole, digits, rest) => {
      const measure = measureOf(rest || unit)
      return measure?.metric && measure.size >= 1000 ? `${whole}.${digits} ${rest}`.trim() : found
    })
}

/** `1 tsp per litre` stays the same however much is made. */
function isRate(unit: string): boolean {
  return unit.split(' ').some((word, at, all) => at < all.length - 1 && anyLanguage.words('per').get(word))
}

/** A unit with a part of itself after it, and no more. */
function withPartAfter(unit: string): { unit: string; part: number } | undefined {
  const word = /[ 半]/.test(unit) ? unitAt(unit, anyLanguage) : undefined
  const part = word && partAfterUnit(word.rest, measureOf(word.text), anyLanguage)
  return word && part?.rest === '' ? { unit: word.text, part: part.value } : undefined
}

/** Undefined where multiplying the number would make the whole untrue. */
function withUnit(value: Span, unit: string, fixed: boolean): WrittenAmount | undefined {
  const whole = { amount: { value, unit: unit || null, fixed } }
  if (unit === '') return whole
  if (isRate(unit) || !/^[\p{L}\p{N}(×]/u.test(unit)) return undefined
  const more = withPartAfter(unit)
  if (more) return withUnit({ low: value.low + more.part, high: value.high + more.part }, more.unit, fixed)
  if (unit.includes(' ') && isCountAndSize({ ...value, rest: unit }, anyLanguage))
    return { amount: { value: { low: value.low, high: value.low }, unit: `x${value.high} ${unit}`, fixed } }
  if (!/\p{N}/u.test(unit)) return whole
  const word = unitAt(unit, anyLanguage)
  const measure = word && measureOf(word.text)
  if (!measure) return isPackSize(unit) ? whole : undefined
  const { low, high, rest, ...sum } = withSecondPart(
    { ...value, unit: word.text, measure, rest: word.rest },
    anyLanguage,
  )
  const amount = { value: { low, high }, unit: sum.unit, fixed }
  const aside = rest.replace(/^\/ ?|^\((.*)\)$/, '$1')
  return rest === '' || measuredAside(aside) ? { amount, aside } : undefined
}

/** `x400 g tins`, `(15 oz) cans` and `cans (400 g)` give the size of each, so the count alone scales. */
function isPackSize(unit: string): boolean {
  const before = unit.slice(0, unit.search(/\p{N}/u)).trim()
  const size = readMeasured(unit.slice(unit.search(/\p{N}/u)), anyLanguage)
  const counted = before.replace(/(?:^| )(?:[x×à]|of)$| ?\($/, '').trim()
  const isEach =
    /^[x×]?$/.test(before) || anyLanguage.unit(counted || (size?.rest.replace(/^\) ?/, '') ?? ''))?.kind === 'counts'
  return size !== undefined && isEach && !/\p{N}/u.test(size.rest)
}

function measuredAside(text: string): { lead: string; measured: Measured } | undefined {
  const start = text.search(/\p{N}/u)
  const lead = text.slice(0, Math.max(0, start))
  const joins = (['about', 'and', 'or', 'minus'] as const).some((list) => anyLanguage.words(list).get(lead))
  const first = start >= 0 && (joins || /^[ +~≈]*$/.test(lead)) && readMeasured(text.slice(start), anyLanguage)
  const measured = first && withSecondPart(first, anyLanguage)
  return measured && measured.measure.kind !== 'length' ? { lead, measured } : undefined
}

/** Scales the parts of a note that say the amount again, or add to it: `240 ml`, `plus 2 tbsp for the tin`. */
export function scaleNote(note: string, amount: Amount, factor: number): string {
  if (factor === 1) return note
  return note.replace(/(?:[^,;/]|(?<=\d)[,/](?=\d))+/g, (part) => {
    const aside = measuredAside(part)
    if (!aside) return part
    const { low, high, unit, rest } = aside.measured
    // Beside a count, a measure is the size of each, unless it says otherwise.
    if (!measureOf(amount.unit) && !anyLanguage.words('inAll').get(rest)) return part
    const isSize = unitAt(rest, anyLanguage) || isRate(`${rest} `) || /\p{N}/u.test(rest)
    const scaled = printAmount(multiplyAmount({ value: { low, high }, unit, fixed: false }, factor))
    return isSize ? part : `${aside.lead}${scaled} ${rest}`.trimEnd()
  })
}
