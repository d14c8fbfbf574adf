import { categoryAmong } from '@stockpot/library'
import { z } from 'zod'
import { fit, largestPage, PAGE_ROOM, sizeTwice } from '../paging.ts'
import { jsonTool } from '../tool.ts'

export const recipeList = jsonTool({
  name: 'recipe_list',
  title: 'List recipes',
  description: `Lists recipes with their ids, slugs and paths, and the valid categories. A recipe must pass every filter that is given. While the answer has next_cursor there are more: pass it as cursor, with the same filters.`,
  scope: 'recipes:read',
  input: {
    query: z.string().optional().describe('Words that must all be in the title, path, tags or ingredients.'),
    category: z.string().optional().describe('Only this category: a folder, with those inside it.'),
    tag: z.string().optional().describe('Only recipes with this tag.'),
    ingredient: z.string().optional().describe('Only recipes with an ingredient whose name holds this.'),
    have: z
      .array(z.string())
      .max(1000)
      .optional()
      .describe('Ingredients at hand. Ranks recipes by how little is missing, each with missing.'),
    pantry: z.boolean().optional().describe('As have, with what config/pantry.conf has in stock.'),
    limit: z.int().min(1).default(100).describe('The most recipes to give. Fewer come if a page is full.'),
    cursor: z.string().optional().describe('The next_cursor of the page before.'),
  },
  output: {
    recipes: z
      .array(
        z.looseObject({ id: z.int(), slug: z.string(), title: z.string(), category: z.string(), path: z.string() }),
      )
      .describe('Sorted by slug, unless ranked.'),
    categories: z.array(z.string()).describe('Every valid category.'),
    more_categories: z.int().describe('How many categories did not fit. Every folder that holds a recipe is one.'),
    next_cursor: z.string().describe('Present while there are more.'),
  },
  run: (query, { library, principal }) =>
    largestPage(query.limit, async (limit) => {
      const have = query.have?.length ? query.have : undefined
      const list = await library.recipes.list(principal, { ...query, have, limit })
      if (query.category && list.recipes.length === 0) categoryAmong(list.categories, query.category)
      const categories = fit(list.categories, PAGE_ROOM / 8).lines
      const more_categories = list.categories.length - categories.length
      const answer = { ...list, categories, ...(more_categories > 0 && { more_categories }) }
      return { answer, items: list.recipes.length, size: sizeTwice(answer) }
    }),
})
