import type { SuggestionInfo } from '@stockpot/core'
import { StockpotError } from '@stockpot/core'
import { z } from 'zod'
import { byWhom, excerpt } from '../suggestion-lines.ts'
import { textTool } from '../tool.ts'

const PAGE = 50
const LONGEST_EXCERPT = 300
const states = {
  edited: 'someone has typed in it',
  broken: 'its marks are damaged',
  gone: 'its words or marks were deleted',
}

export const suggestions = textTool({
  name: 'suggestions',
  title: 'List suggestions',
  description: `Lists suggestions by everyone, with their outcomes: first the pending ones, then the decided ones, newest first. A rejection shows the reviewer's reason. Look here to learn what became of yours, and before you suggest something again.`,
  scope: 'recipes:read',
  input: {
    file_path: z.string().optional().describe('Only those in this document.'),
    status: z
      .enum(['all', 'pending', 'decided', 'accepted', 'rejected', 'withdrawn'])
      .default('all')
      .describe('Only those with this status. "decided" is every status but pending.'),
    cursor: z.string().optional().describe('To get the next page, as the page before says.'),
  },
  async run({ file_path, status, cursor }, { library, principal }) {
    if (cursor && status === 'all') {
      throw new StockpotError('invalid', 'A cursor needs its status. Give both, as the page before says.')
    }
    const [entries, notes]: [string[], string[]] = [[], []]
    for (const part of status === 'all' ? (['pending', 'decided'] as const) : [status]) {
      const page = await library.decisions.list(principal, {
        file: file_path || undefined,
        status: part,
        cursor,
        limit: PAGE,
      })
      entries.push(...page.suggestions.map(describe))
      if (page.next_cursor) notes.push(`For more, call again with status: "${part}", cursor: "${page.next_cursor}".`)
    }
    return { text: entries.join('\n') || 'No suggestions found.', notes }
  },
})

function describe(suggestion: SuggestionInfo): string {
  const { id, status, path, line, state, note, change_set, change_set_title, decided_by, reason } = suggestion
  const outcome = decided_by && status !== 'withdrawn' ? `${status} by ${decided_by}` : status
  return [
    `${id}: ${outcome}. Suggested ${byWhom(suggestion)} in ${path}${line ? `, line ${line}` : ''}`,
    `old: ${excerpt(suggestion.old, LONGEST_EXCERPT)}`,
    `new: ${excerpt(suggestion.new, LONGEST_EXCERPT)}`,
    note && `note: ${excerpt(note, LONGEST_EXCERPT)}`,
    change_set && `change set: ${change_set} ${excerpt(change_set_title ?? '', LONGEST_EXCERPT)}`,
    state && state !== 'intact' && `state: ${states[state]}`,
    reason && `reason: ${reason.replaceAll('\n', '\n    ')}`,
  ]
    .filter(Boolean)
    .join('\n  ')
}
