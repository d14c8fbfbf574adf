import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import type { ChangePage, StoreIdentity } from '@stockpot/core'
import { type Principal, Queue, requireScope, StockpotError } from '@stockpot/core'
import type { Events, Maintenance } from '@stockpot/documents'
import { isVisible } from '@stockpot/documents'
import type { FileRow, Place, Store, Tables } from '@stockpot/store'
import { currentPrincipal } from '../access/makers.ts'
import { type PageQuery, pageSize } from '../pages.ts'
import { fileEntry } from './entries.ts'
import { cursorFor, placeOf } from './feed-cursors.ts'

/** Typing is gathered for this long before a waiting reader hears of it, since each answer costs deriving. */
const GATHER_MS = 200
/** Other nodes' typing sends this one no hint unless it has the room open, so it looks this often while readers wait. */
const SHARED_POLL_MS = 500
const REST_FACTOR = 9
const LONGEST_REST_MS = 3000
const LONGEST_WAIT_MS = 30_000

/** What has changed since a cursor, so that a client follows any number of files with one request. */
export class Feed {
  /** Each waiting reader's alarm: it takes how soon to wake. */
  private readonly waiting = new Set<(ms: number) => void>()
  private readonly refreshes = new Queue()
  private nextRefresh: Promise<void> | undefined
  private restUntil = 0
  private closed = false
  private watching = false
  private lastSequence: number | undefined

  constructor(
    private readonly store: Store,
    private readonly maintenance: Maintenance,
    events: Events,
  ) {
    events.on('commit', () => this.wake(GATHER_MS))
    events.on('files', () => this.wake(0))
  }

  async identity(): Promise<StoreIdentity> {
    const { id, epoch } = await this.store.library.read()
    return { id, epoch }
  }

  /** With `waitMs`, an answer that would be empty is held back until something changes, for at most that long. */
  async changes(
    principal: Principal,
    query: PageQuery & { waitMs?: number; signal?: AbortSignal } = {},
  ): Promise<ChangePage> {
    requireScope(principal, 'recipes:read')
    const deadline = performance.now() + Math.min(query.waitMs ?? 0, LONGEST_WAIT_MS)
    for (;;) {
      // Set before looking, so that a change during the look is not missed.
      const alarm = this.alarm(deadline, query.signal)
      const page = await this.page(principal, query).catch((error) => {
        alarm.cancel()
        throw error
      })
      const over = this.closed || query.signal?.aborted || performance.now() >= deadline
      if (over || page.changes.length > 0 || page.reset || page.more) {
        alarm.cancel()
        return page
      }
      await alarm.rung
    }
  }

  /** Answers every waiting reader now. */
  close(): void {
    this.closed = true
    this.wake(0)
  }

  private wake(ms: number): void {
    for (const alarm of this.waiting) alarm(ms)
  }

  /** One look serves every waiting reader. If it fails they are woken too, and meet the failure themselves. */
  private async watchOtherNodes(): Promise<void> {
    const { library, files } = this.store
    const changed = async (): Promise<boolean> => {
      const before = this.lastSequence
      const typedIn = (await files.stale()).length > 0
      this.lastSequence = (await library.read()).sequence
      return typedIn || this.lastSequence !== before
    }
    this.watching = true
    while (this.waiting.size > 0) {
      await sleep(SHARED_POLL_MS, undefined, { ref: false })
      if (!this.closed && (await changed().catch(() => true))) this.wake(0)
    }
    this.watching = false
  }

  private alarm(deadline: number, signal: AbortSignal | undefined): { rung: Promise<void>; cancel(): void } {
    let due = Infinity
    let timer: NodeJS.Timeout | undefined
    let resolve = (): void => {}
    const rung = new Promise<void>((done) => {
      resolve = done
    })
    const ring = (): void => {
      clearTimeout(timer)
      this.waiting.delete(set)
      signal?.removeEventListener('abort', ring)
      resolve()
    }
    const set = (ms: number): void => {
      if (performance.now() + ms >= due) return
      due = performance.now() + ms
      clearTimeout(timer)
      timer = setTimeout(ring, ms)
    }
    this.waiting.add(set)
    signal?.addEventListener('abort', ring)
    set(deadline - performance.now())
    if (this.store.bus && !this.watching) void this.watchOtherNodes()
    return { rung, cancel: ring }
  }

  /** Followers ask again at once. Between their refreshes the server rests, so that steady typing cannot tie it up. */
  private refreshForFollowers(): Promise<void> {
    this.nextRefresh ??= this.refreshes.run(async () => {
      const rest = this.restUntil - performance.now()
      if (rest > 0 && !this.closed) await sleep(rest)
      this.nextRefresh = undefined
      const start = performance.now()
      if ((await this.maintenance.refreshIfPossible()) === 0) return
      const end = performance.now()
      this.restUntil = end + Math.min(Math.max(GATHER_MS, REST_FACTOR * (end - start)), LONGEST_REST_MS)
    })
    return this.nextRefresh
  }

  private async page(asker: Principal, query: PageQuery & { waitMs?: number }): Promise<ChangePage> {
    const { store, maintenance } = this
    await (query.waitMs ? this.refreshForFollowers() : maintenance.refreshIfPossible())
    for (let principal = asker; ; ) {
      const page = await readPage(store, principal, query)
      // Rights change during a wait, and with a folder that moves. A page cut for the old ones would skip files for good.
      const now = await currentPrincipal(store, principal)
      if (!now) throw new StockpotError('unauthorized', 'The credential has been revoked. Ask the owner for a new one.')
      if (isDeepStrictEqual(now.folders, principal.folders)) return page
      principal = now
    }
  }
}

async function readPage(tables: Tables, principal: Principal, query: PageQuery): Promise<ChangePage> {
  const library = await tables.library.read()
  const given = placeOf(library, query.cursor ?? '', principal.folders !== null)
  // A cursor from the future means that the store's files were put back from a copy.
  const reset = !given || given.sequence > library.sequence
  const from = reset ? { sequence: 0, id: 0 } : given
  const found = await changedAfter(tables, principal, from, pageSize(query) + 1)
  const shown = found.slice(0, pageSize(query))
  return {
    store: { id: library.id, epoch: library.epoch },
    reset,
    changes: shown.map(({ id, file }) => (isVisible(principal, file) ? fileEntry(file) : { id, removed: true })),
    cursor: cursorFor(library, shown.at(-1) ?? from),
    more: found.length > shown.length,
  }
}

async function changedAfter(
  { files, visibleChanges }: Tables,
  { folders }: Principal,
  from: Place,
  limit: number,
): Promise<(Place & { file: FileRow | undefined })[]> {
  if (folders === null) return (await files.changedAfter(from, limit)).map((file) => ({ ...file, file }))
  const places = await visibleChanges.after(folders, from, limit)
  const rows = new Map((await files.byIds(places.map(({ id }) => id))).map((file) => [file.id, file]))
  return places.map((place) => ({ ...place, file: rows.get(place.id) }))
}
