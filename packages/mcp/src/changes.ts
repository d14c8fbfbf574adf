// One change of a change set, as the `propose` tool and the HTTP API both take it.
import type { ProposedChange, Verb } from '@stockpot/library'
import { z } from 'zod'
import { filePath } from './fields.ts'

// One object rather than a union, which some hosts cannot pass on to their models.
export const changeFields = z.strictObject({
  file_path: filePath,
  old_string: z.string().optional().describe('The passage to replace, as in edit.'),
  new_string: z.string().optional().describe('What should stand there instead.'),
  all: z.boolean().optional().describe('Replace every occurrence of old_string in the document.'),
  content: z
    .string()
    .optional()
    .describe('The whole text of a new file, or of a document that you have read to its end.'),
  append: z.string().optional().describe('Lines to add at the end of the document.'),
  move_to: z
    .string()
    .optional()
    .describe('The whole new path, to rename or move the document. Links and pictures follow.'),
  delete: z.boolean().optional().describe('Move the document to the trash.'),
  note: z.string().optional().describe("Your reason for this change, if it is not the set's."),
})

type Given = z.output<typeof changeFields> & { receipt?: string; ancestor?: string }

/** Some models fill every field, so an empty one asks for nothing. Empty content alone does: it clears the document. */
export function asChange(given: Given, context: z.core.$RefinementCtx): ProposedChange {
  const { file_path: path, old_string: old, new_string, all, content, append, move_to, note, receipt, ancestor } = given
  const verbs: (Verb | undefined)[] = []
  if (old || new_string || all)
    verbs.push(old === undefined || new_string === undefined ? undefined : { old, new: new_string, all })
  if (append) verbs.push({ append })
  if (move_to) verbs.push({ moveTo: move_to })
  if (given.delete) verbs.push({ delete: true })
  const isBlank = [old, new_string, append, move_to].every((field) => field === undefined)
  if (content || (content === '' && verbs.length === 0 && isBlank)) verbs.push({ content, ancestor })
  const [verb] = verbs
  if (verb && verbs.length === 1) return { ...verb, path, note, receipt }
  const message =
    'Give old_string and new_string, or content, or append, or move_to, or delete: true. For two of them, list two changes'
  context.issues.push({ code: 'custom', message, input: given })
  return z.NEVER
}
