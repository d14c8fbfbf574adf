import { groupsOf } from '../amounts.ts'
import { english, type Vocabulary } from '../languages/vocabulary.ts'
import type { Span } from '../numbers.ts'
import { scaleNote } from '../read-amount.ts'
import { isSpoon, measureOf } from '../units.ts'
import { joinNote } from './brackets.ts'
import type { DraftIngredient } from './draft.ts'
import { inUnitOf, isClose, isSameAmount, type Use, usesOf } from './uses.ts'

/** The words of a step that an ingredient, or a part of it, takes the place of. */
export interface Placement {
  ingredient: DraftIngredient
  step: number
  from: number
  to: number
  /** Text to put before and after it, where it is added to the step's words. */
  lead?: string
  trail?: string
}

type SingleUse = Use & { ingredient: DraftIngredient }

/**
 * Where the steps first name each ingredient. A wrong place is worse than none, so an ingredient stays unplaced when
 * the words could mean another one, or when the steps take parts of it that do not add up to the whole.
 */
export function placeIngredients(
  ingredients: DraftIngredient[],
  steps: string[],
  words: Vocabulary,
): { placements: Placement[]; unplaced: DraftIngredient[] } {
  const place = (list: DraftIngredient[]): { uses: Use[]; placed: Map<DraftIngredient, Placement[]> } => {
    const uses = usesOf(list, steps, words)
    const single = uses.flatMap((use) => use.meant.map((ingredient) => ({ ...use, ingredient })))
    const groups = groupsOf(single, ({ ingredient }) => ingredient)
    return { uses, placed: new Map(groups.map((group) => [group[0].ingredient, placementsOf(withoutAsides(group))])) }
  }
  let { uses, placed } = place(ingredients)
  const isPlaced = (ingredient: DraftIngredient): boolean => (placed.get(ingredient)?.length ?? 0) > 0
  // "Salt and pepper" are two things to a step that names them apart.
  const pairs = new Map(ingredients.filter((each) => !isPlaced(each)).map((each) => [each, pairIn(each, words)]))
  if ([...pairs.values()].some(Boolean))
    ({ uses, placed } = place(ingredients.flatMap((each) => pairs.get(each) ?? each)))
  const listed = ingredients.flatMap((each) => (pairs.get(each)?.some(isPlaced) && pairs.get(each)) || each)
  const mentioned = new Set(uses.flatMap(({ candidates }) => candidates))
  const unnamed = listed.filter((each) => !mentioned.has(each))
  const named = new Map(listed.filter((each) => mentioned.has(each)).map((each) => [each, placed.get(each)?.[0]?.step]))
  for (const placement of words === english ? amongAllIngredients(unnamed, named, steps) : [])
    placed.set(placement.ingredient, [placement])
  return {
    placements: [...placed.values()].flat().sort((a, b) => a.step - b.step || a.from - b.from),
    unplaced: listed.filter((each) => !isPlaced(each)),
  }
}

/** Adds ingredients in brackets at a place in a step. */
function inBrackets(ingredients: DraftIngredient[], step: number, at: number, opening = ''): Placement[] {
  return ingredients.map((ingredient, index) => {
    return {
      ingredient,
      step,
      from: at,
      to: at,
      lead: index === 0 ? ` (${opening}` : ', ',
      trail: index === ingredients.length - 1 ? ')' : '',
    }
  })
}

const allIngredients =
  /\b(?:all(?: of)?(?: the| your)?(?: other| remaining)?|remaining|rest of the|(?:combine|mix|blend|place|put|add|whisk)(?: together)?(?: the)?) ingredients\b/i
/** Other ways for a step to mean foods without naming them. */
const collective =
  /\b(?:ingredients|except|spices|herbs|seasonings|vegetables|veggies|aromatics|toppings|garnish(?:es)?|fruits?|mix-ins|add-ins)\b/gi

/**
 * What no step names belongs to the step that takes "all the ingredients", if no other words could stand for it.
 * `named` are the others, each with the step where it was placed, if any.
 */
function amongAllIngredients(
  unnamed: DraftIngredient[],
  named: Map<DraftIngredient, number | undefined>,
  steps: string[],
): Placement[] {
  const step = steps.findIndex((text) => allIngredients.test(text))
  const found = allIngredients.exec(steps[step] ?? '')
  if (!found || steps.join('\n').match(collective)?.length !== 1) return []
  const isForLater = ({ note, group }: DraftIngredient): boolean =>
    /serv|garnish|top|optional|\bfor\b/i.test(`${note} ${group}`)
  // A cook would take the brackets for the whole list, and leave out what is named only later.
  const isWhole =
    unnamed.every((each) => each.quantity || isForLater(each)) &&
    [...named].every(([each, at = Infinity]) => at <= step || isForLater(each))
  return inBrackets(
    unnamed.filter((each) => each.quantity && !isForLater(each)),
    step,
    found.index + found[0].length,
    isWhole ? '' : 'including ',
  )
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

/** The butter that greases the tin is not the cake's 200 g, unless the list has it for that. */
function withoutAsides(all: [SingleUse, ...SingleUse[]]): SingleUse[] {
  const { quantity, unit = null, note = '' } = all[0].ingredient
  const isForTin = /greas|\b(?:pan|tin|dish)\b/i.test(note) && !/plus|more|extra|\+/i.test(note)
  const uses = all.filter(({ aside, said }) => !aside || said || (aside === 'greasing' && (isForTin || !quantity)))
  const mayGrease = !measureOf(unit) || isSpoon(measureOf(unit))
  return uses.length > 0 ? uses : all.filter(({ aside }) => aside === 'greasing' && mayGrease)
}

function placementsOf(all: SingleUse[]): Placement[] {
  const uses = all.filter(({ isExtract }) => !isExtract)
  const first = uses[0] ?? all[0]
  if (!first) return []
  const { ingredient, meant, step, from, to, said, isPart, isExtract } = first
  // "Lemon juice" keeps its words, and says which lemon it comes from.
  if (isExtract) return said || isPart ? [] : inBrackets([ingredient], step, to)
  if (meant.indexOf(ingredient) > 0) return [{ ingredient, step, from: to, to, lead: ' and ' }]
  if (!ingredient.quantity || (!said && !isPart)) return [{ ingredient, step, from, to }]
  if (said && isSameAmount(said, ingredient)) return [{ ingredient, step, from: said.from, to }]
  return partsOf(uses, ingredient.quantity)
}

/** `1 cup of the stock` and then `the remaining stock` each get their own amount, if those add up to the list's. */
function partsOf(uses: SingleUse[], whole: Span): Placement[] {
  const parts: Placement[] = []
  let left = whole.low
  let isLeftKnown = true
  for (const { ingredient, step, from, to, said, share, isPart } of uses) {
    // "Until the cheese melts" may take none. Amounts that are said will show that, and "the rest" will not.
    if (!said && !isPart) {
      isLeftKnown = false
      continue
    }
    if (!said && !isLeftKnown) return []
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
