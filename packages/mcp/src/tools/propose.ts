import type { ProposedChange } from '@stockpot/library'
import { z } from 'zod'
import { filePath, receipt } from '../fields.ts'
import { effectLines } from '../suggestion-lines.ts'
import { textTool } from '../tool.ts'

// One object rather than a union of two, which some hosts cannot pass on to their models.
const change = z
  .strictObject({
    file_path: filePath,
    old_string: z.string().optional().describe('For an existing document: the passage to replace, as in edit.'),
    new_string: z.string().optional().describe('For an existing document: what should stand there instead.'),
    content: z.string().optional().describe('For a new file: its whole text, in place of the two strings.'),
    receipt,
  })
  .transform((given, context): ProposedChange => {
    const { file_path: path, old_string: old, new_string, content, receipt } = given
    if (old !== undefined && new_string !== undefined && !content) return { path, old, new: new_string, receipt }
    if (content !== undefined && !old && !new_string) return { path, content }
    const message = 'Give old_string and new_string for an existing document, or content alone for a new file'
    context.issues.push({ code: 'custom', message, input: given })
    return z.NEVER
  })

export const propose = textTool({
  name: 'propose',
  title: 'Suggest a set of changes',
  description: `Suggests several changes as one change set, which a person can accept or reject as a whole. Changes may be in different documents, and may be new files. If one fails, none is made. A change to an existing document follows the rules of edit, so read that document first. A new recipe is a change with content and a path such as "mains/red-lentil-dal.cook"; start it with front matter that has its title.`,
  scope: 'recipes:suggest',
  hints: { destructiveHint: false, idempotentHint: true },
  input: {
    title: z.string().describe('What the set does, in a few words, such as "Make the dal vegan".'),
    note: z.string().optional().describe('Your reasons, for the person who decides.'),
    changes: z.array(change).min(1).describe('The changes. They must not overlap.'),
  },
  absent: { replace_all: 'List each place as a change of its own.' },
  async run(proposal, call) {
    const { id, suggestions, effects } = await call.library.suggestions.propose(call.reader, proposal)
    const lines = suggestions.map(({ id, path, line }) => `- ${id} in ${path}${line ? `, line ${line}` : ''}`)
    return {
      text: [`Change set ${id} waits for a person to accept or reject it. Its suggestions:`, ...lines].join('\n'),
      notes: effectLines(effects),
      suggested: { change_set: id },
    }
  },
})
