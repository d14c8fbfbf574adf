/** A number, or a range such as `2-3`. For a single number `low` and `high` are equal. */
export interface Span {
  low: number
  high: number
}

const glyphs = '½⅓⅔¼¾⅛⅜⅝⅞⅙⅚⅕⅖⅗⅘⅐⅑⅒'
const glyphValue = (glyph: string): number => quotient(glyph.normalize('NFKD'))
/** The fractions that cups and spoons come in. */
const spoonFractions = [...'½⅓⅔¼¾⅛⅜⅝⅞⅙⅚'].map((glyph) => ({ glyph, value: glyphValue(glyph) }))

const whole = '(?:0|[1-9]\\d{0,14})'
const fraction = `(?:[${glyphs}]|${whole} ?[/⁄] ?[1-9]\\d{0,5})`
const thousands = '[1-9]\\d{0,2}(?:,\\d{3}){1,4}(?!\\d)'
const number = `(?:${fraction}|${whole}(?: ?[${glyphs}]| ${fraction})|${thousands}|${whole}?[.,]\\d{1,15}|${whole})`
const leadingSpan = new RegExp(`^(${number})(?: ?(?:[-–—]|to) ?(${number}))?(?![\\d/⁄])`)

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

/** Reads `2`, `0,25`, `1 1/2`, `1½` or `2-3` from the start of a text, and gives what follows as `rest`. */
export function readSpan(text: string): (Span & { rest: string }) | undefined {
  const match = leadingSpan.exec(text)
  if (!match?.[1]) return undefined
  const low = valueOfNumber(match[1])
  const high = match[2] ? valueOfNumber(match[2]) : low
  return { ...spanOf(low, high), rest: text.slice(match[0].length).trim() }
}

/** American recipes write one and a half as `1-1/2`, which no one means as a range. */
export function spanOf(low: number, high: number): Span {
  return Number.isInteger(low) && low >= 1 && high < 1 ? { low: low + high, high: low + high } : { low, high }
}

/** Without the noise of binary arithmetic: 0.1 × 3 is 0.3. */
export function tidyNumber(value: number): number {
  return Number(value.toPrecision(15))
}

const withDigits = (digits: number): Intl.NumberFormat =>
  new Intl.NumberFormat('en', { maximumSignificantDigits: digits, useGrouping: false })
const [twoDigits, threeDigits] = [withDigits(2), withDigits(3)]

/** A number as a cook writes it: `1⅓` for cups and eggs, `133` or `1.25` for metric units. Only zero gives `0`. */
export function printNumber(value: number, metric: boolean): string {
  const exact = tidyNumber(value)
  if (Number.isInteger(exact)) return String(exact)
  const short = exact >= 0.001 && tidyNumber(exact * 1000) % 1 === 0
  if (metric && short && (exact < 10 || tidyNumber(exact * 10) % 1 === 0)) return String(exact)
  if (exact >= 100) return String(Math.round(exact))
  if (metric && exact >= 10) return threeDigits.format(exact)
  const units = Math.floor(exact)
  const tolerance = metric ? 1e-9 : Math.min(0.02, exact * 0.02)
  const near = spoonFractions.find((each) => Math.abs(units + each.value - exact) <= tolerance)
  if (near) return `${units || ''}${near.glyph}`
  const parts = tidyNumber(1 / exact)
  if (!metric && [12, 16, 24, 32].includes(parts)) return `1/${parts}`
  return (exact < 1 ? twoDigits : threeDigits).format(exact)
}
