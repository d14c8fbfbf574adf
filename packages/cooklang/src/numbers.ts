import { anyLanguage, type Vocabulary } from './languages/vocabulary.ts'
import { inParts, type NumberRead, numberInWords } from './number-words.ts'

/** A number, or a range such as `2-3`. For a single number `low` and `high` are equal. */
export interface Span {
  low: number
  high: number
}

const glyphs = '½⅓⅔¼¾⅛⅜⅝⅞⅙⅚⅕⅖⅗⅘⅐⅑⅒'
const glyphValue = (glyph: string): number => quotient(glyph.normalize('NFKD'))

const whole = '(?:0|[1-9]\\d{0,14})'
const fraction = `(?:[${glyphs}]|${whole} ?[/⁄] ?[1-9]\\d{0,5})`
const thousands = '[1-9]\\d{0,2}(?:,\\d{3}){1,4}(?!\\d)'
const number = `(?:${fraction}|${whole}(?: ?[${glyphs}]| (?=\\d\\d? ?[/⁄])${fraction})|${thousands}|${whole}?[.,]\\d{1,15}|${whole})`
const leadingNumber = new RegExp(`^${number}(?![\\d⁄]|/\\d|[.,]\\d)`)

function quotient(text: string): number {
  const [above, below] = text.split(/[/⁄]/)
  return Number(above) / Number(below)
}

function valueOfNumber(text: string): number {
  const last = text.slice(-1)
  if (glyphs.includes(last)) return Number(text.slice(0, -1)) + glyphValue(last)
  const mixed = /^(?:(\d+) )?(\d+ ?[/⁄] ?\d+)$/.exec(text)
  if (mixed) return Number(mixed[1] ?? 0) + quotient(mixed[2] ?? '')
  return Number(text.replaceAll(',', new RegExp(`^${thousands}$`).test(text) ? '' : '.'))
}

/** A span at the start of a text, and what follows it. */
export type SpanRead = Span & { rest: string }
type NumberReader = (text: string) => NumberRead | undefined

/** Other ways to write a number at the start of a text, and the usual way for each. */
const spellings: [RegExp, (found: string, ...parts: string[]) => string][] = [
  [/^(\d*) ?([⁰¹²³⁴-⁹]+[/⁄∕][₀-₉]+)/, (_, whole, small) => `${whole} ${small.normalize('NFKC')}`.trim()],
  [/^[\d ]{1,6}∕/, (found) => found.replace('∕', '/')],
  [/^(\d+)分の(\d+)/, (_, below, above) => `${above}/${below}`],
  // American recipes write one and a half as `1-1/2`, also at either end of a range.
  [
    /^([1-9]\d?)[-‐‑_・](?=1\/[2348](?!\d)|2\/3(?!\d)|3\/[48](?!\d)|[57]\/8(?!\d)|[½⅓⅔¼¾⅛⅜⅝⅞])/,
    (_, whole) => `${whole} `,
  ],
  [/^((?:\d+ )?\d\/\d{1,2})(?:rd|th)s?\b/, (_, number) => number],
  // The Spanish decimal mark, and the Swiss one for thousands.
  [/^(\d{1,2})['’´](?=(?:\d|[27]5)(?: ?\p{L}|$))/u, (_, whole) => `${whole}.`],
  [/^([1-9]\d?)['’](?=\d{3}(?!\d))/, (_, whole) => whole],
]

function inDigits(written: string): NumberRead | undefined {
  if (!/^[\p{N}.,]/u.test(written)) return undefined
  const text = spellings.reduce((spelt, [pattern, usual]) => spelt.replace(pattern, usual), written)
  const [found] = leadingNumber.exec(text) ?? []
  return found ? { value: valueOfNumber(found), rest: text.slice(found.length).trimStart() } : undefined
}

/** The `and 1/2` of `2 and 1/2`, also in words. */
export function readFraction(text: string, words: Vocabulary): NumberRead | undefined {
  const rest = words.words('and').at(text)?.rest ?? text.replace(/^[&+] ?/, '')
  const fraction = numberInWords(rest, words) ?? (rest === text || /^0?[.,]/.test(rest) ? undefined : inDigits(rest))
  return fraction && fraction.value < 1 ? fraction : undefined
}

function spanBy(read: NumberReader, text: string, words: Vocabulary): SpanRead | undefined {
  const mixed: NumberReader = (part) => {
    const whole = read(part)
    const fraction = whole?.rest && Number.isInteger(whole.value) && readFraction(whole.rest, words)
    // The `half` of `2 half chickens` is no part of the number, and the `buçuk` of `2 buçuk` is.
    const joined = fraction && (!numberInWords(whole.rest, words) || words.words('halfAfter').at(whole.rest))
    return joined ? { value: whole.value + fraction.value, rest: fraction.rest } : whole
  }
  const low = mixed(text)
  if (!low) return undefined
  const single = { low: low.value, high: low.value, rest: low.rest.trimEnd() }
  if (low.rest === '') return single
  const dash = /^(?:[-‐‑–—−~〜]|-to-) ?(?=[\p{N}.])/u.exec(low.rest)?.[0]
  const after = dash
    ? low.rest.slice(dash.length)
    : (words.words('to').at(low.rest) ?? words.words('or').at(low.rest))?.rest
  const high = after ? mixed(after) : undefined
  if (!high) {
    const next = words.languages[0]?.pairForRange ? read(low.rest) : undefined
    return next?.value === low.value + 1 ? { low: low.value, high: next.value, rest: next.rest.trimEnd() } : single
  }
  const span = dash ? spanOf(low.value, high.value) : { low: low.value, high: high.value }
  return span.low <= span.high ? { ...span, rest: high.rest.trimEnd() } : single
}

/** Reads `2`, `0,25`, `1 1/2`, `1½`, `2 and 1/2`, `2-3` or `5 or 6` from the start of a text. */
export function readSpan(text: string, words: Vocabulary = anyLanguage): SpanRead | undefined {
  return spanBy(inDigits, text, words)
}

/** As `readSpan`, and also `two`, `a`, `half a` and `two dozen`. */
export function readSpokenSpan(text: string, words: Vocabulary): SpanRead | undefined {
  const read: NumberReader = (part) => {
    const digits = inDigits(part)
    return digits ? (inParts(digits, words, false) ?? digits) : numberInWords(part, words)
  }
  const span = spanBy(read, text, words)
  const dozen = span && words.words('dozen').at(span.rest)
  return dozen ? { low: span.low * 12, high: span.high * 12, rest: dozen.rest } : span
}

/** `between 2 and 3` and `de 2 a 3` as `2-3`. Any other text stays as it is. */
export function withoutRangeLead(text: string, words: Vocabulary): string {
  const rest = words.words('between').at(text)?.rest ?? ''
  const low = inDigits(rest)
  const upper = low && (words.words('to').at(low.rest) ?? words.words('and').at(low.rest))?.rest
  if (!upper || (inDigits(upper)?.value ?? 0) <= low.value) return text
  return `${rest.slice(0, -low.rest.length).trim()}-${upper}`
}

/** `150/180` is a choice between two amounts: no one measures in 180ths. */
export function spanOfFraction(above: number, below: number): Span {
  const range = above >= 10 && below > above && below !== 16 && below !== 32 && below <= 2 * above
  return range ? { low: above, high: below } : { low: above / below, high: above / below }
}

/** American recipes write one and a half as `1-1/2`, which no one means as a range. */
export function spanOf(low: number, high: number): Span {
  return Number.isInteger(low) && low >= 1 && high < 1 ? { low: low + high, high: low + high } : { low, high }
}
