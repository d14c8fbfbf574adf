import { z } from 'zod'
import { category, receipt, slug } from '../fields.ts'
import { jsonTool } from '../tool.ts'

export const recipeUpdate = jsonTool({
  name: 'recipe_update',
  title: 'Rewrite a recipe',
  description: `Replaces a recipe's text at once, with no review. Call recipe_get first, change its content, and send the whole of it with the receipt. What others have typed since is kept; if they changed a line that you changed, or a suggestion is pending on it, nothing is written. A new title gives a new slug and file name, and a new category moves the file; links and pictures follow. To let a person decide first, use edit.`,
  scope: 'recipes:write',
  hints: { destructiveHint: true, idempotentHint: false },
  input: {
    slug,
    content: z.string().describe('The whole new Cooklang text, with its front matter.'),
    category,
    receipt,
  },
  output: { slug: z.string().describe('Its slug from now on.') },
  async run(recipe, call) {
    const { slug } = await call.library.recipeWrites.update(call.reader, recipe)
    return { success: true, slug }
  },
})
