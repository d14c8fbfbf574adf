import { z } from 'zod'
import { PAGE_ROOM } from '../paging.ts'
import { jsonTool } from '../tool.ts'

export const wait = jsonTool({
  name: 'wait',
  title: 'Wait for a mention, reply or decision',
  description: `Returns what concerns you as soon as there is any, or no events after the timeout: a mention of you, a reply in your thread or on your suggestion, a decision on your suggestion with its reason, or a new suggestion that you may decide. A decision on a change set is one event, in which others counts the rest of its suggestions. Answer a mention or reply with comment, giving its thread_id as thread. Once you have dealt with the events, call again with the cursor; without it, you get them again.`,
  scope: 'recipes:read',
  input: {
    cursor: z.string().optional().describe('From the last answer. It acknowledges the events of that answer.'),
    // Hosts give up on a call after a minute.
    timeout: z.number().min(0).default(30).describe('Seconds to wait, at most 300. 0 only looks.'),
  },
  output: {
    events: z
      .array(z.looseObject({ id: z.string(), type: z.string(), path: z.string() }))
      .describe('The oldest first.'),
    cursor: z.string().describe('For the next call.'),
  },
  run: ({ cursor, timeout }, { library, principal, signal }) =>
    // An answer holds each event twice, once as JSON inside a string.
    library.eventLog.next(principal, {
      cursor,
      waitMs: timeout * 1000,
      signal,
      asAgent: true,
      folded: true,
      mostChars: PAGE_ROOM / 3,
    }),
})
