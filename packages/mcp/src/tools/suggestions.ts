import type { SuggestionInfo } from '@stockpot/core'
import { isFileKind, StockpotError } from '@stockpot/core'
import { z } from 'zod'
import { largestPage, PAGE_ROOM, sizeOf } from '../paging.ts'
import { byWhom, excerpt, placeOf } from '../suggestion-lines.ts'
import { typedCommentLine, withoutCommentedHighlights } from '../thread-lines.ts'
import { textTool } from '../tool.ts'

const PAGE = 50
const LONGEST_EXCERPT = 300
const LONGEST_COMMENT = 2000
/** An agent knows what it suggested, so its own are told briefly, and a page holds more of them in less room. */
const own = { page: 500, excerpt: 60, room: 4000, paths: 3 }
const states = {
  edited: 'someone has typed in it',
  broken: 'its marks are damaged',
  gone: 'its words or marks were deleted',
}

export const suggestions = textTool({
  name: 'suggestions',
  title: 'List suggestions',
  description: `Lists suggestions with their outcomes. A rejection shows the reviewer's reason. To learn what became of yours, give mine: true: the latest decision comes first, and a change set is one entry. Otherwise it lists everyone's: the pending ones, then the decided ones, newest first. Look here before you suggest something again.`,
  scope: 'recipes:read',
  input: {
    file_path: z.string().optional().describe('Only those in this document.'),
    mine: z.boolean().optional().describe('Only your own, in brief.'),
    change_set: z.string().optional().describe('Only those of the change set with this id, each in full.'),
    status: z
      .enum(['all', 'pending', 'decided', 'accepted', 'rejected', 'withdrawn', 'reverted'])
      .default('all')
      .describe('Only those with this status. "decided" is every status but pending.'),
    cursor: z.string().optional().describe('To get the next page, as the page before says.'),
  },
  async run({ file_path, mine, change_set, status, cursor }, { library, principal }) {
    if (cursor && status === 'all') {
      throw new StockpotError('invalid', 'A cursor needs its status. Give both, as the page before says.')
    }
    const [entries, notes]: [string[], string[]] = [[], []]
    const filter = { file: file_path || undefined, mine, changeSet: change_set?.trim() || undefined, cursor }
    const isBrief = mine && !filter.changeSet
    const both = mine ? (['decided', 'pending'] as const) : (['pending', 'decided'] as const)
    const parts = status === 'all' ? both : [status]
    for (const part of parts) {
      const pageOf = async (limit: number) => {
        const page = await library.decisions.list(principal, { ...filter, status: part, limit })
        const lines = isBrief
          ? folded(part === 'pending' ? newestFirst(page.suggestions) : page.suggestions)
          : withoutCommentedHighlights(page.suggestions).map((one) => describe(one, false))
        return { answer: { lines, next: page.next_cursor }, items: page.suggestions.length, size: sizeOf(lines) }
      }
      const { lines, next } = await (isBrief
        ? largestPage(own.page, pageOf, own.room)
        : largestPage(PAGE, pageOf, PAGE_ROOM / parts.length))
      entries.push(...lines)
      if (next) notes.push(`For more, call again with the same filters and status: "${part}", cursor: "${next}".`)
    }
    return { text: entries.join('\n') || 'No suggestions found.', notes }
  },
})

function newestFirst(suggestions: readonly SuggestionInfo[]): SuggestionInfo[] {
  const changedAt = ({ revised, created_at }: SuggestionInfo): string => revised?.at ?? created_at ?? ''
  return suggestions.toSorted((a, b) => changedAt(b).localeCompare(changedAt(a)))
}

/** The members of a change set that have fared alike are one entry. */
function folded(suggestions: readonly SuggestionInfo[]): string[] {
  const alike = new Map<string, [SuggestionInfo, ...SuggestionInfo[]]>()
  for (const one of suggestions) {
    const key = JSON.stringify([one.change_set ?? one.id, outcomeOf(one), one.state, one.reason])
    if (!alike.get(key)?.push(one)) alike.set(key, [one])
  }
  return [...alike.values()].map((members) => {
    const [first] = members
    if (members.length === 1) return describe(first, true)
    const paths = [...new Set(members.map(({ path }) => path))]
    const others = paths.length > own.paths ? ` and ${paths.length - own.paths} more` : ''
    const title = excerpt(first.change_set_title ?? '', own.excerpt)
    const where = `${members.length} suggestions in ${paths.slice(0, own.paths).join(', ')}${others}`
    return entry([`${first.change_set}: ${outcomeOf(first)}. Change set ${title}, ${where}`, ...fateOf(first)])
  })
}

function describe(suggestion: SuggestionInfo, isBrief: boolean): string {
  const { id, kind, path, note, change_set, change_set_title } = suggestion
  if (kind === 'comment')
    return entry([typedCommentLine(suggestion, LONGEST_COMMENT), `${outcomeOf(suggestion)}, in ${path}`])
  const most = isBrief ? own.excerpt : LONGEST_EXCERPT
  const where = `${(kind === 'file_move' && suggestion.old) || path}${placeOf(suggestion)}`
  return entry([
    `${id}: ${outcomeOf(suggestion)}. Suggested ${byWhom(suggestion)} in ${where}`,
    ...(isFileKind(kind) ? [] : [`old: ${excerpt(suggestion.old, most)}`, `new: ${excerpt(suggestion.new, most)}`]),
    note && !isBrief && `note: ${excerpt(note, most)}`,
    change_set && `change set: ${change_set} ${excerpt(change_set_title ?? '', most)}`,
    ...fateOf(suggestion),
  ])
}

function outcomeOf({ status, decided_by }: SuggestionInfo): string {
  return decided_by && status !== 'withdrawn' ? `${status} by ${decided_by}` : status
}

function fateOf({ kind, state, reason }: SuggestionInfo): string[] {
  const change =
    state && state !== 'intact' && (isFileKind(kind) ? 'the file has changed or moved since' : states[state])
  return [change ? `state: ${change}` : '', reason ? `reason: ${reason.replaceAll('\n', '\n    ')}` : '']
}

function entry(lines: readonly (string | false | null)[]): string {
  return lines.filter(Boolean).join('\n  ')
}
