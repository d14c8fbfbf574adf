import type { Vocabulary } from '../languages/vocabulary.ts'
import { descriptionAt } from '../products.ts'
import { readMeasured } from '../read-amount.ts'
import { bracketMark } from './brackets.ts'

export interface LineName {
  name: string
  /** What stood before, inside and after the name, in order. */
  asides: string[]
}

/** Bounds on the search, far past any real name. */
const mostNameChars = 120
const mostDescriptions = 8

const marks = new RegExp(bracketMark, 'g')
const unmarked = (text: string): string => text.replace(marks, ' ').replace(/ +/g, ' ').trim()

/** The text after its first run of sizes and states: `peeled and finely chopped`. */
function afterDescriptions(text: string, words: Vocabulary, adjectivesToo = false): string {
  const at = (part: string): { rest: string } | undefined =>
    descriptionAt(part, words) ?? (adjectivesToo ? words.words('adjectives').at(part) : undefined)
  let rest = text
  for (let count = 0, found = at(rest); found && count < mostDescriptions; count++, found = at(rest)) {
    rest = found.rest.replace(/^[,\uFFFC ]+/, '')
    const joined = words.words('and').at(rest) ?? words.words('or').at(rest) ?? words.words('to').at(rest)
    if (joined && at(joined.rest)) rest = joined.rest
    // `Chopped or whole nuts` keeps its words together.
    else if (joined) return text
  }
  return rest
}

function onlyDescribes(text: string, words: Vocabulary): boolean {
  return afterDescriptions(unmarked(text), words, true) === ''
}

/** Whether a comma goes on to more foods, as in `basil, mint or parsley`. */
function listsMore(rest: string, words: Vocabulary): boolean {
  const list = /^(?:[\p{L} '’-]{2,30}, ){0,4}(?:[\p{L} '’-]{2,30},? )?or \p{L}/u.exec(rest)?.[0]
  const parts = list?.split(/,? or |, /).slice(0, -1) ?? []
  const isFood = (part: string): boolean =>
    !/^or |(?:ed|ly|made)\b/.test(part) && !onlyDescribes(part, words) && !words.words('remarks').at(part)
  return parts.length > 0 && parts.every(isFood)
}

/** Where the name ends and the remarks on it begin. */
export function endOfName(text: string, words: Vocabulary): number {
  let inList = false
  for (const { 0: gap, index } of text
    .slice(0, mostNameChars)
    .matchAll(/(?<!\d),|,(?!\d)|[;:*]| [-–—/|+=~]+ |[–—]|(?<=\p{L}{3})\. | /gu)) {
    const [head, rest] = [text.slice(0, index), text.slice(index + gap.length).trimStart()]
    if (
      !/\p{L}/u.test(head) ||
      (rest !== '' &&
        gap !== '*' &&
        onlyDescribes(head, words) &&
        !onlyDescribes(rest.split(/[,\uFFFC]/)[0] ?? '', words) &&
        !words.words('remarks').at(rest))
    )
      continue
    inList ||= gap === ',' && listsMore(rest, words)
    if (gap === ',' && inList && !/ or /.test(head)) continue
    if (
      gap === ',' &&
      onlyDescribes(head, words) &&
      /^[^,]+, \p{L}|^\S+ \p{L}/u.test(rest) &&
      !words.words('remarks').at(rest)
    )
      continue
    if (gap !== ' ') return index
    // `Sugar 5 mL` gives its amount a second time.
    if (readMeasured(words.words('of').at(rest)?.rest ?? rest, words)?.measure.kind.match(/mass|volume/)) return index
    const joined = words.words('or').at(rest) ?? words.words('and').at(rest)
    const startsAmount = joined && /^(?:\p{N}[\p{N}/.,]*(?![%\p{N}])|an? )/u.test(joined.rest)
    const isState =
      words.words('states').at(rest) &&
      /^(?:$|(?:in|into|on|with|to|for|and|or) )/.test(
        afterDescriptions(rest.split(/[,\uFFFC]/, 1)[0]?.trim() ?? '', words),
      )
    if (startsAmount || words.words('remarks').at(rest) || (isState && afterDescriptions(rest, words) !== rest))
      return index
  }
  return text.length
}

/** Parts what one buys from its size, its state and the remarks after it. */
export function nameIn(text: string, words: Vocabulary): LineName {
  const described = afterDescriptions(text, words)
  const plain = words.words('of').at(described)?.rest ?? described
  const start = /^[\p{L}\p{N}]/u.test(plain) && !words.words('remarks').at(plain) ? plain : text
  const before = start === text ? '' : text.slice(0, text.length - described.length)
  const end = endOfName(start, words)
  const head = start.slice(0, end)
  const whole = unmarked(head).replace(/^[^\p{L}\p{N}]+|[ ,.:;*/|–—-]+$/gu, '')
  // A state may also stand behind an adjective: `fresh chopped parsley`.
  const adjective = words.words('adjectives').at(whole)
  const inner = adjective?.rest.replace(/^, ?/, '') ?? ''
  const food = afterDescriptions(inner, words)
  const hasState = adjective && food !== inner && /^\p{L}/u.test(food)
  const name = hasState ? `${adjective.text} ${food}` : whole
  return {
    name,
    asides: [
      before,
      hasState ? inner.slice(0, -food.length) : '',
      ...(head.match(marks) ?? []),
      start.slice(end).replace(/^\. /, ''),
    ],
  }
}
