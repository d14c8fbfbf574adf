import { groupsOf } from '../amounts.ts'
import type { Vocabulary } from '../languages/vocabulary.ts'
import type { Span } from '../numbers.ts'
import { scaleNote } from '../read-amount.ts'
import { measureOf, unitKey } from '../units.ts'
import { joinNote } from './brackets.ts'
import type { DraftIngredient } from './draft.ts'
import type { LineAmount } from './line-amounts.ts'
import { type Mention, mentionsIn } from './mentions.ts'
import { Phrases } from './phrases.ts'

/** The words of a step that an ingredient, or a part of it, takes the place of. */
export interface Placement {
  ingredient: DraftIngredient
  step: number
  from: number
  to: number
}

type Use = Mention & { ingredient: DraftIngredient; step: number }

/** Ingredients this near in a list are mostly used together. */
const mostPlacesApart = 2

/**
 * Where the steps first name each ingredient. A wrong place is worse than none, so an ingredient stays unplaced when
 * the words could mean another one, or when the steps take parts of it that do not add up to the whole.
 */
export function placeIngredients(
  ingredients: DraftIngredient[],
  steps: string[],
  words: Vocabulary,
): { placements: Placement[]; unplaced: DraftIngredient[] } {
  const place = (list: DraftIngredient[]): Map<DraftIngredient, Placement[]> =>
    new Map(
      groupsOf(usesOf(list, steps, words), (use) => use.ingredient).map((uses) => [
        uses[0].ingredient,
        placementsOf(uses),
      ]),
    )
  let placed = place(ingredients)
  const isPlaced = (ingredient: DraftIngredient): boolean => (placed.get(ingredient)?.length ?? 0) > 0
  // "Salt and pepper" are two things to a step that names them apart.
  const pairs = new Map(ingredients.filter((each) => !isPlaced(each)).map((each) => [each, pairIn(each, words)]))
  if ([...pairs.values()].some(Boolean)) placed = place(ingredients.flatMap((each) => pairs.get(each) ?? each))
  const listed = ingredients.flatMap((each) => (pairs.get(each)?.some(isPlaced) && pairs.get(each)) || each)
  return {
    placements: [...placed.values()].flat().sort((a, b) => a.step - b.step || a.from - b.from),
    unplaced: listed.filter((each) => !isPlaced(each)),
  }
}

function pairIn(ingredient: DraftIngredient, words: Vocabulary): DraftIngredient[] | undefined {
  const parts = ingredient.name.split(' ')
  const at = parts.findIndex((word) => word === '&' || words.words('and').get(word))
  const names = [parts.slice(0, at).join(' '), parts.slice(at + 1).join(' ')]
  const isPair =
    at > 0 && !ingredient.quantity && names.some((name) => words.words('foods').get(name.split(' ').at(-1) ?? ''))
  return isPair && names.every((name) => /^\p{L}\P{N}*$/u.test(name))
    ? names.map((name) => ({ ...ingredient, name }))
    : undefined
}

/** Every mention whose ingredient is sure. */
function usesOf(ingredients: DraftIngredient[], steps: string[], words: Vocabulary): Use[] {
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
    const uses = mentions.flatMap((mention, at) => {
      const others = mentions
        .slice(Math.max(0, at - 8), at + 8)
        .filter(({ candidates }) => !candidates.some((each) => mention.candidates.includes(each)))
      const neighbours = (ingredient: DraftIngredient): number =>
        others.filter(({ candidates }) =>
          candidates.some((other) => !used.has(other) && placesApart(other, ingredient) <= mostPlacesApart),
        ).length
      const isNamedApart = (ingredient: DraftIngredient): boolean =>
        mentions
          .slice(Math.max(0, at - 8), at + 8)
          .some(({ candidates }) => candidates.length === 1 && candidates[0] === ingredient)
      const anchors = others.flatMap(({ candidates: [only, other] }) => (only && !other && !used.has(only) ? only : []))
      const distance = (ingredient: DraftIngredient): number =>
        Math.min(...anchors.map((anchor) => placesApart(anchor, ingredient)))
      const ingredient = meantBy(mention, { neighbours, distance, isNamedApart })
      return ingredient ? [{ ...mention, ingredient, step }] : []
    })
    for (const { ingredient } of uses) used.add(ingredient)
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
interface Context {
  /** How many of those that are new in this step stand near it in the list, and how far the nearest sure one is. */
  neighbours(ingredient: DraftIngredient): number
  distance(ingredient: DraftIngredient): number
  isNamedApart(ingredient: DraftIngredient): boolean
}

/** Of several with one name: the one with the amount said, or the one listed among the others that this step adds. */
function meantBy(
  { said, candidates }: Mention,
  { neighbours, distance, isNamedApart }: Context,
): DraftIngredient | undefined {
  if (candidates.length <= 1) return candidates[0]
  const fitting = candidates.filter((each) => (said ? isSameAmount(said, each) : !isNamedApart(each)))
  if (fitting.length === 1 && said) return fitting[0]
  const [best, next] = fitting.map((each) => ({ each, count: neighbours(each) })).sort((a, b) => b.count - a.count)
  if (best && best.count > 2 * (next?.count ?? 0)) return best.each
  const [near, far] = fitting.toSorted((a, b) => distance(a) - distance(b))
  const isClear =
    near && far && distance(near) <= 2 * mostPlacesApart && distance(far) > distance(near) + mostPlacesApart
  return isClear ? near : undefined
}

/** What a step says, in the unit of the list. */
function inUnitOf({ quantity, unit }: LineAmount, ingredient: DraftIngredient): Span | undefined {
  const [spoken, listed] = [measureOf(unit ?? null), measureOf(ingredient.unit ?? null)]
  if (quantity && spoken && spoken.kind === listed?.kind) {
    return { low: (quantity.low * spoken.size) / listed.size, high: (quantity.high * spoken.size) / listed.size }
  }
  return unitKey(unit ?? '') === unitKey(ingredient.unit ?? '') || (!unit && !listed) ? quantity : undefined
}

const isClose = (a: number, b: number): boolean => Math.abs(a - b) <= b * 1e-6

function isSameAmount(said: LineAmount, ingredient: DraftIngredient): boolean {
  const [spoken, { quantity }] = [inUnitOf(said, ingredient), ingredient]
  return !!spoken && !!quantity && isClose(spoken.low, quantity.low) && isClose(spoken.high, quantity.high)
}

function placementsOf(uses: [Use, ...Use[]]): Placement[] {
  const [{ ingredient, step, from, to, said, isPart }] = uses
  if (!ingredient.quantity || (!said && !isPart)) return [{ ingredient, step, from, to }]
  if (said && isSameAmount(said, ingredient)) return [{ ingredient, step, from: said.from, to }]
  return partsOf(uses, ingredient.quantity)
}

/** `1 cup of the stock` and then `the remaining stock` each get their own amount, if those add up to the list's. */
function partsOf(uses: Use[], whole: Span): Placement[] {
  const parts: Placement[] = []
  let left = whole.low
  for (const { ingredient, step, from, to, said, share } of uses) {
    const shared = share && (share.of === 'rest' ? left : share.of * whole.low)
    const taken = said ? inUnitOf(said, ingredient) : shared ? { low: shared, high: shared } : undefined
    if (!taken || taken.low !== taken.high || whole.low !== whole.high) return []
    const remarks = (ingredient.note ?? '').split(', ').filter((part) => !/^divided/i.test(part))
    const note = scaleNote(
      joinNote(remarks),
      { value: whole, unit: ingredient.unit ?? null, fixed: false },
      taken.low / whole.low,
    )
    const amount =
      said?.unit && measureOf(said.unit) ? { quantity: said.quantity, unit: said.unit } : { quantity: taken }
    const line = parts.length === 0 ? ingredient.line : undefined
    parts.push({
      ingredient: { ...ingredient, ...amount, note, line },
      step,
      from: said?.from ?? share?.from ?? from,
      to,
    })
    if (isClose(taken.low, left)) return parts.length > 1 ? parts : []
    left -= taken.low
    if (left < 0) return []
  }
  return []
}
