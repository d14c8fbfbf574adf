// The lines of a list for a recipe or a plan. They hold more than Stockpot needs, for CookCLI's sake: it knows a plan by
// its extension, leaves out a recipe that is not nested in the one that uses it, and takes each multiplier as final.
import { shareOf } from '../references.ts'
import { type Dish, portionsOf } from './entries.ts'
import { escaped } from './lines.ts'
import { referenceLine, writeMultiplier } from './list-file.ts'
import type { ShoppingContext } from './stored-list.ts'

const nested = (line: string): string => `  ${line}`

export async function recipeLines(dish: Dish, multiplier: number, context: ShoppingContext): Promise<string[]> {
  const shares = new Map<string, number>()
  for (const { reference, amount, optional } of dish.recipe?.ingredients ?? []) {
    const used = reference === null || optional ? undefined : await context.dishes.follow(dish.path, reference)
    if (!used || (!amount && shares.has(used.path))) continue
    const share = (amount && used.recipe && shareOf(amount, used.recipe)) || 1
    shares.set(used.path, (shares.get(used.path) ?? 0) + share * (amount?.fixed ? 1 : multiplier))
  }
  return [
    referenceLine(context.folder, dish.path, multiplier),
    ...[...shares].map(([path, share]) => nested(referenceLine(context.folder, path, share))),
  ]
}

export async function menuLines(menu: Dish, times: number, context: ShoppingContext): Promise<string[]> {
  const lines: string[] = []
  for (const { target, dish, multiplier } of await portionsOf(menu, context.dishes)) {
    if (dish) lines.push(...(await recipeLines(dish, multiplier * times, context)))
    else lines.push(escaped(target.replace(/^(\.\.\/)+/, './')) + writeMultiplier(multiplier * times))
  }
  return [referenceLine(context.folder, menu.path, times), ...lines.map(nested)]
}
