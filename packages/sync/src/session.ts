import { hostname } from 'node:os'
import type { FileEntry, Greeting } from '@stockpot/core'
import { checkLimit, defaultLimits, hasScope, isRefusal, messageOf, type StockpotError } from '@stockpot/core'
import { type Disk, type DiskFile, fingerprintOf, hashOf } from './disk.ts'
import { concernsOneFile } from './failures.ts'
import { Git } from './git.ts'
import { isMostlyEmpty, type Missing, mostlyEmpty, seemsUnmounted } from './guard.ts'
import { describeLeftOut } from './left-out.ts'
import type { Link } from './link.ts'
import { Listing } from './listing.ts'
import { type Plan, planRound } from './plan.ts'
import { describeStillShared, findLeftOut, isPrivate } from './private-files.ts'
import { pullFiles, pullNames } from './pull.ts'
import { pushDeletes, pushFiles, pushMoves, pushUnanswered, pushWithdrawals } from './push.ts'
import type { Deed, Reporter } from './reporter.ts'
import { type Problem, unreadable } from './scan.ts'
import type { Binding, State, Tracked } from './state.ts'
import { type Patience, type Survey, survey } from './survey.ts'
import { Writes } from './writes.ts'

export interface SessionParts {
  state: State
  disk: Disk
  link: Link
  reporter: Reporter
  patience: Patience
  signal?: AbortSignal
  /** Lets the first deletions past the guard. */
  missing?: Missing
  marks?: boolean
}

/** One folder and one library, for as long as the connection, the store and the credential's rights stay the same. */
export class Session {
  readonly state: State
  readonly disk: Disk
  readonly link: Link
  readonly reporter: Reporter
  readonly patience: Patience
  readonly marks: boolean
  /** The time of day at which it began. What is older was written while sync was off. */
  readonly began = Date.now()
  git: Git
  readonly listing = new Listing()
  readonly writes: Writes
  former = new Map<string, Pick<Tracked, 'id' | 'updated_at'>>()
  /** Whether this round has done something that the next may build on. */
  again = false
  private readonly reported = new Map<string, string>()
  /** Files that the library would not take, with their stamps. They are sent again once they change. */
  readonly refusals = new Map<string, string>()
  private gone = { files: new Set<Tracked>(), since: 0 }
  private steps = { done: 0, total: 0 }
  private remembered = false
  private introduced = false

  private constructor(
    private readonly parts: SessionParts,
    readonly greeting: Greeting,
  ) {
    this.state = parts.state
    this.disk = parts.disk
    this.link = parts.link
    this.reporter = parts.reporter
    this.patience = parts.patience
    this.marks = parts.marks ?? false
    this.git = new Git(parts.disk.root)
    this.writes = new Writes(parts.disk.root, parts.state.staging)
  }

  static async open(parts: SessionParts): Promise<Session> {
    const session = new Session(parts, await greet(parts))
    await session.bind()
    session.changeView()
    return session
  }

  /** Whether the library still answers as it did. */
  async isCurrent(): Promise<boolean> {
    const terms = ({ known: _known, ...rest }: Greeting): string => JSON.stringify(rest)
    return terms(await greet(this.parts)) === terms(this.greeting)
  }

  /** Where the ids and revisions that the state holds mean nothing to this store, forgets them all. */
  private async bind(): Promise<void> {
    const { state, disk, listing, link } = this
    const { store, known } = this.greeting
    const { binding } = state
    await listing.catchUp(link, store)
    await disk.refresh()
    if (!binding && known && disk.files.size === 0 && listing.entries.size > 0 && !this.parts.missing) {
      throw seemsUnmounted(disk.root)
    }
    // A store whose files were put back from a copy has its old epoch, but lacks what has happened since.
    const isAhead = ({ id, revision }: Tracked): boolean =>
      !listing.removed.has(id) && (listing.entries.get(id)?.revision ?? -1) < revision
    const sameStore = binding?.store.id === store.id
    const continues =
      sameStore &&
      binding.store.epoch === store.epoch &&
      ![...state.tracked.values()].some(isAhead) &&
      !(binding.cursor && binding.cursor !== listing.cursor && (await link.changes(binding.cursor)).reset)
    this.former = new Map(sameStore ? binding.former : [])
    if (continues) return
    for (const { id, name, updated_at } of sameStore ? state.tracked.values() : [])
      this.former.set(name, { id, updated_at })
    await state.forgetAll()
    state.bind({ store, cursor: listing.cursor, former: [...this.former] })
    if (!binding) return
    const cause = sameStore
      ? 'The library has been restored from an earlier copy'
      : 'This is another library than before'
    this.reporter.notice(`${cause}. Sync is comparing both sides afresh, and deletes nothing.`)
  }

  private get view(): Binding['view'] {
    return this.marks ? 'marks' : 'authored'
  }

  /** Where the files were written under another setting, those with suggestions are fetched again. */
  private changeView(): void {
    const { state, listing } = this
    const binding = state.binding as Binding
    if (binding.view === this.view) return
    for (const tracked of state.tracked.values()) {
      if (listing.entries.get(tracked.id)?.pending) state.track(tracked, { revision: 0 })
    }
    if (binding.view) state.bind({ ...binding, view: this.view })
  }

  /** At a first sync, says what stays out of the library. */
  private async introduce(inLibrary: readonly FileEntry[]): Promise<void> {
    const { disk, reporter } = this
    this.introduced = true
    const leftOut = await describeLeftOut(disk.root, disk.leftOut)
    if (leftOut) reporter.notice(leftOut)
    const mayWrite = hasScope(this.greeting, 'recipes:write')
    const shared = inLibrary.filter(({ path }) => !mayWrite || !isPrivate(disk, path))
    if (shared.length > 0) reporter.notice(describeStillShared(shared))
  }

  /** What a round would do now, and when to look again at what it must leave for now. */
  async plan(): Promise<{ plan: Plan; dueAt: number }> {
    const { state, disk, listing, greeting } = this
    await listing.catchUp(this.link, greeting.store)
    state.checkMounted()
    const walked = await disk.refresh()
    this.git = new Git(disk.root)
    let found = await survey(this)
    // Nothing is deleted on a watcher's word alone.
    if (!walked && this.ripen(found) && (await disk.refresh(true))) found = await survey(this)
    const ripe = this.ripen(found)
    if (!ripe && found.missing.size > 0) {
      found.dueAt = Math.min(
        found.dueAt,
        Math.max(performance.now() + this.patience.written, this.gone.since + this.patience.missing),
      )
      for (const tracked of found.missing) found.held.add(tracked)
    }
    state.checkMounted()
    this.guard(found, ripe)
    const refill = this.parts.missing === 'fetch'
    const isFirst = state.binding?.view === undefined
    const leftOut = isFirst ? findLeftOut(disk, listing.entries.values()) : []
    if (isFirst && !this.introduced) await this.introduce(leftOut)
    const plan = planRound({ tracked: state.tracked, disk, found, listing, rights: greeting, refill, leftOut })
    for (const problem of [...disk.problems, ...plan.problems]) this.report(problem)
    return { plan, dueAt: found.dueAt }
  }

  /** Resolves to the time at which the next round is due, if nothing else happens. */
  async round(): Promise<number> {
    const { state, listing } = this
    this.again = false
    await pushUnanswered(this)
    const { plan, dueAt } = await this.plan()
    this.steps = { done: 0, total: plan.save.length + plan.meet.length + plan.add.length + plan.fetch.length }
    await pushWithdrawals(this, plan)
    await pushDeletes(this, plan)
    await pushMoves(this, plan)
    await pullNames(this, plan)
    await pushFiles(this, plan)
    await pullFiles(this, plan)

    const settled = !this.again && dueAt === Infinity
    if (settled) this.parts.missing = undefined
    const view = this.again ? state.binding?.view : this.view
    if (state.binding?.cursor !== listing.cursor || state.binding?.view !== view || (settled && this.former.size > 0)) {
      if (settled) this.former.clear()
      state.bind({ store: this.greeting.store, cursor: listing.cursor, view, former: [...this.former] })
    }
    await this.commit()
    if (!this.remembered && state.tracked.size > 0) {
      this.remembered = true
      await greet(this.parts, true)
    }
    if (settled) this.reporter.settled?.(state.tracked.size)
    return this.again ? 0 : dueAt
  }

  /** Whether files are missing, no more have gone for a while, and none is arriving that could be one of them. */
  private ripen({ missing, unready }: Survey): boolean {
    const more = [...missing].some((tracked) => !this.gone.files.has(tracked))
    this.gone = { files: new Set(missing), since: more ? performance.now() : this.gone.since }
    const waited = performance.now() - this.gone.since
    return missing.size > 0 && waited >= this.patience.missing * (unready.size > 0 ? 5 : 1)
  }

  private guard(found: Survey, ripe: boolean): void {
    const { state, disk, listing } = this
    const isEmptied = ({ name, size }: Tracked): boolean => size > 0 && disk.files.get(name)?.size === 0
    const emptied = [...found.changed].filter(isEmptied)
    if (this.parts.missing === 'fetch') {
      for (const tracked of emptied) {
        state.track(tracked, { ...fingerprintOf(disk.files.get(tracked.name) as DiskFile), revision: 0 })
        found.changed.delete(tracked)
      }
    }
    if (this.parts.missing || !hasScope(this.greeting, 'recipes:write') || (!ripe && emptied.length === 0)) return
    const lost = [...found.missing, ...emptied, ...[...found.held].filter(isEmptied)].filter(({ id }) =>
      listing.entries.has(id),
    )
    if (isMostlyEmpty(lost.length, state.tracked.size)) throw mostlyEmpty(disk.root, lost.length, state.tracked.size)
  }

  /** Files first, so that the state never tells of a change that a power cut could undo. Sync may be stopped here. */
  async commit(): Promise<void> {
    this.state.checkMounted()
    await this.writes.flush()
    await this.state.commit()
    this.parts.signal?.throwIfAborted()
  }

  /** A file's bytes, unless it has changed again, is too large or cannot be read. */
  read(file: DiskFile): Uint8Array | undefined {
    const limits = { ...defaultLimits, ...this.greeting.limits }
    try {
      // UTF-16 takes two bytes for a character that counts as one.
      if (file.size > 2 * limits.documentBytes) checkLimit(limits, 'attachmentBytes', file.size, 'Its size in bytes')
      return this.disk.read(file)
    } catch (error) {
      if (!concernsOneFile(error)) throw error
      this.report({ name: file.name, message: isRefusal(error) ? error.message : unreadable(error), failed: true })
      return undefined
    }
  }

  /** Does something to one file. If that fails it is reported, and sync goes on with the others. */
  async attempt<T>(name: string, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work()
    } catch (error) {
      if (!concernsOneFile(error)) throw error
      if (isRefusal(error)) this.refused(name, error)
      else if (error.code === 'ENOENT') this.disk.hint()
      else this.report({ name, message: `It cannot be written (${messageOf(error)}).`, failed: true })
      return undefined
    }
  }

  refused(name: string, { code, message }: Pick<StockpotError, 'code' | 'message'>): void {
    // A conflict is a race with someone else, and the next round sees the winner.
    const racing = code === 'conflict' || code === 'not_found'
    const file = this.disk.files.get(name)
    if (file && !racing) this.refusals.set(name, file.stamp)
    this.report({ name, message, failed: file !== undefined && !racing })
  }

  wasRefused({ name, stamp }: DiskFile): boolean {
    return this.refusals.get(name) === stamp
  }

  did(deed: Deed, name: string): void {
    if (deed !== 'fetched') this.again = true
    this.reported.delete(name)
    this.reporter.did(deed, name)
  }

  advance(): void {
    this.reporter.progress?.(++this.steps.done, this.steps.total)
  }

  report(problem: Problem & { failed?: boolean }): void {
    if (this.reported.get(problem.name) === problem.message) return
    this.reported.set(problem.name, problem.message)
    this.reporter.problem(problem)
  }
}

function greet({ link, disk }: SessionParts, filled = false): Promise<Greeting> {
  return link.greet(hashOf(`${hostname()} ${disk.root}`), filled)
}
