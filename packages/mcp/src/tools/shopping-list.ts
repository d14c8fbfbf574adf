import type { ShoppingList } from '@stockpot/cooklang'
import { StockpotError } from '@stockpot/core'
import { z } from 'zod'
import { withoutEmpty } from '../compact.ts'
import { servings, slug, units } from '../fields.ts'
import { firstOf, PAGE_ROOM, sizeTwice, startOf } from '../paging.ts'
import { jsonTool } from '../tool.ts'

const MOST_MESSAGES = 50
const LONGEST_TEXT = 500

export const shoppingList = jsonTool({
  name: 'shopping_list',
  title: 'Make a shopping list',
  description: `Adds up the ingredients of several recipes, and of the recipes that they refer to, grouped by aisle. Amounts in units that convert are summed, and others stand side by side. Sums are rounded up to what one buys, and tap water is left out. Give recipes, or menu for a plan, or neither for the household's stored list (.shopping-list), whose items say if they are checked. A plan's list and the stored one allow for the pantry: an item that is in_stock need not be bought, and for another with stock or bought, amount is only what is still to buy. Nothing is changed.`,
  scope: 'recipes:read',
  input: {
    recipes: z.array(z.strictObject({ slug, servings })).optional().describe('The recipes to shop for.'),
    menu: z.string().optional().describe('The path of a .menu file, in place of recipes.'),
    units,
    offset: z.int().min(0).default(0).describe('Items to skip: the next_offset of the page before.'),
  },
  output: {
    aisles: z
      .array(
        z.looseObject({ name: z.string(), items: z.array(z.looseObject({ name: z.string(), amount: z.string() })) }),
      )
      .describe(
        'Each with its name and its items. An item has a name and an amount, and optional if every recipe can do without it.',
      ),
    messages: z
      .array(z.string())
      .describe('What could not be counted, such as a missing recipe, a cycle or an amount that cannot be scaled.'),
    next_offset: z.int().describe('Present while there are more items. Pass it as offset, with the same arguments.'),
  },
  async run({ recipes, menu, units, offset }, { library, principal }) {
    // Some models fill every field, so an empty one asks for nothing.
    if (recipes?.length && menu) throw new StockpotError('invalid', 'Give recipes or menu, not both.')
    if (recipes?.length) return pageOfList(await library.recipes.shoppingList(principal, recipes, units), offset)
    const { shopping, reads } = library
    if (menu)
      return pageOfList(
        await shopping.forMenu(principal, await reads.existingPathMeant(principal, menu), units),
        offset,
      )
    // The stored list could be taken for the sum of no recipes.
    if (recipes)
      throw new StockpotError('invalid', 'recipes is empty. Give at least one, or leave it out for the stored list.')
    const list = await shopping.list(principal, units)
    const outdated = list.entries.flatMap(({ outdated, path }) =>
      outdated ? `${path} has changed since it was put on the list, which still has its earlier recipes.` : [],
    )
    return pageOfList({ ...list, messages: [...outdated, ...list.messages] }, offset)
  },
})

interface ListPage {
  aisles: { name: string; items: object[] }[]
  messages: string[]
  next_offset?: number
}

/** `amount` says what `amounts` does, and the caller knows the recipes. */
function compact({
  name,
  amount,
  amounts: _,
  recipes: __,
  to_tick: ___,
  to_untick: ____,
  ...rest
}: ShoppingList['aisles'][number]['items'][number] & { to_tick?: string[]; to_untick?: string[] }): object {
  return { name: startOf(name, LONGEST_TEXT), amount: startOf(amount, LONGEST_TEXT), ...withoutEmpty(rest) }
}

/** As many whole items as a page holds, and at least one. */
function pageOfList({ aisles, messages }: ShoppingList, offset: number): ListPage {
  const all = aisles.flatMap(({ name, items }) =>
    items.map((item) => ({ name: startOf(name, LONGEST_TEXT), item: compact(item) })),
  )
  if (offset > 0 && offset >= all.length) {
    throw new StockpotError('invalid', `The offset ${offset} is past the ${all.length} items of the list. Give less.`)
  }
  const shown = firstOf(
    messages.map((message) => startOf(message, LONGEST_TEXT)),
    MOST_MESSAGES,
  )
  const page: ListPage = { aisles: [], messages: shown }
  let room = PAGE_ROOM - sizeTwice({ ...page, next_offset: all.length })
  for (const [index, { name, item }] of all.slice(offset).entries()) {
    const last = page.aisles.at(-1)
    const aisle = last?.name === name ? last : { name, items: [] }
    room -= sizeTwice(item) + (aisle === last ? 0 : sizeTwice(aisle))
    if (room < 0 && index > 0) return { ...page, next_offset: offset + index }
    if (aisle !== last) page.aisles.push(aisle)
    aisle.items.push(item)
  }
  return page
}
