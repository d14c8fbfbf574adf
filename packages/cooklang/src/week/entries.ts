// What the lines of a list stand for, and all that they need.
import { isMenuPath, nameOf } from '@stockpot/core'
import { type Amount, multiplyAmount, printAmount } from '../amounts.ts'
import type { ParsedRecipe } from '../recipe.ts'
import { shareOf } from '../references.ts'
import { type Purchase, purchasesFor } from '../shopping.ts'
import { type ListLine, multiplierOf, readList } from './list-file.ts'
import { readMenu, recipesIn } from './menu.ts'

/** A recipe or a plan. A browser that is offline may know of one without having its `recipe` or `menu`. */
export interface Dish {
  id: number
  path: string
  title: string
  recipe?: ParsedRecipe
  menu?: string
}

/** The recipes and plans that one person may see. */
export interface Dishes {
  byId(id: number): Promise<Dish | undefined>
  follow(fromPath: string, reference: string): Promise<Dish | undefined>
}

export interface ShoppingEntry {
  /** Names it in a change. For a recipe or a plan it outlasts a move. */
  key: string
  /** `missing` is a reference that leads nowhere. */
  kind: 'recipe' | 'menu' | 'item' | 'missing'
  name: string
  id?: number
  path?: string
  /** Of a recipe that names no servings, they count batches. */
  servings?: number
  base_servings?: number | null
  amount?: string
  /** What a plan brings. */
  recipes?: ShoppingEntry[]
  /** The plan has other recipes or servings by now. */
  outdated?: true
}

export interface Resolved {
  line: ListLine
  key: string
  dish: Dish | undefined
}

/** One recipe of a plan, and how many times its written size is needed. */
export interface Portion {
  target: string
  dish: Dish | undefined
  multiplier: number
}

export const keyOfFile = (id: number): string => `file ${id}`

export async function resolveList(listPath: string, text: string, dishes: Dishes): Promise<Resolved[]> {
  const resolved: Resolved[] = []
  for (const line of readList(text)) {
    const dish = line.isReference ? await dishes.follow(listPath, line.name) : undefined
    const written = `line ${line.name.toLowerCase()} ${line.amount ? printAmount(line.amount) : ''}`
    resolved.push({ line, dish, key: dish ? keyOfFile(dish.id) : written.trim() })
  }
  return resolved
}

function multiplierFor(amount: Amount | null, dish: Dish | undefined): number {
  return (amount && shareOf(amount, dish?.recipe ?? { servings: null, yields: null })) || 1
}

/** How many a plan's `{2}`, `{4%servings}` or `{}` feeds. */
export function servingsOf(amount: Amount | null, dish: Dish): number {
  return multiplierFor(amount, dish) * (dish.recipe?.servings ?? 1)
}

/** A recipe that a plan names twice is cooked twice. */
export async function portionsOf({ path, menu = '' }: Dish, dishes: Dishes): Promise<Portion[]> {
  const portions: Portion[] = []
  for (const { target, amount } of recipesIn(readMenu(menu).flatMap(({ entries }) => entries))) {
    const dish = await dishes.follow(path, target)
    portions.push({ target, dish, multiplier: multiplierFor(amount, dish) })
  }
  return portions
}

export function recipeEntry(
  { target, dish, multiplier }: Portion,
  key = dish ? keyOfFile(dish.id) : target,
): ShoppingEntry {
  if (!dish) return { key, kind: 'missing', name: nameOf(target) }
  const base_servings = dish.recipe?.servings ?? null
  // A third is written as 0.33333333, and three of those must not come to less or more than one.
  const servings = Math.min(1e6, Number((multiplier * (base_servings ?? 1)).toPrecision(6)))
  return { key, kind: 'recipe', name: dish.title, id: dish.id, path: dish.path, servings, base_servings }
}

/** The lines under a plan say what it held when it was added, as other programs read them. */
async function listedPortions(listPath: string, line: ListLine, dishes: Dishes): Promise<Portion[]> {
  const portions: Portion[] = []
  for (const child of line.children)
    portions.push({
      target: child.name,
      dish: await dishes.follow(listPath, child.name),
      multiplier: multiplierOf(child),
    })
  return portions
}

function summaryOf(portions: Portion[]): string {
  const parts = portions.map(({ target, dish, multiplier }) => `${dish?.id ?? nameOf(target)} ${multiplier.toFixed(4)}`)
  return parts.sort().join()
}

export interface Needs {
  entries: ShoppingEntry[]
  /** That of a free item has the list's path. */
  purchases: Purchase[]
  messages: string[]
}

export async function needsOf(listPath: string, text: string, dishes: Dishes): Promise<Needs> {
  const { entries, purchases, messages }: Needs = { entries: [], purchases: [], messages: [] }
  const wanted: Parameters<typeof purchasesFor>[0] = []
  const plain = { alias: null, note: null, reference: null, optional: false }
  const want = (portion: Portion, key?: string): ShoppingEntry => {
    const [{ dish }, entry] = [portion, recipeEntry(portion, key)]
    if (dish?.recipe) wanted.push({ path: dish.path, recipe: dish.recipe, servings: entry.servings })
    else if (!dish)
      messages.push(`${entry.name} was not found, so its ingredients are left out. It may be in the trash.`)
    else if (dish.menu !== undefined) messages.push(`${dish.title} is a plan within a plan. Add it to the list itself.`)
    else messages.push(`The ingredients of ${dish.title} follow when there is a connection.`)
    return entry
  }
  for (const { line, dish, key } of await resolveList(listPath, text, dishes)) {
    const { name, amount } = line
    const multiplier = multiplierOf(line)
    if (!line.isReference) {
      entries.push({ key, kind: 'item', name, amount: amount ? printAmount(amount) : '' })
      purchases.push({ ...plain, name, amount, path: listPath })
    } else if (dish && isMenuPath(dish.path)) {
      const planned = (await portionsOf(dish, dishes)).map((each) => ({
        ...each,
        multiplier: each.multiplier * multiplier,
      }))
      const portions = line.children.length > 0 ? await listedPortions(listPath, line, dishes) : planned
      const recipes = portions.map((portion) => want(portion))
      const entry: ShoppingEntry = { key, kind: 'menu', name: dish.title, id: dish.id, path: dish.path, recipes }
      if (dish.menu !== undefined && summaryOf(planned) !== summaryOf(portions)) entry.outdated = true
      entries.push(entry)
      for (const loose of readMenu(dish.menu ?? '').flatMap((day) => day.entries.flatMap((each) => each.ingredients)))
        purchases.push({
          ...plain,
          ...loose,
          amount: loose.amount && multiplyAmount(loose.amount, multiplier),
          path: dish.path,
        })
    } else {
      const entry = want({ target: name, dish, multiplier }, key)
      // Other programs write a recipe twice for two batches.
      const same = dish && entries.find(({ id }) => id === dish.id)
      if (same) same.servings = (same.servings ?? 0) + (entry.servings ?? 0)
      else entries.push(entry)
    }
  }
  const needed = await purchasesFor(wanted, async (from, reference) => {
    const { path = '', recipe } = (await dishes.follow(from, reference)) ?? {}
    return recipe && { path, recipe }
  })
  return {
    entries,
    purchases: purchases.concat(needed.purchases),
    messages: [...new Set([...messages, ...needed.messages])],
  }
}
