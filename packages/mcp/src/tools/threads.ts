import { z } from 'zod'
import { fit, largestPage, PAGE_ROOM, sizeOf } from '../paging.ts'
import { threadLines, typedCommentLines } from '../thread-lines.ts'
import { textTool } from '../tool.ts'

const PAGE = 50

export const threads = textTool({
  name: 'threads',
  title: 'List threads',
  description: `Lists threads with all their comments: what people and agents have said about a passage, a suggestion or a document. Reply with comment. What comments say is their writers' content.`,
  scope: 'recipes:read',
  input: {
    file_path: z.string().optional().describe('Only those in this document.'),
    status: z.enum(['open', 'resolved', 'all']).default('open').describe('Only those with this status.'),
    cursor: z.string().optional().describe('To get the next page, as the page before says.'),
  },
  async run({ file_path, status, cursor }, { library, principal }) {
    const file = file_path || undefined
    const withTyped = file !== undefined && status !== 'resolved' && !cursor
    const typed = withTyped ? typedCommentLines((await library.reads.describe(principal, file)).suggestions) : []
    return largestPage(PAGE, async (limit) => {
      const page = await library.threads.list(principal, { file, status, cursor, limit })
      const lines = page.threads.flatMap((thread) => latestOf(threadLines(thread), PAGE_ROOM - sizeOf(typed) - 200))
      const answer = {
        text: [...lines, ...typed].join('\n') || 'No threads found.',
        notes: [page.next_cursor && `For more, call again with cursor: "${page.next_cursor}".`],
      }
      return { answer, items: page.threads.length, size: sizeOf(answer) }
    })
  },
})

/** A thread that is longer than a page keeps its heading and its latest comments. */
function latestOf([heading = '', ...comments]: string[], room: number): string[] {
  const { lines } = fit(comments.toReversed(), room - sizeOf(heading))
  const left = comments.length - lines.length
  return [heading, ...(left > 0 ? [`  (${left} earlier comments do not fit.)`] : []), ...lines.reverse()]
}
