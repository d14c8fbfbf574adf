import type { Vocabulary } from '../languages/vocabulary.ts'
import type { Span } from '../numbers.ts'
import { measureOf, unitKey } from '../units.ts'
import type { DraftIngredient } from './draft.ts'
import type { LineAmount } from './line-amounts.ts'
import { type Mention, mentionsIn } from './mentions.ts'
import { Phrases } from './phrases.ts'

/** A mention in a step, and the ingredients that it means: none where that is not sure, several for `the sugars`. */
export type Use = Mention & { meant: DraftIngredient[]; step: number }

/** Ingredients this near in a list are mostly used together. */
const mostPlacesApart = 2
/** How many mentions on either side of one help to tell what it means. */
const mostNeighbours = 8

export function usesOf(ingredients: DraftIngredient[], steps: string[], words: Vocabulary): Use[] {
  const phrases = new Phrases(ingredients, words)
  const positions = new Map(ingredients.map((ingredient, index) => [ingredient, index]))
  const placesApart = (a: DraftIngredient, b: DraftIngredient): number =>
    a.group === b.group ? Math.abs((positions.get(a) ?? 0) - (positions.get(b) ?? 0)) : Infinity
  const used = new Set<DraftIngredient>()
  return steps.flatMap((text, step) => {
    const mentions = mentionsIn(text, phrases, words).map((each) => ({
      ...each,
      candidates: listedBy(each.candidates, step),
    }))
    const uses = mentions.map((mention, at) => {
      const around = mentions
        .slice(Math.max(0, at - mostNeighbours), at + mostNeighbours)
        .map(({ candidates }) => candidates)
      const others = around.filter((candidates) => !candidates.some((each) => mention.candidates.includes(each)))
      const fresh = others.map((candidates) => candidates.filter((each) => !used.has(each)))
      const anchors = others.flatMap(([only, other]) => (only && !other && !used.has(only) ? only : []))
      const candidates = mention.candidates.map((ingredient) => ({
        ingredient,
        isUsed: used.has(ingredient),
        isNamedApart: around.some(([only, other]) => only === ingredient && !other),
        neighbours: fresh.filter((foods) => foods.some((other) => placesApart(other, ingredient) <= mostPlacesApart))
          .length,
        distance: Math.min(...anchors.map((anchor) => placesApart(anchor, ingredient))),
      }))
      return { ...mention, meant: meantBy(mention, candidates).map(({ ingredient }) => ingredient), step }
    })
    for (const ingredient of uses.flatMap(({ meant }) => meant)) used.add(ingredient)
    return uses
  })
}

/** Where the source lists ingredients by step, those of the latest step so far. */
function listedBy(candidates: DraftIngredient[], step: number): DraftIngredient[] {
  const listed = candidates.filter((each) => (each.step ?? 0) <= step)
  const latest = Math.max(...listed.map((each) => each.step ?? 0))
  return listed.filter((each) => (each.step ?? 0) === latest)
}

/** How an ingredient stands to the other foods that a step names. */
interface Candidate {
  ingredient: DraftIngredient
  /** An earlier step names it, or this one does in other words. */
  isUsed: boolean
  isNamedApart: boolean
  /** How many foods that are new in this step stand near it in the list, and how far the nearest sure one is. */
  neighbours: number
  distance: number
}

/** Of several with one name: the one with the amount said, or the one listed among the others that this step adds. */
function meantBy({ said, isPart, isPlural }: Mention, candidates: Candidate[]): Candidate[] {
  if (candidates.length <= 1) return candidates
  const fitting = candidates.filter((each) => (said ? isSameAmount(said, each.ingredient) : !each.isNamedApart))
  if (said && fitting.length === 1) return fitting
  const unused = fitting.filter(({ isUsed }) => !isUsed)
  const names = new Set(candidates.map(({ ingredient }) => ingredient.name.toLowerCase()))
  const isEachOfThem = isPlural && !said && !isPart && names.size === candidates.length && candidates.length <= 3
  if (isEachOfThem && unused.length === candidates.length) return candidates

  const [best, next] = fitting.toSorted((a, b) => b.neighbours - a.neighbours)
  if (best && best.neighbours > 2 * (next?.neighbours ?? 0)) return [best]
  const [near, far] = fitting.toSorted((a, b) => a.distance - b.distance)
  if (near && far && near.distance <= 2 * mostPlacesApart && far.distance > near.distance + mostPlacesApart)
    return [near]
  // Lines that say the same can stand for each other.
  const amounts = new Set(
    unused.map(({ ingredient: { name, quantity, unit } }) => JSON.stringify([name, quantity, unit])),
  )
  const isNew = ({ neighbours }: Candidate): boolean => !!said || neighbours >= Math.max(1, best?.neighbours ?? 0)
  return amounts.size === 1 ? unused.filter(isNew).slice(0, 1) : []
}

/** What a step says, in the unit of the list. */
export function inUnitOf({ quantity, unit }: LineAmount, ingredient: DraftIngredient): Span | undefined {
  const [spoken, listed] = [measureOf(unit ?? null), measureOf(ingredient.unit ?? null)]
  if (quantity && spoken && spoken.kind === listed?.kind) {
    return { low: (quantity.low * spoken.size) / listed.size, high: (quantity.high * spoken.size) / listed.size }
  }
  return unitKey(unit ?? '') === unitKey(ingredient.unit ?? '') || (!unit && !listed) ? quantity : undefined
}

export const isClose = (a: number, b: number): boolean => Math.abs(a - b) <= b * 1e-6

export function isSameAmount(said: LineAmount, ingredient: DraftIngredient): boolean {
  const [spoken, { quantity }] = [inUnitOf(said, ingredient), ingredient]
  return !!spoken && !!quantity && isClose(spoken.low, quantity.low) && isClose(spoken.high, quantity.high)
}
