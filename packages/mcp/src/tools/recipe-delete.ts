import { slug } from '../fields.ts'
import { jsonTool } from '../tool.ts'

export const recipeDelete = jsonTool({
  name: 'recipe_delete',
  title: 'Delete a recipe',
  description: `Moves a recipe to the trash at once, with no review. A person can restore it from there.`,
  scope: 'recipes:write',
  hints: { destructiveHint: true, idempotentHint: true },
  input: { slug },
  output: {},
  async run({ slug }, call) {
    await call.library.recipeWrites.delete(call.reader, slug)
    return { success: true }
  },
})
