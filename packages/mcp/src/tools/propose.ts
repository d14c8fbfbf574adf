import { z } from 'zod'
import { asChange, changeFields } from '../changes.ts'
import { receipt } from '../fields.ts'
import { firstOf } from '../paging.ts'
import { deadLinkLines, effectLines, placeOf } from '../suggestion-lines.ts'
import { textTool } from '../tool.ts'

const MOST_NAMED = 100

export const propose = textTool({
  name: 'propose',
  title: 'Suggest a set of changes',
  description: `Suggests changes to one or many documents as one change set, which a person can accept or reject as a whole. If one fails, none is made. Read each existing document first. A change has file_path and one of: old_string and new_string, as in edit, with all: true for every occurrence; content, the whole text; append; move_to; delete: true. For a rewrite, a moved section or an empty document, give content and the receipt: only what differs from the version you read is marked, and what others typed since is kept. To edit and rename a document, list two changes with its present path. A new recipe is content at a path such as "mains/red-lentil-dal.cook"; start it with front matter that has its title.`,
  scope: 'recipes:suggest',
  hints: { destructiveHint: false, idempotentHint: true },
  // With accept, it overwrites and deletes at once, and a second append adds the lines again.
  writerHints: { destructiveHint: true, idempotentHint: false },
  input: {
    title: z.string().describe('What the set does, in a few words, such as "Make the dal vegan".'),
    note: z.string().optional().describe('Your reasons, for the person who decides.'),
    changes: z
      .array(changeFields.extend({ receipt }).transform(asChange))
      .min(1)
      .describe('The changes. They must not overlap.'),
    accept: z
      .boolean()
      .optional()
      .describe(
        'Apply the set at once, with no review. It needs recipes:write. Use it only when asked to change things directly.',
      ),
  },
  absent: { replace_all: 'Give the change all: true.' },
  async run(proposal, call) {
    const { id, suggestions, effects, dead_links } = await call.library.suggestions.propose(call.reader, proposal)
    const lines = suggestions.map(
      (one) => `- ${one.id} in ${one.kind === 'file_move' ? one.old : one.path}${placeOf(one)}`,
    )
    const fate = proposal.accept
      ? 'was applied. Its changes:'
      : 'waits for a person to accept or reject it. Its suggestions:'
    return {
      text: [
        `Change set ${id} ${fate}`,
        ...firstOf(lines, MOST_NAMED, `Call suggestions with change_set: "${id}" for all.`),
      ].join('\n'),
      notes: [...deadLinkLines(dead_links), ...effectLines(effects)],
      suggested: { change_set: id },
    }
  },
})
