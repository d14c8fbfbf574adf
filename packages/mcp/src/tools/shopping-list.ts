import type { ShoppingList } from '@stockpot/cooklang'
import { StockpotError } from '@stockpot/core'
import { z } from 'zod'
import { servings, slug } from '../fields.ts'
import { firstOf, PAGE_CHARS, sizeOf, startOf } from '../paging.ts'
import { jsonTool } from '../tool.ts'

const MOST_MESSAGES = 50
const LONGEST_MESSAGE = 500

export const shoppingList = jsonTool({
  name: 'shopping_list',
  title: 'Make a shopping list',
  description: `Adds up the ingredients of several recipes, and of the recipes that they refer to, grouped by aisle. Amounts in units that convert are summed, and others stand side by side. Nothing is stored.`,
  scope: 'recipes:read',
  input: {
    recipes: z.array(z.strictObject({ slug, servings })).min(1).describe('The recipes to shop for.'),
    offset: z.int().min(0).default(0).describe('Items to skip: the next_offset of the page before.'),
  },
  output: {
    aisles: z
      .array(
        z.looseObject({ name: z.string(), items: z.array(z.looseObject({ name: z.string(), amount: z.string() })) }),
      )
      .describe('Each with its name and its items.'),
    messages: z.array(z.string()).describe('What could not be counted, such as a missing recipe or a cycle.'),
    next_offset: z.int().describe('Present while there are more items. Pass it as offset, with the same recipes.'),
  },
  async run({ recipes, offset }, { library, principal }) {
    return pageOfList(await library.recipes.shoppingList(principal, recipes), offset)
  },
})

/** As many whole items as a page holds, and at least one. */
function pageOfList({ aisles, messages }: ShoppingList, offset: number): ShoppingList & { next_offset?: number } {
  const all = aisles.flatMap(({ name, items }) => items.map((item) => ({ name, item })))
  if (offset > 0 && offset >= all.length) {
    throw new StockpotError('invalid', `The offset ${offset} is past the ${all.length} items of the list. Give less.`)
  }
  const shown = firstOf(messages, MOST_MESSAGES).map((message) => startOf(message, LONGEST_MESSAGE))
  const page: ShoppingList = { aisles: [], messages: shown }
  let room = PAGE_CHARS - sizeOf({ ...page, next_offset: all.length })
  for (const [index, { name, item }] of all.slice(offset).entries()) {
    const last = page.aisles.at(-1)
    const aisle = last?.name === name ? last : { name, items: [] }
    room -= sizeOf(item) + 1 + (aisle === last ? 0 : sizeOf(aisle))
    if (room < 0 && index > 0) return { ...page, next_offset: offset + index }
    if (aisle !== last) page.aisles.push(aisle)
    aisle.items.push(item)
  }
  return page
}
