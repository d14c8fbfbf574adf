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
const starts = /(?<!\p{N}[.,/⁄]?|\p{sc=Latin})\p{N}|(?<![\p{L}\p{N}'’-])\p{L}+/gu

/** Days are left out: they are mostly how long something keeps. */
export function timersIn(text: string, languages: Vocabulary[]): TimerInText[] {
  const timers: TimerInText[] = []
  for (const { 0: start, index: from } of text.matchAll(starts)) {
    if (from < (timers.at(-1)?.to ?? 0)) continue
    const piece = text.slice(from, from + mostChars).trimEnd()
    for (const words of languages) {
      const duration = readDuration(piece, words)
      if (!duration) continue
      const length = piece.length - duration.rest.length
      const [number, unit] = [piece.slice(0, duration.unitAt).trim(), piece.slice(duration.unitAt, length)]
      const first = words.units.at(unit)
      // `A second batch` takes no time, and `2 m` are metres.
      const isOther = /\p{L}/u.test(start) ? first?.value.kind === 'second' || unit.length < 3 : /^[msd]$/i.test(unit)
      const span = readSpan(number, words)
      if (isOther || /^(?:day|week)$/.test(first?.value.kind ?? '') || duration.seconds === 0) continue
      const quantity = span?.rest === '' ? { low: span.low, high: span.high } : number
      timers.push({ from, to: from + length, quantity, unit })
      break
    }
  }
  return timers
}
