import { StockpotError } from '@stockpot/core'
import { z } from 'zod'
import { firstOf } from '../paging.ts'
import { textTool } from '../tool.ts'

const MOST_PROBLEMS = 20

export const recipeImport = textTool({
  name: 'recipe_import',
  title: 'Import a recipe',
  description: `Converts a recipe's web page, or its plain text, to Cooklang and proposes it as a new recipe for a person to accept. A page's picture comes with it. Give url or text. Use this in place of writing the Cooklang yourself. To mend the result, propose the same path with new content.`,
  scope: 'recipes:suggest',
  hints: { destructiveHint: false, idempotentHint: true, openWorldHint: true },
  input: {
    url: z.string().max(8000).optional().describe('The address of a public page, as the person gave it.'),
    text: z.string().optional().describe('A title, then an ingredient on each line, then the steps.'),
    category: z.string().optional().describe('One that recipe_list gives, such as "mains".'),
  },
  async run({ url, text, category }, { library, reader, signal }) {
    const source = url && !text ? { url } : text && !url ? { text } : undefined
    if (!source) throw new StockpotError('invalid', 'Give either url or text, and not both.')
    const { changeSet, recipes, problems } = await library.importProposals.propose(reader, source, category, signal)
    const shown = recipes.map(
      ({ path, text, hasPicture }) => `${path}${hasPicture ? ', with its picture' : ''}:\n${text}`,
    )
    return {
      text: [`Change set ${changeSet.id} waits for a person to accept or reject it. It adds:`, ...shown].join('\n'),
      notes: firstOf(
        problems.map(({ message }) => message),
        MOST_PROBLEMS,
        'Compare the recipe with its source.',
      ),
      suggested: { change_set: changeSet.id },
    }
  },
})
