// Apart from reading numbers, so that a page that only shows them does not load every language's words.

/** The fractions that cups and spoons come in. */
const spoonFractions = [...'½⅓⅔¼¾⅛⅜⅝⅞⅙⅚'].map((glyph) => {
  const [above, below] = glyph.normalize('NFKD').split('⁄')
  return { glyph, value: Number(above) / Number(below) }
})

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
