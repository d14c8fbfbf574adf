import { productKey } from '../aisles.ts'
import { groupsOf } from '../amounts.ts'
import { readSpan } from '../numbers.ts'
import { isKitchenUnit, unitKey } from '../units.ts'
import type { DraftIngredient } from './draft.ts'

/** The words of a step that an ingredient takes the place of. */
export interface Placement {
  ingredient: DraftIngredient
  from: number
  to: number
}

const word = /[\p{L}\p{M}\p{N}]+/gu
const mostWords = 6
/** More than this many of one name cannot be told apart, and need not be searched. */
const mostNamesakes = 20
/** Last words that a step leaves out: "garlic" for "garlic cloves". */
const cuts = new Set('clove leave leaf breast thigh fillet sprig stalk cheese'.split(' ').map(productKey))

/**
 * For each step, where it first names an ingredient. A wrong place is worse than none, so an ingredient stays
 * unplaced when the words could mean another one, or when the step gives it a different amount.
 */
export function placeIngredients(ingredients: DraftIngredient[], steps: string[]): Placement[][] {
  const meanings = meaningsOf(ingredients)
  const placed = new Set<DraftIngredient>()
  return steps.map((text, step) => {
    const words = [...text.matchAll(word)].map((found) => ({
      key: productKey(found[0]),
      from: found.index,
      to: found.index + found[0].length,
    }))
    const placements: Placement[] = []
    for (let at = 0; at < words.length; at++) {
      const run = words.slice(at, at + mostWords)
      const phrase = (): string => run.map(({ key }) => key).join(' ')
      // "Lemon, juice" and "olive. Oil" are not one name.
      const gap = run.findIndex((each, index) => index > 0 && /[,.;]/.test(text.slice(run[index - 1]?.to, each.from)))
      if (gap > 0) run.length = gap
      while (run.length > 0 && !meanings.has(phrase())) run.pop()
      const [first, last] = [run[0], run.at(-1)]
      if (!first || !last) continue
      at += run.length - 1
      const ingredient = onlyMeaning(meanings.get(phrase()) ?? [], step)
      // In "butter the dish" it is a verb.
      if (!ingredient || placed.has(ingredient) || /^ (the|an?|your) /.test(text.slice(last.to, last.to + 6))) continue
      const from = startWithAmount(text, placements.at(-1)?.to ?? 0, first.from, ingredient)
      if (from === undefined) continue
      placed.add(ingredient)
      placements.push({ ingredient, from, to: last.to })
    }
    return placements
  })
}

/** What each phrase could stand for. A whole name outranks a shortened one: "sugar" is not "brown sugar". */
function meaningsOf(ingredients: DraftIngredient[]): Map<string, DraftIngredient[]> {
  const named = ingredients.map((ingredient) => ({
    ingredient,
    keys: (ingredient.name.match(word) ?? []).map(productKey),
  }))
  const whole = named.map(({ ingredient, keys }) => ({ ingredient, phrase: keys.join(' ') }))
  const shortened = named.flatMap(({ ingredient, keys }) => {
    // The last word of "butter or oil" and of "juice of 1 lemon" does not stand for the whole.
    if (keys.length > mostWords || keys.some((key) => /^(and|or|of|for|in|with|to|plu)$/.test(key))) return []
    const stems = cuts.has(keys.at(-1) ?? '') ? [keys, keys.slice(0, -1)] : [keys]
    const phrases = new Set(stems.flatMap((stem) => stem.map((_, at) => stem.slice(at).join(' '))))
    return [...phrases].filter((phrase) => !cuts.has(phrase)).map((phrase) => ({ ingredient, phrase }))
  })
  const groups = [shortened, whole].flatMap((list) => groupsOf(list, ({ phrase }) => phrase))
  return new Map(
    groups.map((group) => [group[0].phrase, group.length > mostNamesakes ? [] : group.map((each) => each.ingredient)]),
  )
}

function onlyMeaning(candidates: DraftIngredient[], step: number): DraftIngredient | undefined {
  const listed = candidates.filter((each) => (each.step ?? 0) <= step)
  const latest = Math.max(...listed.map((each) => each.step ?? 0))
  const nearest = listed.filter((each) => (each.step ?? 0) === latest)
  return nearest.length === 1 ? nearest[0] : undefined
}

/** Where the mention starts once it takes in the same amount before it. Undefined after a different amount. */
function startWithAmount(text: string, floor: number, from: number, ingredient: DraftIngredient): number | undefined {
  const start = Math.max(floor, from - 40)
  const before = /\p{N}[\p{N} ./⁄-]{0,12}(?:\p{L}+\.? )?(?:of )?(?:the )?$/u.exec(text.slice(start, from))
  const said = before && readSpan(before[0])
  if (!before || !said) return from
  const unit = said.rest.replace(/(^| )(of|the)\b/g, '').trim()
  if (unit !== '' && !isKitchenUnit(unit)) return from
  const same = said.low === ingredient.quantity?.low && said.high === ingredient.quantity.high
  return same && unitKey(unit) === unitKey(ingredient.unit ?? '') ? start + before.index : undefined
}
