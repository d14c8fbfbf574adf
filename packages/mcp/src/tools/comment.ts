import { StockpotError } from '@stockpot/core'
import { z } from 'zod'
import { subjectOf } from '../thread-lines.ts'
import { textTool } from '../tool.ts'

export const comment = textTool({
  name: 'comment',
  title: 'Comment or reply',
  description: `Asks, answers or explains in a thread, without changing any text. Give one of: thread, to reply; suggestion, to discuss one; or file_path, to start a thread on a passage (quote) or on the whole document. @Name tells a person. Your comments wake no other agent. If a reply asks you to change your suggestion, revise it with edit, and then say so here.`,
  scope: 'recipes:suggest',
  hints: { destructiveHint: false, idempotentHint: false },
  input: {
    thread: z.string().optional().describe('The id of a thread, from wait, read or threads.'),
    suggestion: z.string().optional().describe('The id of a suggestion.'),
    file_path: z.string().optional().describe('The document to start a thread in.'),
    quote: z.string().optional().describe('With file_path: the passage, which must occur exactly once.'),
    text: z.string().optional().describe('The comment, in plain text.'),
    resolve: z.boolean().optional().describe('With thread: true closes it once it is settled, false reopens it.'),
  },
  async run({ thread, suggestion, file_path, quote, text, resolve }, { library: { threads }, principal }) {
    // Models often repeat the path beside an id, which does no harm.
    const target = thread
      ? { thread: thread.trim() }
      : suggestion
        ? { suggestion: suggestion.trim() }
        : file_path && { file: file_path, quote }
    if (!target) throw new StockpotError('invalid', 'Say where the comment goes: give thread, suggestion or file_path.')
    if (!text && 'thread' in target && target.thread && resolve !== undefined) {
      const changed = await threads.setStatus(principal, target.thread, resolve ? 'resolved' : 'open')
      return { text: `Thread ${changed.id} in ${changed.path} is ${changed.status}.` }
    }
    const posted = await threads.comment(principal, target, text ?? '', { resolve })
    const what = posted.comments.length === 1 ? 'was started' : 'has your reply'
    return {
      text: `Thread ${posted.id} ${what}, in ${posted.path}, ${subjectOf(posted)}. It is ${posted.status}.`,
      notes: posted.notices,
    }
  },
})
