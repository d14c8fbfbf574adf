import { anyLanguage, english } from './languages/vocabulary.ts'
import { readSpokenSpan, type SpanRead } from './numbers.ts'
import { measureOf, unitAt } from './units.ts'

const mostChars = 200

/** A number word of another language may be an English word, so it must count servings. */
function spokenAt(text: string): SpanRead | undefined {
  const other = readSpokenSpan(text, anyLanguage)
  const counts = other && other.low > 1 && !english.words('to').at(text) && anyLanguage.words('servings').at(other.rest)
  return readSpokenSpan(text, english) ?? (counts ? other : undefined)
}

/** How many a text such as `4 people`, `Makes 2 dozen rolls` or `One 10-inch tart, serves 8` is for. */
export function servingsIn(written: string): number | null {
  const text = written.slice(0, mostChars).trim()
  const serving = anyLanguage.words('servings')
  const counts: { value: number; serves: boolean }[] = []
  let end = 0
  for (const { 0: start, index } of text.matchAll(/(?<![\p{N}.,/])\p{N}|(?<![\p{L}\p{N}])\p{L}+/gu)) {
    const spoken = /\p{L}/u.test(start)
    const span = index >= end && (spoken ? spokenAt(text.slice(index)) : readSpokenSpan(text.slice(index), anyLanguage))
    if (!span) continue
    end = text.length - span.rest.length
    const before = text.slice(0, index)
    const unit = unitAt(span.rest.replace(/^-/, ''), anyLanguage)?.text ?? null
    const isSize = measureOf(unit)?.kind === 'length' || /^(?:["”″]|-?in\b|er\b|[x×] ?\d)/.test(span.rest)
    const isArticle = /^an?$/i.test(start) && span.low === 1
    const lead = /(\p{L}+)[ :]*(?:about |up to )?$/u.exec(before)?.[1] ?? ''
    const serves = serving.at(span.rest) !== undefined || (serving.get(lead) !== undefined && !measureOf(unit))
    if (/\d ?[x×] ?$/.test(before)) continue
    // The 2 of `2 x 20 cm cakes` is a count, and the 9 of `9x13 inch` is not.
    const isCount = !isSize || (/^[x×] /.test(span.rest) && span.low < 5)
    if (isCount && !isArticle) counts.push({ value: span.low, serves })
  }
  return (counts.find(({ serves }) => serves) ?? counts[0])?.value || null
}
