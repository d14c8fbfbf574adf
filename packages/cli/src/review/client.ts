import type { ChangeSetInfo, Decision, Seen, SuggestionInfo, SuggestionStatus, ThreadInfo } from '@stockpot/core'
import { count, isRefusal, quote, readChangeSet, StockpotError } from '@stockpot/core'
import type { Target } from '../target.ts'
import { oneLine, showsColour } from '../terminal/text.ts'
import { type Item, renderItem } from './render.ts'
import { renderThread, ThreadClient } from './threads.ts'

export function seenOf({ old, new: replacement, note }: SuggestionInfo): Seen {
  return { old, new: replacement, note }
}

export function isAbout({ suggestion_id }: ThreadInfo, suggestions: readonly SuggestionInfo[]): boolean {
  return suggestions.some(({ id }) => id === suggestion_id)
}

/** Lists, shows and decides suggestions over HTTP. */
export class ReviewClient {
  readonly threads: ThreadClient

  constructor(readonly target: Target) {
    this.threads = new ThreadClient(target)
  }

  async list(query: { path?: string; status?: SuggestionStatus } = {}): Promise<SuggestionInfo[]> {
    const listed = await this.target.list<SuggestionInfo>('/api/suggestions', 'suggestions', {
      path: query.path,
      status: query.status,
    })
    // A page may repeat part of the one before, if someone decided meanwhile.
    return [...new Map(listed.map((suggestion) => [suggestion.id, suggestion])).values()]
  }

  /** A mistyped path has no suggestions either, and must not pass for a document with nothing to review. */
  async refuseUnknown(path: string): Promise<void> {
    if ((await this.target.list('/api/documents', 'documents', { path })).length > 0) return
    const advice = 'Give its whole path in the library, with its extension, or leave --path out.'
    throw new StockpotError('not_found', `There is no document ${quote(path, 200)} in ${this.target.name}. ${advice}`)
  }

  /** With the open threads on its suggestions, from among `threads` if the caller has listed them. */
  async show(item: Item, threads?: readonly ThreadInfo[]): Promise<void> {
    const set = item.isSet ? await this.changeSet(item.id) : undefined
    console.log(`${renderItem(item, set, showsColour())}\n`)
    const [only, second] = item.suggestions
    for (const thread of threads ?? (await this.threads.list({ suggestion_id: second ? undefined : only?.id })))
      if (isAbout(thread, item.suggestions)) console.log(`${renderThread(thread).replace(/^/gm, '  ')}\n`)
  }

  /** The server refuses unless each suggestion still reads as it does in `item`. */
  async decide({ id, isSet, suggestions }: Item, decision: Decision, reason: string | undefined): Promise<void> {
    const seen = Object.fromEntries(suggestions.map((suggestion) => [suggestion.id, seenOf(suggestion)]))
    const route = `/api/${isSet ? 'change-sets' : 'suggestions'}/${encodeURIComponent(id)}/${decision}`
    const body = { reason, seen: isSet ? seen : seen[id] }
    const decided = await this.target.call<SuggestionInfo | ChangeSetInfo>('POST', route, body)
    const ended = ({ status }: SuggestionInfo): boolean => status === `${decision}ed`
    const what =
      'title' in decided
        ? `${decided.title}, ${count(decided.suggestions.filter(ended).length, 'change')}`
        : decided.path
    console.log(oneLine(`${decision === 'accept' ? 'Accepted' : 'Rejected'} ${id} (${what}).`))
  }

  /** Undefined if there is none, or if some of it lies outside the reviewer's folders. */
  async changeSet(id: string): Promise<ChangeSetInfo | undefined> {
    try {
      return await readChangeSet((cursor) =>
        this.target.remote.json('GET', `/api/change-sets/${encodeURIComponent(id)}`, { query: { cursor } }),
      )
    } catch (error) {
      if (!isRefusal(error, 'not_found')) throw error
      return undefined
    }
  }
}
