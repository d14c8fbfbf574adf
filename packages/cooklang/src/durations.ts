import type { Amount } from './amounts.ts'
import { anyLanguage, english, type Vocabulary, vocabularies } from './languages/vocabulary.ts'
import { readFraction, readSpokenSpan, type SpanRead } from './numbers.ts'
import { secondsIn, secondsOfKind } from './units.ts'

export interface Duration {
  /** A range counts to its lower end, when the cook should first look. */
  seconds: number
  /** Where the first unit starts, and the text after the whole. */
  unitAt: number
  rest: string
}

function timeAt(text: string, words: Vocabulary): { size: number; rest: string; isShort: boolean } | undefined {
  const found = words.units.at(text)
  const size = found && secondsOfKind(found.value.kind)
  if (!size) return undefined
  // A full stop may belong to an abbreviation, and ends the sentence after a whole word.
  return { size, rest: text.slice(found.text.replace(/\.$/, '').length), isShort: found.value.forms.length === 1 }
}

function namesFood(text: string, words: Vocabulary): boolean {
  return [words.words('the'), words.words('of'), words.units].some((lexicon) => lexicon.at(text))
}

/** The number before a unit of time, with the small words of `3/4 of an hour` and `20 and 25 minutes`. */
function countAt(text: string, words: Vocabulary): SpanRead | undefined {
  const span = readSpokenSpan(text, words)
  if (!span || timeAt(span.rest, words)) return span
  if (span.high < 1) {
    const rest = words.words('of').at(span.rest)?.rest ?? span.rest
    return { ...span, rest: words.words('one').at(rest)?.rest ?? rest }
  }
  const upper = readSpokenSpan(words.words('and').at(span.rest)?.rest ?? '', words)
  return upper && upper.low > span.high && upper.high <= 2 * span.low ? { ...upper, low: span.low } : span
}

/** The 30 of `1 hour 30.` counts minutes, since nothing else follows that it could count. */
function endsAfter(number: string, text: string, words: Vocabulary): boolean {
  const after = text.slice(number.length + 1).trimStart()
  return text.startsWith(` ${number}`) && (/^(?:$|[.,;)])/.test(after) || words.words('to').at(after) !== undefined)
}

function readParts(text: string, words: Vocabulary): Duration | undefined {
  const span = countAt(text.trimEnd(), words)
  const first = span && timeAt(span.rest, words)
  if (!first) return undefined
  let { size, rest, isShort } = first
  let seconds = span.low * size
  for (;;) {
    const next = rest.replace(isShort ? /^\.?,? ?/ : /^,? ?/, '')
    const part = readSpokenSpan(words.words('and').at(next)?.rest ?? next, words)
    const unit = part && timeAt(part.rest, words)
    const fraction = /^(?: \D|半)/.test(rest) && readFraction(next, words)
    const bare = (size === 3600 || size === 60) && /^[0-5]\d(?![\p{N}°]|[.,/]\d)/u.exec(next)?.[0]
    if (part && unit && unit.size < size && part.low * unit.size < size && !/^\. \p{Lu}/u.test(rest)) {
      seconds += part.low * unit.size
      ;({ size, rest, isShort } = unit)
      continue
    }
    // `An hour and a half`, but not `an hour and half the stock`.
    if (fraction && !unit && !namesFood(fraction.rest, words)) {
      seconds += fraction.value * size
      rest = next.slice(next.slice(0, next.length - fraction.rest.length).trimEnd().length)
    } else if (bare && !unit && (rest.startsWith(bare) || /^h /i.test(span.rest) || endsAfter(bare, rest, words))) {
      seconds += (Number(bare) * size) / 60
      rest = next.slice(bare.length)
    }
    return { seconds: Math.round(seconds), unitAt: text.trimEnd().length - span.rest.length, rest }
  }
}

/** Reads `5 minutes`, `2 hours 10 minutes`, `1h30`, `half an hour` or `50 minutes to 1 hour` from a text's start. */
export function readDuration(text: string, words: Vocabulary): Duration | undefined {
  const low = readParts(text, words)
  if (!low) return undefined
  const next = low.rest.trimStart()
  const after = /^[-–]/.test(next) ? next.slice(1).trimStart() : words.words('to').at(next)?.rest
  const high = after ? readParts(after, words) : undefined
  return high && high.seconds > low.seconds ? { ...low, rest: high.rest } : low
}

/** The seconds of a text that is a length of time and nothing else. */
export function secondsOfText(text: string): number | undefined {
  for (const words of [english, anyLanguage, ...vocabularies.values()]) {
    const duration = readDuration(words.words('about').at(text)?.rest ?? text, words)
    if (duration && /^\.?$/.test(duration.rest)) return duration.seconds
  }
  return undefined
}

export function secondsOfTimer(amount: Amount | null): number | undefined {
  if (!amount) return undefined
  const { value, unit } = amount
  if (typeof value === 'string') return secondsOfText(unit ? `${value} ${unit}` : value)
  const size = secondsIn(unit ?? '')
  return size ? Math.round(value.low * size) : secondsOfText(`${value.low} ${unit}`)
}
