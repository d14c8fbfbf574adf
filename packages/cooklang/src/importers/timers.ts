import { readDuration } from '../durations.ts'
import type { Vocabulary } from '../languages/vocabulary.ts'
import { readSpan, type Span } from '../numbers.ts'

/** A length of time in a step. */
export interface TimerInText {
  from: number
  to: number
  /** The number before the first unit, where it is in digits, or else its words. */
  quantity: Span | string
  /** From the first unit on: `hours 10 minutes`. */
  unit: string
}

const mostChars = 60
const starts = /(?<!\p{N}[.,/⁄:]?|\p{sc=Latin})\p{N}|(?<![\p{L}\p{N}'’-])\p{L}+/gu

/** `10/15 minuti` and `2/3 ore` are ranges, where `3/4 hour` is a fraction. */
function withRangeForSlash(text: string, words: Vocabulary): string {
  const [found = '', above = '', below = ''] = /^(\d+)\/(\d+) ?/.exec(text) ?? []
  const unit = found && words.units.at(text.slice(found.length))
  if (!unit || +below <= +above) return text
  const isPlural = unit.value.forms.indexOf(unit.text.replace(/\.$/, '')) > 0
  const isFraction = above === '1' || (unit.value.kind === 'hour' && +below <= 4)
  const isChoice = isPlural && words.languages[0]?.slashForRange && +below === +above + 1
  return isFraction && !isChoice ? text : text.replace('/', '-')
}

/** Days are left out: they are mostly how long something keeps. */
export function timersIn(text: string, languages: Vocabulary[]): TimerInText[] {
  const timers: TimerInText[] = []
  for (const { 0: start, index: from } of text.matchAll(starts)) {
    if (from < (timers.at(-1)?.to ?? 0)) continue
    for (const words of languages) {
      const piece = withRangeForSlash(text.slice(from, from + mostChars).trimEnd(), words)
      const duration = readDuration(piece, words)
      if (!duration) continue
      const length = piece.length - duration.rest.length
      const [number, unit] = [piece.slice(0, duration.unitAt).trim(), piece.slice(duration.unitAt, length)]
      const first = words.units.at(unit)
      // `A second batch` takes no time, and `2 m` are metres.
      const isOther = /\p{L}/u.test(start) ? first?.value.kind === 'second' || unit.length < 3 : /^[msd]$/i.test(unit)
      const span = readSpan(number, words)
      // `3分の1` is a third, and `8分目` four fifths full.
      if (unit === '分' && /^(?:目|立|通り|の\p{N})/u.test(duration.rest)) continue
      if (isOther || /^(?:day|week)$/.test(first?.value.kind ?? '') || duration.seconds === 0) continue
      const quantity = span?.rest === '' ? { low: span.low, high: span.high } : number
      timers.push({ from, to: from + length, quantity, unit })
      break
    }
  }
  return timers
}
