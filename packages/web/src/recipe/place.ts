// Where the cook is in a recipe that others may be changing.
import type { ShownRecipe } from './shown.ts'

/** A step's words without its amounts, so that they stay the same in other servings and measures. */
export function wordsOfStep(step: ShownRecipe['steps'][number] | undefined): string {
  const words = step?.parts.map((part) => (part.type === 'ingredient' ? part.name : part.text)).join('') ?? ''
  return words.replace(/\p{N}+/gu, '').slice(0, 400)
}

function likeness(a: string, b: string): number {
  const [first, second] = [a, b].map((text) => new Set(text.toLowerCase().match(/\p{L}+/gu))) as [
    Set<string>,
    Set<string>,
  ]
  return a === b
    ? 2
    : [...first].filter((word) => second.has(word)).length / Math.max(1, Math.min(first.size, second.size))
}

/** The step that was at `index` and read `words`: the nearest of those most like it, or else the one in its place. */
export function findStep(steps: readonly string[], index: number, words: string | undefined): number {
  let best = { at: Math.min(index, steps.length - 1), score: 0.5 }
  if (words === undefined) return best.at
  for (const [at, step] of steps.entries()) {
    const score = likeness(words, step)
    if (score > best.score || (score === best.score && Math.abs(at - index) < Math.abs(best.at - index)))
      best = { at, score }
  }
  return best.at
}
