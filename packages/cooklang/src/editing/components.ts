// Words that a person has selected in a step, as Cooklang.

import { readDuration } from '../durations.ts'
import { ingredientIn } from '../importers/ingredient-lines.ts'
import { mentionOf, timerOf } from '../importers/write.ts'
import { likelyLanguages } from '../languages/detect.ts'
import { readSpan } from '../numbers.ts'

export type ComponentKind = 'ingredient' | 'cookware' | 'timer'

const mostChars = 200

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
