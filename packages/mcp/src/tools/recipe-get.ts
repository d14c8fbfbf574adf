import type { RecipeContent } from '@stockpot/cooklang'
import { type RecipeSummary, StockpotError } from '@stockpot/core'
import { z } from 'zod'
import { withoutEmpty } from '../compact.ts'
import { servings, slug, units } from '../fields.ts'
import { PAGE_ROOM, sizeTwice } from '../paging.ts'
import { jsonTool } from '../tool.ts'

const TOO_LONG = 'The recipe is too long for one answer. Use read on its path to see all of it, and edit to change it.'

export const recipeGet = jsonTool({
  name: 'recipe_get',
  title: 'Get a recipe',
  description: `Gives one recipe, by slug or by id: its ingredients, cookware, steps and timers, and its Cooklang text in content. With servings, the amounts are scaled, and with units they and oven temperatures are converted; content stays as written. It counts as reading the document. Pending suggestions are left out; if pending is above 0, use read to see them.`,
  scope: 'recipes:read',
  input: {
    slug: slug.optional(),
    id: z.int().optional().describe('The id of the recipe, in place of slug.'),
    servings,
    units,
  },
  output: {
    id: z.int().describe('It stays the same when the recipe is renamed or moved.'),
    slug: z.string().describe('Its name for the other recipe tools.'),
    title: z.string().describe('Its title, else its file name.'),
    category: z.string().describe('The folder that holds it.'),
    path: z.string().describe('Its file_path for the document tools.'),
    ingredients: z
      .array(z.looseObject({ name: z.string() }))
      .describe(
        'Each with a name, a quantity, a unit and the printed amount. One that is unscaled holds a number that could not be scaled.',
      ),
    steps: z.array(z.looseObject({ text: z.string() })).describe('Each with its text and its timers.'),
    content: z.string().describe('The Cooklang text, unscaled and without pending suggestions.'),
    warnings: z.array(z.string()).describe('Problems in the text.'),
    pending: z.int().describe('How many suggestions wait in it.'),
    receipt: z.string().describe('Proof of this read, for a later change.'),
    left_out: z.array(z.string()).describe('The fields that did not fit in one answer. Use read to see it all.'),
  },
  async run({ slug, id, servings, units }, call) {
    const ref = slug || id
    if (ref === undefined) throw new StockpotError('invalid', 'Give the slug or the id of a recipe, from recipe_list.')
    const { library, principal, reader } = call
    const recipe = await library.recipes.get(principal, ref, servings, units)
    const answer = fitted({ ...compact(recipe), pending: await library.reads.pendingIn(principal, recipe.id) })
    const part = 'content' in answer ? undefined : { from: 0, to: 0 }
    const [receipt] = await library.reads.count(reader, [{ file: recipe, base: recipe.content, part }])
    return { ...answer, receipt }
  },
})

/** Without what only a screen needs, and what `content` says as well: metadata, notes and the parts of steps. */
function compact(recipe: RecipeSummary & RecipeContent & { content: string }): object {
  const { id, slug, title, category, path, servings, scale, cookware, content, warnings } = recipe
  const ingredients = recipe.ingredients.map(({ name, quantity, unit, ...rest }) => ({
    name,
    quantity,
    unit,
    ...withoutEmpty(rest),
  }))
  const steps = recipe.steps.map(({ text, timers, section }, index) => {
    const startsSection = section !== (recipe.steps[index - 1]?.section ?? null)
    return { ...(startsSection && { section }), text, timers }
  })
  return {
    id,
    slug,
    title,
    category,
    path,
    servings,
    ...(scale !== 1 && { scale }),
    ingredients,
    cookware,
    steps,
    content,
    warnings,
  }
}

/** Leaves out whole fields, the largest first. Content that was cut could come back in an update, and erase the rest. */
function fitted(recipe: object): object {
  if (sizeTwice(recipe) <= PAGE_ROOM) return recipe
  const left_out: string[] = []
  const answer: Record<string, unknown> = { ...recipe, left_out, note: TOO_LONG }
  const fields = Object.entries(recipe).map(([name, value]) => ({ name, size: sizeTwice(value ?? null) }))
  for (const { name } of fields.sort((a, b) => b.size - a.size)) {
    delete answer[name]
    left_out.push(name)
    if (sizeTwice(answer) <= PAGE_ROOM) break
  }
  return answer
}
