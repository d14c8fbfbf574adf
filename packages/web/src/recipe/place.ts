// Where the cook is in a recipe that others may be changing.
import type { ShownRecipe } from './shown.ts'

const known = new WeakMap<ShownRecipe, string[]>()

/** Each step's words without its amounts, so that they stay the same in other servings and measures. */
export function wordsOfSteps(recipe: ShownRecipe): string[] {
  const steps =
    known.get(recipe) ??
    recipe.steps.map(({ parts }) => {
      const words = parts.map((part) => (part.type === 'ingredient' ? part.name : part.text)).join('')
      return words.replace(/\p{N}+/gu, '').slice(0, 400)
    })
  known.set(recipe, steps)
  return steps
}

/** A step, with enough about it to find it again when steps come, go and change. */
export interface Place {
  step: number
  /** How it read. */
  words?: string
  /** How the step before it read, which tells steps of the same words apart. */
  before?: string
  /** The words of a step that vanished under the cook, as one does between a cut and a paste. */
  missing?: string
}

export function placeAt(steps: readonly string[], step: number): Place {
  return { step, words: steps[step], before: steps[step - 1], missing: undefined }
}

/** The share of their words that two steps have in common, and more for the very same step. */
function likeness(a = '', b = ''): number {
  if (a === b) return 2
  const wordsIn = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{L}+/gu))
  const [first, second] = [wordsIn(a), wordsIn(b)]
  return (2 * [...first].filter((word) => second.has(word)).length) / Math.max(1, first.size + second.size)
}

/** Where a step is now: the one most like it, or else the one with its number. */
export function follow(steps: readonly string[], { step, words, before, missing }: Place): Place {
  if (missing !== undefined && steps.includes(missing)) return placeAt(steps, steps.indexOf(missing))
  const [best] = steps
    .map((text, at) => ({ at, own: likeness(words, text) }))
    .filter(({ own }) => words !== undefined && own >= 0.5)
    .map(({ at, own }) => ({ at, score: own + likeness(before, steps[at - 1]) / 10 }))
    .sort((a, b) => b.score - a.score || Math.abs(a.at - step) - Math.abs(b.at - step))
  const found = placeAt(steps, best?.at ?? Math.min(step, steps.length - 1))
  return { ...found, missing: best ? missing : (missing ?? words) }
}
