import { z } from 'zod'
import { fit, NO_MATCHES } from '../paging.ts'
import { textTool } from '../tool.ts'

export const search = textTool({
  name: 'search',
  title: 'Search the library',
  description: `Full-text search of recipes and notes, the best match first. Each hit is a path, and under it a snippet. Give a few plain words: case and accents are ignored, and where no document has them all, those with some are given. Text that is only suggested is not searched.`,
  scope: 'recipes:read',
  input: {
    query: z.string().describe('The words to look for.'),
    path: z.string().optional().describe('A folder to search in.'),
    limit: z.int().min(1).default(20).describe('The most hits to give. No more than 100 are given.'),
  },
  async run({ limit, ...query }, { library, principal }) {
    const most = Math.min(limit, 100)
    const hits = await library.queries.search(principal, { ...query, limit: most })
    if (hits.length === 0) return { text: NO_MATCHES }
    const { lines } = fit(hits.map(({ path, snippet }) => `${path}\n  ${snippet.replace(/\s+/g, ' ')}`))
    return {
      text: lines.join('\n'),
      notes: [
        lines.length < hits.length
          ? 'The page is full, and there are more hits. Add words, or give a path.'
          : hits.length === most && 'There may be more hits. Add words, give a path, or raise the limit.',
      ],
    }
  },
})
