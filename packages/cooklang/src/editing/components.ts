// Words that a person has selected in a step, as Cooklang.

import type { Range } from '@stockpot/core'
import { readDuration } from '../durations.ts'
import { ingredientIn } from '../importers/ingredient-lines.ts'
import { timersIn } from '../importers/timers.ts'
import { mentionOf, timerOf } from '../importers/write.ts'
import { likelyLanguages } from '../languages/detect.ts'
import { readSpan } from '../numbers.ts'

export type ComponentKind = 'ingredient' | 'cookware' | 'timer'

const mostChars = 200
const mostLeadChars = 60

/** `200 g flour` is `@flour{200%g}`, and `10 minutes` is `~{10%minutes}`. Undefined for words that cannot be one. */
export function asComponent(kind: ComponentKind, words: string): string | undefined {
  if (words.length > mostChars || /[\n@#~{}]/.test(words) || !/^[\p{L}\p{N}]/u.test(words)) return undefined
  if (kind === 'timer') return asTimer(words)
  const plain = mentionOf({ name: words })
  if (kind === 'cookware') return `#${plain.slice(1)}`
  const read = ingredientIn(words)
  // Without an amount there is nothing to take apart, and the words stay as they are.
  return read.quantity ? mentionOf(read) : plain
}

function asTimer(words: string): string | undefined {
  for (const language of likelyLanguages(words)) {
    const duration = readDuration(words, language)
    if (!duration?.seconds) continue
    const length = words.length - duration.rest.length
    const number = words.slice(0, duration.unitAt).trim()
    const span = readSpan(number, language)
    const timer = { quantity: span?.rest === '' ? span : number, unit: words.slice(duration.unitAt, length) }
    return timerOf(timer, words) + duration.rest
  }
  return undefined
}

/**
 * Widens a choice within a line to the amount that goes with it, since a tap chooses one word: `flour` to `200 g flour`,
 * and `minutes` to `10 minutes`.
 */
export function withAmount(kind: ComponentKind, line: string, chosen: Range): Range {
  if (kind === 'cookware') return chosen
  const start = Math.max(0, chosen.from - mostLeadChars)
  const near = line.slice(start, chosen.to + mostLeadChars)
  const timers = timersIn(near, likelyLanguages(near)).map(({ from, to }) => ({ from: from + start, to: to + start }))
  if (kind === 'timer') return timers.find(({ from, to }) => from <= chosen.from && chosen.to <= to) ?? chosen
  const words = line.slice(chosen.from, chosen.to)
  if (/\p{N}/u.test(words)) return chosen
  const lead = /(?<![^\s(])\p{N}[\p{N}.,/ –-]*(?:\p{L}+ ){0,4}$/u.exec(line.slice(start, chosen.from))
  const from = start + (lead?.index ?? 0)
  if (!lead || timers.some((timer) => timer.from < chosen.to && from < timer.to)) return chosen
  const { quantity, unit, name } = ingredientIn(line.slice(from, chosen.to))
  // With no unit to end the amount, other words in between are more likely the sentence's than the food's.
  const fits = name === words || (unit && name.endsWith(words) && /^\S+ $/.test(name.slice(0, -words.length)))
  return quantity && fits && !/\b(?:and|or|with|to|in|on) /.test(lead[0]) ? { from, to: chosen.to } : chosen
}

/** A component's source as plain words: `@flour{200%g}` is `200 g flour`. */
export function asWords(source: string): string {
  const [, name = '', amount = ''] = /^.[@&?+-]*(?:\.\.?\/(?:[^{]*\/)?)?([^{]*)(?:\{=?(.*)\})?$/.exec(source) ?? []
  const words = [amount.replace('%', ' '), source.startsWith('~') && amount ? '' : name.replace(/^.*\|/, '')]
  return words.join(' ').replace(/ +/g, ' ').trim()
}
