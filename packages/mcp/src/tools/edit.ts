import { z } from 'zod'
import { filePath, receipt } from '../fields.ts'
import { deadLinkLines, effectLines } from '../suggestion-lines.ts'
import { textTool } from '../tool.ts'

const outcomes = { created: 'was made', revised: 'was revised', repeated: 'was already pending' }

export const edit = textTool({
  name: 'edit',
  title: 'Suggest an edit',
  description: `Suggests replacing one passage of a document. People see it at once as {--old--}{++new++}, and the text changes only if one of them accepts it. Read the document first. old_string must occur exactly once: copy it from read, without the line numbers, and keep it as short as is unique. To add text, replace a neighbouring passage with itself plus the addition. Never put suggestion marks in either string. To revise your own pending suggestion, give the same old_string again. A passage inside someone else's suggestion is refused, and so is an edit that would break a recipe's Cooklang, a note's front matter or a canvas's JSON. For several changes, a whole text, an append, a new or empty file, a rename or a deletion, use propose.`,
  scope: 'recipes:suggest',
  hints: { destructiveHint: false, idempotentHint: true },
  input: {
    file_path: filePath,
    old_string: z.string().describe('The passage to replace, exactly as the document has it.'),
    new_string: z.string().describe('What should stand there instead. Empty to suggest deleting the passage.'),
    note: z.string().optional().describe('Your reason, in a sentence, for the person who decides.'),
    receipt,
  },
  absent: { replace_all: 'Call propose, and give the change all: true.' },
  async run({ file_path: path, old_string: old, new_string, ...rest }, call) {
    const made = await call.library.suggestions.edit(call.reader, { path, old, new: new_string, ...rest })
    const place = `${made.path}${made.line ? `, line ${made.line}` : ''}`
    return {
      text: `Suggestion ${made.id} ${outcomes[made.outcome]} in ${place}. It waits for a person to accept or reject it.`,
      notes: [...deadLinkLines(made.dead_links), ...effectLines(made.effects)],
      suggested: { id: made.id, document_id: made.document_id },
    }
  },
})
