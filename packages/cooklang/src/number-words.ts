// Numbers in words: `twenty-four`, `dos tercios`, `eine Viertelstunde`, `十二`.
import type { Vocabulary } from './languages/vocabulary.ts'

export interface NumberRead {
  value: number
  rest: string
}

const mostChars = 60

/** One word for a number. A hyphen may join it to the next. */
function wordAt(text: string, words: Vocabulary): NumberRead | undefined {
  const whole = words.numbers.at(text)
  if (whole) return whole
  const one = words.words('one').at(text)
  if (one) return { value: 1, rest: one.rest }
  const first = /^\p{L}+(?=-\p{L})/u.exec(text)?.[0]
  const value = first && (words.numbers.get(first) ?? (words.words('one').get(first) ? 1 : undefined))
  return value ? { value, rest: text.slice(first.length) } : undefined
}

/** What the next word makes of a number: `two hundred`, `hundred and fifty`, `twenty-four`. */
function continued({ value, rest }: NumberRead, words: Vocabulary): NumberRead | undefined {
  const after = rest.replace(/^-/, '')
  const and = words.words('and').at(after)
  const text = and?.rest ?? after
  const next = wordAt(text, words)
  if (!next || !Number.isInteger(value) || !Number.isInteger(next.value)) return undefined
  if (!and && next.value === 100 && value < 10) return { value: value * 100, rest: next.rest }
  const room = value % 100 === 0 ? 100 : value % 10 === 0 ? 10 : 0
  // Neither the `a` of `twenty and a half` nor that of `ten a day` is a one.
  const isArticle = next.value === 1 && (and !== undefined || /^an?\b/i.test(text))
  // And `between ten and five` is no fifteen.
  const isApart = isArticle || (and !== undefined && value === 10)
  return next.value < room && !isApart ? { value: value + next.value, rest: next.rest } : undefined
}

function unitFollows(text: string, words: Vocabulary): boolean {
  return words.units.at(words.words('of').at(text)?.rest ?? text) !== undefined
}

/** The thirds of `two thirds` or `3 quarts de litre`. `A third egg` and `2 quarters of chicken` hold no fraction. */
export function inParts(count: NumberRead, words: Vocabulary, isSpoken: boolean): NumberRead | undefined {
  const part = words.parts.at(count.rest.replace(/^-/, ''))
  if (!part || !Number.isInteger(count.value) || count.value >= part.value) return undefined
  const isClear = isSpoken && (count.value > 1 || part.rest === '' || words.words('of').at(part.rest))
  return isClear || unitFollows(part.rest, words) ? { value: count.value / part.value, rest: part.rest } : undefined
}

/** A fraction and its unit in one word: `полстакана`, `halvtimme`. */
function fused(text: string, words: Vocabulary): NumberRead | undefined {
  const prefix = words.fractionPrefix.exec(text)?.[0]
  if (!prefix || !words.units.at(text.slice(prefix.length))) return undefined
  return { value: words.numbers.get(prefix) ?? 1 / (words.parts.get(prefix) ?? 1), rest: text.slice(prefix.length) }
}

/** `un demi-litre` and `a half-cup` are halves, and `half-and-half` is none. */
function hyphenated(text: string, words: Vocabulary): NumberRead | undefined {
  const [, first = '', rest = ''] = /^(\p{L}+)-(\p{L}.*)/u.exec(text) ?? []
  const value = first === '' ? 1 : (words.numbers.get(first) ?? 1 / (words.parts.get(first) ?? 1))
  return value < 1 && (words.units.at(rest) ?? words.words('dozen').at(rest)) ? { value, rest } : undefined
}

export function numberInWords(text: string, words: Vocabulary): NumberRead | undefined {
  const first = wordAt(text, words)
  const measure = first?.value === 1 ? first.rest : text
  const fraction =
    fused(measure, words) ?? hyphenated(measure, words) ?? (first ? inParts(first, words, true) : undefined)
  if (fraction) return fraction
  if (!first) return inParts({ value: 1, rest: text }, words, false)
  let longest: NumberRead | undefined
  for (let read: NumberRead | undefined = first; read; read = continued(read, words)) {
    if (text.length - read.rest.length > mostChars) break
    // The five of `five-spice` is no number, nor is the four of `twenty four-inch skewers` part of one.
    if (!/^-\p{L}/u.test(read.rest)) longest = read
  }
  return longest
}
