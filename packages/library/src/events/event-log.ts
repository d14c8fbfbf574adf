import { setMaxListeners } from 'node:events'
import type { EventPage, Principal, RecentEvents } from '@stockpot/core'
import { hasScope, isAgent, isRefusal, quote, requireScope, StockpotError } from '@stockpot/core'
import type { EventFilter, LibraryFacts, Place, Store } from '@stockpot/store'
import { currentPrincipal } from '../access/makers.ts'
import { refusePersonalToken } from '../access/personal-tokens.ts'
import { cursorFor, placeOf } from '../files/feed-cursors.ts'
import { KeyValueStore } from '../key-value-store.ts'
import { type PageQuery, pageSize } from '../pages.ts'
import { foldedBySet } from './folded.ts'
import type { EventSignal } from './signal.ts'
import { isAfter, type VisibleEvent, visibleEvents } from './visible.ts'

const START: Place = { sequence: 0, id: 0 }
const LONGEST_WAIT_MS = 300_000
const MOST_UNREAD = 1000
const USUAL_PAGE = 100

export interface EventQuery extends PageQuery {
  waitMs?: number
  signal?: AbortSignal
  /** The reader is a program, even if its credential is the owner's. */
  asAgent?: boolean
  /** The page ends before the event that would take its JSON past this many characters. */
  mostChars?: number
  /** Like decisions in one change set are one event. */
  folded?: boolean
}

/** What concerns each principal, and how far each has acknowledged it. */
export class EventLog {
  private readonly acknowledged: KeyValueStore<Place>
  /** By principal, then by thread: how far a person has read there, where that is past their acknowledged place. */
  private readonly readInThreads: KeyValueStore<Record<string, Place>>
  private readonly closing = new AbortController()

  constructor(
    private readonly store: Store,
    private readonly signal: EventSignal,
  ) {
    this.acknowledged = new KeyValueStore(store, 'acknowledged-events')
    this.readInThreads = new KeyValueStore(store, 'read-in-threads')
    setMaxListeners(0, this.closing.signal)
  }

  /** The events after a cursor, which it acknowledges, or else all that are not acknowledged. It waits for the first. */
  async next(asker: Principal, query: EventQuery = {}): Promise<EventPage> {
    requireScope(asker, 'recipes:read')
    refusePersonalToken(asker)
    const { cursor, waitMs = 0 } = query
    const limit = pageSize({ limit: query.limit ?? USUAL_PAGE })
    const key = await this.keyFor(asker)
    const start = cursor ? await this.advance(asker, placeAt(key, cursor)) : await this.placeOf(asker)
    const deadline = performance.now() + Math.min(waitMs, LONGEST_WAIT_MS)
    const stop = new AbortController()
    for (const signal of [this.closing.signal, query.signal]) {
      if (signal?.aborted) stop.abort()
      signal?.addEventListener('abort', () => stop.abort(), { signal: stop.signal })
    }
    try {
      for (let principal = asker; ; principal = await this.current(asker)) {
        const { count } = this.signal
        const events = await this.after(principal, start, query.asAgent)
        const found = await take(query.folded ? foldedBySet(events) : events, limit, query.mostChars)
        const left = deadline - performance.now()
        // The cursor passes only what was given, so it shows nothing of what happens elsewhere.
        if (found.length > 0 || left <= 0 || stop.signal.aborted)
          return { events: found.map(({ info }) => info), cursor: cursorFor(key, found.at(-1)?.place ?? start) }
        await this.signal.after(count, left, stop.signal)
      }
    } finally {
      stop.abort()
    }
  }

  /** Mentions, replies and decisions, acknowledged or not. Reading them acknowledges nothing. */
  async recent(principal: Principal, query: PageQuery = {}): Promise<RecentEvents> {
    refusePersonalToken(principal)
    requireScope(principal, 'recipes:read')
    const { store } = this
    const limit = pageSize({ limit: query.limit ?? USUAL_PAGE })
    const key = await this.keyFor(principal)
    const read = await this.placeOf(principal)
    const settled = await store.library.settledSequence()
    const filter = { recipient: principal.id }
    const inThreads = (await this.readInThreads.get(principal.id))?.value ?? {}
    const isUnread = ({ info, place }: VisibleEvent): boolean =>
      isAfter(place, read) && isAfter(place, inThreads[info.thread_id ?? ''] ?? START)
    const unread: VisibleEvent[] = []
    for await (const event of this.visible(principal, store.events.after(filter, read, settled)))
      if (isUnread(event) && unread.push(event) === MOST_UNREAD) break
    const end = query.cursor ? placeAt(key, query.cursor) : { sequence: settled + 1, id: 0 }
    const found = await take(this.visible(principal, store.events.before(filter, end)), limit + 1)
    const page = found.slice(0, limit)
    return {
      events: page.map((event) => ({ ...event.info, unread: isUnread(event) })),
      unread: unread.length,
      unread_threads: [...new Set(unread.flatMap(({ info }) => info.thread_id ?? []))],
      cursor: cursorFor(key, page[0]?.place ?? read),
      ...(found.length > limit && { next_cursor: cursorFor(key, (page.at(-1) as VisibleEvent).place) }),
    }
  }

  /** With a thread, only its events up to the cursor stop being unread, and `next` still gives them. */
  async acknowledge(principal: Principal, cursor: string, thread?: string): Promise<void> {
    requireScope(principal, 'recipes:read')
    const place = placeAt(await this.keyFor(principal), cursor)
    if (thread === undefined) return void (await this.advance(principal, place))
    if (!/^t[0-9a-z]{1,32}$/.test(thread) || !(await this.store.threads.byId(thread))) return
    const read = await this.placeOf(principal)
    await this.readInThreads.update(principal.id, (known = {}) => {
      if (!isAfter(place, known[thread] ?? read)) return undefined
      const ahead = Object.entries(known).filter(([id, other]) => id !== thread && isAfter(other, read))
      return { ...Object.fromEntries(ahead.slice(-MOST_UNREAD)), [thread]: place }
    })
  }

  /** Answers everyone who waits now. */
  close(): void {
    this.closing.abort()
  }

  private async after(principal: Principal, start: Place, asAgent?: boolean): Promise<AsyncGenerator<VisibleEvent>> {
    const { store } = this
    const filter: EventFilter = { recipient: principal.id }
    if (hasScope(principal, 'recipes:write')) {
      const since = (await store.principals.byId(principal.id))?.createdAt ?? 0
      filter.reviewing = { folders: principal.folders, since, except: principal.id }
    }
    return this.visible(principal, store.events.after(filter, start, await store.library.settledSequence()), asAgent)
  }

  private visible(
    principal: Principal,
    rows: Parameters<typeof visibleEvents>[2],
    asAgent = false,
  ): AsyncGenerator<VisibleEvent> {
    return visibleEvents(this.store, principal, rows, () => (asAgent || isAgent(principal) ? principal : undefined))
  }

  private async current(asker: Principal): Promise<Principal> {
    const principal = (asker.expiresAt ?? Infinity) > Date.now() && (await currentPrincipal(this.store, asker))
    if (principal) return principal
    throw new StockpotError('unauthorized', 'The credential has expired or been revoked. Ask the owner for a new one.')
  }

  private async placeOf({ id }: Principal): Promise<Place> {
    return (await this.acknowledged.get(id))?.value ?? START
  }

  private async advance(principal: Principal, place: Place): Promise<Place> {
    if (isAfter(place, await this.placeOf(principal)))
      await this.acknowledged
        .update(principal.id, (known = START) => (isAfter(place, known) ? place : undefined))
        .catch((error) => {
          // Reading must work on a full disk. The events are then given again.
          if (!isRefusal(error, 'unavailable')) throw error
        })
    return place
  }

  /** A cursor is one principal's: another's, or the change feed's, would acknowledge events that were never given. */
  private async keyFor({ id }: Principal): Promise<LibraryFacts> {
    const library = await this.store.library.read()
    return { ...library, id: '', secret: `${library.secret} events ${id}` }
  }
}

function placeAt(key: LibraryFacts, cursor: string): Place {
  const place = placeOf(key, cursor, true)
  if (place) return place
  const cause = `${quote(cursor)} is not a cursor that this credential was given since the library was last restored`
  throw new StockpotError('invalid', `${cause}. Ask without one.`, { cursor: true })
}

/** At least one, if there is any. */
async function take(source: AsyncIterable<VisibleEvent>, most: number, mostChars = Infinity): Promise<VisibleEvent[]> {
  const taken: VisibleEvent[] = []
  let chars = 0
  for await (const event of source) {
    chars += JSON.stringify(event.info).length + 1
    if (chars > mostChars && taken.length > 0) break
    if (taken.push(event) === most) break
  }
  return taken
}
