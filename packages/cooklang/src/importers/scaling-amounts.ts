import { english, type Vocabulary } from '../languages/vocabulary.ts'
import { readSpan } from '../numbers.ts'
import { unitAt } from '../units.ts'
import type { DraftIngredient } from './draft.ts'
import { timersIn } from './timers.ts'

/**
 * The number at the start of a step's text, with its unit and the words that it counts: `100 g of the flour`, `12 balls`.
 * Cooklang scales nothing but an ingredient, which needs a name. A time stays a timer.
 */
export function scalingAmountAt(
  text: string,
  languages: Vocabulary[],
): { ingredient: DraftIngredient; rest: string } | undefined {
  const [words = english] = languages
  const trimmed = text.trimEnd()
  const span = readSpan(trimmed, words)
  if (!span || timersIn(text, languages)[0]?.from === 0) return undefined
  const unit = languages.map((each) => unitAt(span.rest, each)).find(Boolean)
  // A full stop after a unit may end the sentence.
  const isMeasured = unit && /^\p{L}/u.test(unit.rest) && !(unit.text.endsWith('.') && /^\p{Lu}/u.test(unit.rest))
  const measured = isMeasured ? nameAt(unit.rest, words) : undefined
  const found = measured ?? nameAt(span.rest, words)
  if (!found) return undefined
  const ingredient = { name: found.name, quantity: { low: span.low, high: span.high }, unit: measured && unit?.text }
  return { ingredient, rest: found.rest + text.slice(trimmed.length) }
}

/** One word, with the small words before it. */
function nameAt(text: string, words: Vocabulary): { name: string; rest: string } | undefined {
  const afterOf = words.words('of').at(text)?.rest ?? text
  const noun = words.words('the').at(afterOf)?.rest ?? afterOf
  const rest = noun.replace(/^\p{L}[\p{L}\p{M}'’-]{0,60}/u, '')
  return rest === noun ? undefined : { name: text.slice(0, text.length - rest.length), rest }
}
