import { z } from 'zod'
import { fit, NO_MATCHES, PAGE_CHARS, skippedLines } from '../paging.ts'
import { textTool } from '../tool.ts'

/** No page holds more: the shortest line of output is a path of one letter and its line end. */
const MOST_LINES = PAGE_CHARS / 2

const context = z.int().min(0).optional()

export const grep = textTool({
  name: 'grep',
  title: 'Find text by pattern',
  description: `Searches the documents line by line with a regular expression, and prints what ripgrep would. The syntax is RE2: no lookaround or backreferences, and a literal { ( [ or + needs a backslash. It sees the same text as read, suggestion marks included. To find documents about a subject, use search.`,
  scope: 'recipes:read',
  input: {
    pattern: z.string().describe('The regular expression.'),
    path: z.string().optional().describe('A folder or one document to search in.'),
    glob: z.string().optional().describe('Only documents that match this, such as "*.cook". A leading "!" excludes.'),
    output_mode: z
      .enum(['files_with_matches', 'content', 'count'])
      .default('files_with_matches')
      .describe('Paths alone, the lines as path:LINE:text, or the number of matching lines as path:N.'),
    '-i': z.boolean().optional().describe('Ignore case.'),
    '-A': context.describe('Lines to show after each match, in content mode.'),
    '-B': context.describe('Lines to show before each match, in content mode.'),
    '-C': context.describe('Lines to show on both sides, where -A or -B does not say otherwise.'),
    head_limit: z.int().min(0).optional().describe('The most lines of output. Without it, or with 0, a full page.'),
    offset: skippedLines,
  },
  absent: {
    '-n': 'Content mode always has line numbers.',
    type: 'Use glob, such as "*.cook".',
    multiline: 'A pattern matches within one line.',
  },
  async run({ pattern, path, glob, output_mode: mode, head_limit, offset, ...flags }, { library, principal, signal }) {
    const [before, after] = [flags['-B'] ?? flags['-C'], flags['-A'] ?? flags['-C']]
    const limit = Math.min(head_limit || MOST_LINES, MOST_LINES)
    const place = path && (await library.reads.pathMeant(principal, path))
    const query = { pattern, path: place, glob, mode, ignoreCase: flags['-i'], before, after, offset, limit }
    const found = await library.queries.grep(principal, query, signal)
    if (found.lines.length === 0) {
      return { text: NO_MATCHES, notes: [offset > 0 && `That is after skipping ${offset} lines of output.`] }
    }
    const { lines, cut } = fit(found.lines)
    const more = found.more || lines.length < found.lines.length
    return {
      text: lines.join('\n'),
      notes: [
        cut && 'This line is longer than a page, and is cut. To see all of it, read the document at its line number.',
        more && `There is more. For the next page, call again with offset: ${offset + lines.length}.`,
      ],
    }
  },
})
