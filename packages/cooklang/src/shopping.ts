import { type Aisles, productKey, readAisles } from './aisles.ts'
import {
  type Amount,
  amountKey,
  groupsOf,
  multiplyAmount,
  printAmount,
  type ShownAmount,
  showAmount,
  sumAmounts,
  unitSize,
} from './amounts.ts'
import { describeProblem, errorsOf, type Ingredient, type ParsedRecipe, scaleFor, scalingWarnings } from './recipe.ts'

export interface ShoppingItem {
  name: string
  /** One sum for each kind of unit, such as 200 g and 2 cups. Empty if no recipe gives an amount. */
  amounts: ShownAmount[]
  /** The sums side by side: `200 g + 2 cups`. */
  amount: string
  /** Whether every recipe can do without it. */
  optional: boolean
  /** The paths of the recipes that need it. */
  recipes: string[]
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
type Purchase = Ingredient & { path: string }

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
): Promise<ShoppingList> {
  const messages = new Set<string>()
  const purchases: Purchase[][] = []
  for (const { path, recipe, servings } of wanted) {
    const scale = scaleFor(recipe, servings)
    for (const warning of scalingWarnings(recipe, servings)) messages.add(`${path}: ${warning}`)
    const plan = await planOf({ path, recipe, scale, batches: 1, uses: new Map() }, follow, messages)
    for (const preparation of plan) purchases.push(prepare(preparation, messages))
  }
  return { aisles: arrange(purchases.flat(), readAisles(aisleConf ?? '')), messages: [...messages] }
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

/** `{2}` is twice the recipe, `{4%servings}` goes by its servings, and `{150%ml}` by its yield. */
function shareOf(amount: Amount, recipe: ParsedRecipe): number | undefined {
  if (typeof amount.value === 'string') return undefined
  const asked = amount.value.high
  if (amount.unit === null) return asked
  if (/^(servings?|portions?)$/i.test(amount.unit)) return asked / (recipe.servings ?? 1)
  const { yields } = recipe
  if (!yields || typeof yields.value === 'string' || amountKey(yields) !== amountKey(amount)) return undefined
  return yields.value.low > 0 ? (asked * unitSize(amount)) / (yields.value.low * unitSize(yields)) : undefined
}

function arrange(purchases: Purchase[], { names, products }: Aisles): ShoppingList['aisles'] {
  const aisles = new Map<string, ShoppingItem[]>([...names, unplaced].map((name) => [name, []]))
  const keyOf = ({ name }: Purchase): string => productKey(products.get(productKey(name))?.name ?? name)
  for (const same of groupsOf(purchases, keyOf)) {
    const amounts = sumAmounts(same.flatMap(({ amount }) => amount ?? [])).map(showAmount)
    aisles.get(products.get(keyOf(same[0]))?.aisle ?? unplaced)?.push({
      name: same[0].name,
      amounts,
      amount: amounts.map(({ amount }) => amount).join(' + '),
      optional: same.every(({ optional }) => optional),
      recipes: [...new Set(same.map(({ path }) => path))],
    })
  }
  const { compare } = new Intl.Collator('en')
  return [...aisles]
    .filter(([, items]) => items.length > 0)
    .map(([name, items]) => ({ name, items: items.sort((a, b) => compare(a.name, b.name)) }))
}
