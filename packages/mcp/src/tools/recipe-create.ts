import { z } from 'zod'
import { category } from '../fields.ts'
import { jsonTool } from '../tool.ts'

export const recipeCreate = jsonTool({
  name: 'recipe_create',
  title: 'Create a recipe',
  description: `Creates a recipe at once, with no review. Its slug comes from its title, and its file is CATEGORY/SLUG.cook. To let a person decide first, use propose.`,
  scope: 'recipes:write',
  hints: { destructiveHint: false, idempotentHint: false },
  input: {
    content: z
      .string()
      .describe(
        'Cooklang with a title, such as "---\\ntitle: Toast\\nservings: 1\\n---\\nToast @bread{2%slices} for ~{3%minutes}."',
      ),
    category,
  },
  output: { slug: z.string().describe('The slug of the new recipe.') },
  async run(recipe, call) {
    const { slug } = await call.library.recipeWrites.create(call.reader, recipe)
    return { success: true, slug }
  },
})
