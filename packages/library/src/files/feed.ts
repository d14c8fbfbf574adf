import { isDeepStrictEqual } from 'node:util'
import type { ChangePage, StoreIdentity } from '@stockpot/core'
import { canSee, folderOf, type Principal, Queue, requireScope, StockpotError } from '@stockpot/core'
import type { Events, Maintenance } from '@stockpot/documents'
import type { LibraryFacts, Store } from '@stockpot/store'
import { currentPrincipal } from '../access/makers.ts'
import { type PageQuery, pageSize } from '../pages.ts'
import { readPage } from './feed-pages.ts'

const CHANNEL = 'saves'
const POLL_MS = 200
const LONGEST_WAIT_MS = 30_000
/** After an answer about typing, the next is put off by many times what it cost to index the documents and to send it. */
const THROTTLE = { msAFollower: 10, msADocument: 10, bytesAMs: 500, longestMs: 5000 }

/** A request that has not been answered. */
interface Follower {
  principal: Principal
  cursor: string
  limit: number
  deadline: number
  resolve(page: ChangePage): void
  reject(error: unknown): void
}

/** The followers with the same folders. Nothing outside those folders affects when they are answered. */
class Audience {
  readonly followers = new Set<Follower>()
  /** Cursors after which there is nothing to list, unless `hasChanges`. */
  readonly latestCursors = new Set<string>()
  hasChanges = false
  /** Whether something other than typing has happened, which ends the throttling. */
  hasSaves = false
  throttledUntil = 0

  constructor(readonly folders: Principal['folders']) {}

  seesAny(folders: readonly string[]): boolean {
    return folders.some((folder) => canSee(this, `${folder}/`))
  }
}

/** An audience as a poll found it. Followers that come later are left to the next poll. */
interface Turn {
  audience: Audience
  followers: Follower[]
  isDue: boolean
  hasSaves: boolean
}

/**
 * What has changed since a cursor, so that a client follows any number of files with one request. One poll of the store
 * serves every follower, and those with the same folders and cursor get the same page object.
 */
export class Feed {
  private readonly audiences = new Map<string, Audience>()
  private readonly polls = new Queue()
  private isPollQueued = false
  private timer: NodeJS.Timeout | undefined
  private subscription: Promise<unknown> | undefined
  private settled = 0
  private closed = false

  constructor(
    private readonly store: Store,
    private readonly maintenance: Maintenance,
    events: Events,
  ) {
    events.on('files', (_files, _renamed, savedIn = []) => {
      if (savedIn.length === 0) return
      store.bus?.publish(CHANNEL, JSON.stringify(savedIn))
      this.noteSaves(savedIn)
    })
  }

  async identity(): Promise<StoreIdentity> {
    const { id, epoch } = await this.store.library.read()
    return { id, epoch }
  }

  /** With `waitMs`, an answer that would be empty is held back until something changes, for about that long at most. */
  async changes(
    principal: Principal,
    query: PageQuery & { waitMs?: number; signal?: AbortSignal } = {},
  ): Promise<ChangePage> {
    requireScope(principal, 'recipes:read')
    const { cursor = '', waitMs = 0, signal } = query
    const limit = pageSize(query)
    this.subscription ??= this.store.bus?.subscribe(CHANNEL, (message) => this.noteSaves(JSON.parse(message)))
    await this.subscription
    const deadline = signal?.aborted ? 0 : performance.now() + Math.min(waitMs, LONGEST_WAIT_MS)
    let abort = (): void => {}
    return new Promise<ChangePage>((resolve, reject) => {
      const follower = { principal, cursor, limit, deadline, resolve, reject }
      abort = (): void => {
        follower.deadline = 0
        this.pollSoon()
      }
      signal?.addEventListener('abort', abort)
      this.add(follower)
    }).finally(() => signal?.removeEventListener('abort', abort))
  }

  /** Answers every waiting follower now. */
  close(): void {
    this.closed = true
    this.pollSoon()
  }

  private add(follower: Follower): void {
    const key = JSON.stringify(follower.principal.folders)
    const audience = this.audiences.get(key) ?? new Audience(follower.principal.folders)
    this.audiences.set(key, audience)
    audience.followers.add(follower)
    if (this.isOverdue(follower) || !audience.latestCursors.has(follower.cursor)) this.pollSoon()
    else this.pollLater()
  }

  private isOverdue({ deadline }: Follower, now = performance.now()): boolean {
    return this.closed || deadline <= now
  }

  private noteSaves(folders: readonly string[]): void {
    for (const audience of this.audiences.values()) {
      if (!audience.seesAny(folders)) continue
      audience.hasSaves = true
      this.pollSoon()
    }
  }

  private pollSoon(): void {
    if (this.isPollQueued) return
    this.isPollQueued = true
    void this.polls.run(async () => {
      this.isPollQueued = false
      const now = performance.now()
      const turns = this.takeTurns(now)
      await this.poll(turns, now).catch((error) => {
        for (const { audience, followers } of turns)
          for (const follower of followers) if (audience.followers.delete(follower)) follower.reject(error)
      })
      if ([...this.audiences.values()].some(({ followers }) => followers.size > 0)) this.pollLater()
    })
  }

  /** By the clock, since a timer that began at a keystroke would show when hidden documents are typed in. */
  private pollLater(): void {
    const poll = (): void => {
      this.timer = undefined
      this.pollSoon()
    }
    this.timer ??= setTimeout(poll, POLL_MS - (performance.now() % POLL_MS) + 1)
  }

  private takeTurns(now: number): Turn[] {
    const turns: Turn[] = []
    for (const [key, audience] of this.audiences) {
      const { followers, hasSaves } = audience
      if (hasSaves) Object.assign(audience, { hasSaves: false, throttledUntil: 0 })
      const isDue = audience.throttledUntil <= now
      if (followers.size > 0) turns.push({ audience, followers: [...followers], isDue, hasSaves })
      else if (isDue) this.audiences.delete(key)
    }
    return turns
  }

  private async poll(turns: Turn[], now: number): Promise<void> {
    const fresh = turns.filter(({ isDue, followers }) => isDue || followers.some((one) => this.isOverdue(one, now)))
    const isBehind = ({ audience, followers }: Turn): boolean =>
      followers.some(({ cursor }) => !audience.latestCursors.has(cursor))
    if (fresh.length > 0)
      await this.maintenance.refreshIfPossible(({ path }) => fresh.some(({ audience }) => canSee(audience, path)))
    else if (!turns.some(isBehind)) return
    await this.noteChanges()
    const library = await this.store.library.read()
    const waiting = turns.reduce((sum, { followers }) => sum + followers.length, 0)
    const answers: Promise<void>[] = []
    for (const turn of turns) {
      const isTyping = turn.isDue && !turn.hasSaves && turn.audience.hasChanges
      const pages = await this.pagesFor(turn, library, now)
      const told = [...pages].find(([follower]) => !this.isOverdue(follower, now))?.[1]
      if (told && isTyping) turn.audience.throttledUntil = now + throttleMs(told, waiting)
      for (const follower of pages.keys()) turn.audience.followers.delete(follower)
      for (const [follower, page] of pages) answers.push(this.answer(follower, page).catch(follower.reject))
    }
    await Promise.all(answers)
  }

  private async noteChanges(): Promise<void> {
    const settled = await this.store.library.settledSequence()
    if (settled === this.settled) return
    const audiences = [...this.audiences.values()].filter(({ latestCursors }) => latestCursors.size > 0)
    const isLimited = audiences.some(({ folders }) => folders !== null)
    const paths = isLimited ? await this.store.visibleChanges.pathsAfter(this.settled) : []
    const folders = [...new Set(paths.map(folderOf))]
    for (const audience of audiences) audience.hasChanges ||= audience.folders === null || audience.seesAny(folders)
    this.settled = settled
  }

  /** The pages of those followers that are to be answered now. */
  private async pagesFor(
    { audience, followers, isDue }: Turn,
    library: LibraryFacts,
    now: number,
  ): Promise<Map<Follower, ChangePage>> {
    const { folders, latestCursors } = audience
    if (isDue && audience.hasChanges) {
      latestCursors.clear()
      audience.hasChanges = false
    }
    const store = { id: library.id, epoch: library.epoch }
    const read = new Map<string, ChangePage>()
    const pages = new Map<Follower, ChangePage>()
    for (const follower of followers) {
      const { cursor, limit } = follower
      const isOverdue = this.isOverdue(follower, now)
      if (latestCursors.has(cursor) && !(isOverdue && audience.hasChanges)) {
        if (isOverdue) pages.set(follower, { store, reset: false, changes: [], cursor, more: false })
        continue
      }
      const key = `${limit} ${cursor}`
      const page = read.get(key) ?? (await readPage(this.store, library, this.settled, { folders, cursor, limit }))
      read.set(key, page)
      if (isOverdue || page.changes.length > 0 || page.reset) pages.set(follower, page)
      else follower.cursor = page.cursor
    }
    for (const { cursor, more } of read.values()) if (!more) latestCursors.add(cursor)
    return pages
  }

  /** Rights change during a wait, and with a folder that moves. A page cut for the old ones would skip files for good. */
  private async answer(follower: Follower, page: ChangePage): Promise<void> {
    const principal = await currentPrincipal(this.store, follower.principal)
    if (!principal)
      throw new StockpotError('unauthorized', 'The credential has been revoked. Ask the owner for a new one.')
    if (isDeepStrictEqual(principal.folders, follower.principal.folders)) follower.resolve(page)
    else this.add(Object.assign(follower, { principal }))
  }
}

function throttleMs({ changes }: ChangePage, followers: number): number {
  let ms = followers * THROTTLE.msAFollower
  for (const change of changes)
    if ('size' in change && change.kind === 'document') ms += THROTTLE.msADocument + change.size / THROTTLE.bytesAMs
  return Math.min(ms, THROTTLE.longestMs)
}
