import { quote } from '@stockpot/core'
import { type Aisles, keyIn, readAisles } from './aisles.ts'
import {
  type Amount,
  groupsOf,
  isUnscalable,
  multiplyAmount,
  printAmount,
  type ShownAmount,
  showAmount,
  sumAmounts,
  unitSize,
} from './amounts.ts'
import { gramsInCup } from './densities.ts'
import { countedIn, isTapWater, productName, spellingKey } from './products.ts'
import { describeProblem, errorsOf, type Ingredient, type ParsedRecipe, scaleFor, scalingWarnings } from './recipe.ts'
import { shareOf } from './references.ts'
import { toBuy, type UnitSystem, weighed } from './unit-systems.ts'
import { isSpoon, measureOf, unitWordOf } from './units.ts'

export interface ShoppingItem {
  name: string
  /** What to buy: one rounded sum for each kind of unit, such as 200 g and 2 cups. Empty if no recipe gives an amount. */
  amounts: ShownAmount[]
  /** The sums side by side: `200 g + 2 cups`. */
  amount: string
  /** Whether every recipe can do without it. */
  optional: boolean
  /** The paths of the recipes that need it. */
  recipes: string[]
  /** One of the amounts holds a number that could not be scaled or added up, and stands as it was written. */
  unscaled?: true
}

export interface ShoppingList {
  /** In the order of `aisle.conf`. What it does not place comes last, under `other`. */
  aisles: { name: string; items: ShoppingItem[] }[]
  /** What could not be counted as asked: cycles, missing recipes, recipes with errors. */
  messages: string[]
}

interface RecipeFile {
  path: string
  recipe: ParsedRecipe
}

type Follow = (fromPath: string, reference: string) => Promise<RecipeFile | undefined>
/** An ingredient at the amount that is needed, unrounded, with the path of the recipe that needs it. */
export type Purchase = Ingredient & { path: string }

interface Preparation extends RecipeFile {
  /** How many times its written size is needed in all, and how often it is made, which is what fixed amounts follow. */
  scale: number
  batches: number
  /** What each reference leads to. One that closes a cycle leads to null, and a missing one is left out. */
  uses: Map<string, Preparation | null>
}

const unplaced = 'other'

export async function shoppingList(
  wanted: (RecipeFile & { servings?: number })[],
  follow: Follow,
  aisleConf: string | undefined,
  units?: UnitSystem,
): Promise<ShoppingList> {
  const { purchases, messages } = await purchasesFor(wanted, follow)
  return { aisles: arrangePurchases(purchases, readAisles(aisleConf ?? ''), units), messages }
}

/** All that the recipes need, with the recipes that they use, but for tap water. */
export async function purchasesFor(
  wanted: (RecipeFile & { servings?: number })[],
  follow: Follow,
): Promise<{ purchases: Purchase[]; messages: string[] }> {
  const messages = new Set<string>()
  const purchases: Purchase[][] = []
  for (const { path, recipe, servings } of wanted) {
    const scale = scaleFor(recipe, servings)
    for (const warning of scalingWarnings(recipe, servings)) messages.add(`${path}: ${warning}`)
    const plan = await planOf({ path, recipe, scale, batches: 1, uses: new Map() }, follow, messages)
    for (const preparation of plan) purchases.push(prepare(preparation, messages))
  }
  const bought = purchases
    .flat()
    .filter(({ name }) => !isTapWater(name))
    .map(withCountAsUnit)
  for (const { path, name, amount } of bought) {
    if (!amount || !isUnscalable(amount)) continue
    messages.add(
      `${path}: ${quote(printAmount(amount))} of ${name} cannot be scaled or added up. Check how much to buy.`,
    )
  }
  return { purchases: bought, messages: [...messages] }
}

function withCountAsUnit(purchase: Purchase): Purchase {
  const { name, amount } = purchase
  const counted = amount && amount.unit === null && typeof amount.value !== 'string' && countedIn(name)
  return counted ? { ...purchase, name: counted.name, amount: { ...amount, unit: counted.unit } } : purchase
}

/** Each recipe that the dish needs, once, and after all that use it: so shared ones are summed, not walked again. */
async function planOf(dish: Preparation, follow: Follow, messages: Set<string>): Promise<Preparation[]> {
  const known = new Map([[dish.path, dish]])
  const trail = new Set<string>()
  const finished: Preparation[] = []
  async function visit(preparation: Preparation): Promise<void> {
    const { path, recipe, uses } = preparation
    const [error] = errorsOf(recipe)
    if (error) messages.add(`${path} has an error, so its ingredients may be missing. ${describeProblem(error)}`)
    trail.add(path)
    for (const reference of recipe.references) {
      const found = await follow(path, reference)
      if (!found) {
        messages.add(`${path} uses ${reference}, which was not found, so it is listed as something to buy.`)
      } else if (trail.has(found.path)) {
        messages.add(`Recipes form a cycle: ${path} uses ${found.path}, which leads back to it. Each is counted once.`)
        uses.set(reference, null)
      } else {
        const used = known.get(found.path) ?? { ...found, scale: 0, batches: 0, uses: new Map() }
        uses.set(reference, used)
        if (known.has(used.path)) continue
        known.set(used.path, used)
        await visit(used)
      }
    }
    trail.delete(path)
    finished.push(preparation)
  }
  await visit(dish)
  return finished.reverse()
}

/** Gives what must be bought for a recipe, and passes on to the recipes that it uses how much of them it needs. */
function prepare({ path, recipe, scale, batches, uses }: Preparation, messages: Set<string>): Purchase[] {
  const measured = new Set(recipe.ingredients.flatMap(({ reference, amount }) => (amount ? [reference] : [])))
  return recipe.ingredients.flatMap((ingredient) => {
    const { amount, reference } = ingredient
    const factor = amount?.fixed ? batches : scale
    const used = reference === null ? undefined : uses.get(reference)
    if (used === undefined) return [{ ...ingredient, amount: amount && multiplyAmount(amount, factor), path }]
    // Naming the pesto again in a later step does not call for a second batch.
    if (used === null || (!amount && measured.has(reference))) return []
    measured.add(reference)
    const share = amount ? shareOf(amount, used.recipe) : 1
    if (amount && share === undefined) {
      const asked = `${path} asks for ${printAmount(amount)} of ${used.path}`
      messages.add(`${asked}, which gives no yield in such a unit, so the whole recipe is counted.`)
    }
    used.scale += (share ?? 1) * factor
    used.batches += batches
    return []
  })
}

/** Spoons with a name in another language come from a metric kitchen. */
function isMetric({ unit }: Amount): boolean {
  const measure = measureOf(unit)
  return measure !== undefined && (measure.metric || unitWordOf(unit)?.language !== 'en')
}

/** The sums for one product. Unless a system is asked for, a sum is metric if any of its parts is. */
export function amountsToBuy(purchases: Purchase[], units: UnitSystem | undefined): Amount[] {
  const pastSpoons = purchases.some(
    ({ amount }) => measureOf(amount?.unit ?? null) && !isSpoon(measureOf(amount?.unit ?? null)),
  )
  const amounts = purchases.flatMap(({ name, note, amount }) => {
    return amount && units === 'metric' && pastSpoons ? weighed(amount, gramsInCup(name, note)) : (amount ?? [])
  })
  return sumAmounts(amounts).map((sum) => {
    const parts = amounts.filter(({ unit }) => measureOf(unit)?.kind === measureOf(sum.unit)?.kind)
    const system = units ?? (parts.some(isMetric) ? 'metric' : 'us')
    // 10 ml and 2 tbsp make 40 ml, and no number of spoons.
    const metricPart = system === 'metric' && parts.find(({ unit }) => measureOf(unit)?.metric)
    return toBuy(metricPart && !measureOf(sum.unit)?.metric ? inUnitOf(metricPart, sum) : sum, system)
  })
}

function inUnitOf(other: Amount, amount: Amount): Amount {
  return { ...multiplyAmount(amount, unitSize(amount) / unitSize(other)), unit: other.unit }
}

/** Adds up each product, rounds it to what one buys, and puts it in its aisle. */
export function arrangePurchases(purchases: Purchase[], conf: Aisles, units?: UnitSystem): ShoppingList['aisles'] {
  const { names, products } = conf
  const aisles = new Map<string, ShoppingItem[]>([...names, unplaced].map((name) => [name, []]))
  const keyOf = ({ name }: Purchase): string => keyIn(conf)(name)
  for (const same of groupsOf(purchases, keyOf)) {
    const amounts = amountsToBuy(same, units).map(showAmount)
    const [{ name }] = same
    aisles.get(products.get(keyOf(same[0]))?.aisle ?? unplaced)?.push({
      name: same.every((each) => spellingKey(each.name) === spellingKey(name)) ? name : productName(name),
      amounts,
      amount: amounts.map(({ amount }) => amount).join(' + '),
      optional: same.every(({ optional }) => optional),
      recipes: [...new Set(same.map(({ path }) => path))],
      ...(same.some(({ amount }) => isUnscalable(amount)) && { unscaled: true }),
    })
  }
  const { compare } = new Intl.Collator('en')
  return [...aisles]
    .filter(([, items]) => items.length > 0)
    .map(([name, items]) => ({ name, items: items.sort((a, b) => compare(a.name, b.name)) }))
}
