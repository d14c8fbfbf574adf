import { hostname } from 'node:os'
import { type FileEntry, type Greeting, hasScope } from '@stockpot/core'
import { bindStore, bindView } from './binding.ts'
import { ChangeDetector, type DebounceDelays } from './change-detector.ts'
import type { DeletionGuard } from './deletion-guard.ts'
import { type Disk, hashOf } from './disk.ts'
import { EditPusher } from './edit-pusher.ts'
import { FilePuller } from './file-puller.ts'
import { FilePusher } from './file-pusher.ts'
import { FileReader } from './file-reader.ts'
import { FolderWriter } from './folder-writer.ts'
import { Git } from './git.ts'
import { describeLeftOut } from './left-out.ts'
import type { LibraryClient } from './library-client.ts'
import { Listing } from './listing.ts'
import { NamePuller } from './name-puller.ts'
import { NamePusher } from './name-pusher.ts'
import { Outbox } from './outbox.ts'
import { type Plan, planRound } from './plan.ts'
import { describeStillShared, findLeftOut, isPrivate } from './private-files.ts'
import { Problems } from './problems.ts'
import { Progress } from './progress.ts'
import type { Reporter } from './reporter.ts'
import type { Binding, SyncState } from './state.ts'

export interface SynchronizerOptions {
  state: SyncState
  disk: Disk
  guard: DeletionGuard
  client: LibraryClient
  reporter: Reporter
  delays: DebounceDelays
  signal?: AbortSignal
  marks?: boolean
}

/** Runs rounds between one folder and one library, while the store and the credential's rights stay the same. */
export class Synchronizer {
  private readonly listing = new Listing()
  private readonly view: Binding['view']
  private readonly writer: FolderWriter
  private readonly problems: Problems
  private readonly progress: Progress
  private readonly detector: ChangeDetector
  private readonly edits: EditPusher
  private readonly libraryNames: NamePusher
  private readonly localNames: NamePuller
  private readonly pusher: FilePusher
  private readonly puller: FilePuller
  private remembered = false
  private introduced = false

  private constructor(
    private readonly options: SynchronizerOptions,
    private readonly greeting: Greeting,
  ) {
    const { state, disk, client, reporter, delays, marks = false } = options
    const { listing } = this
    const commit = (): Promise<void> => this.commit()
    this.view = marks ? 'marks' : 'authored'
    const git = new Git(disk.root, (name, gitFolder) => disk.watcher?.gitLock?.wasLocked(name, gitFolder))
    this.writer = new FolderWriter(disk.root, state.staging)
    this.problems = new Problems(reporter, disk)
    this.progress = new Progress(reporter, this.problems)
    const { writer, problems, progress } = this
    const reader = new FileReader(disk, greeting.limits, problems)
    const outbox = new Outbox(client, greeting, listing, problems, commit)
    this.detector = new ChangeDetector(state, disk, reader, git, delays)
    this.edits = new EditPusher(state, writer, git, listing, outbox, problems, progress, marks)
    this.libraryNames = new NamePusher(state, disk, listing, outbox, problems, progress)
    this.localNames = new NamePuller(state, disk, reader, writer, listing, problems, progress, commit)
    this.pusher = new FilePusher(
      client,
      greeting,
      state,
      reader,
      listing,
      outbox,
      this.edits,
      this.libraryNames,
      this.localNames,
      problems,
      progress,
      marks,
    )
    this.puller = new FilePuller(client, greeting, state, disk, writer, listing, problems, progress, commit, marks)
  }

  static async open(options: SynchronizerOptions): Promise<Synchronizer> {
    const { state, disk, guard, client, reporter } = options
    const greeting = await greet(client, disk.root)
    const synchronizer = new Synchronizer(options, greeting)
    const { listing, view } = synchronizer
    await listing.catchUp(client, greeting.store)
    await disk.refresh()
    if (greeting.known) guard.checkFilled(listing)
    const notice = await bindStore(state, listing, client, greeting.store)
    if (notice) reporter.notice(notice)
    bindView(state, listing, view)
    return synchronizer
  }

  /** How far it has read the library's change feed. */
  get cursor(): string | undefined {
    return this.listing.cursor
  }

  /** Whether the library still answers as it did. */
  async isCurrent(): Promise<boolean> {
    const terms = ({ known: _known, ...rest }: Greeting): string => JSON.stringify(rest)
    return terms(await greet(this.options.client, this.options.disk.root)) === terms(this.greeting)
  }

  /** What a round would do now, and when to look again at what it must leave for now. */
  async plan(): Promise<{ plan: Plan; dueAt: number }> {
    const { listing, greeting } = this
    const { state, disk, guard, client } = this.options
    await listing.catchUp(client, greeting.store)
    state.checkMounted()
    const found = await this.detector.detect()
    state.checkMounted()
    guard.check(found, listing, greeting)
    const refill = guard.override === 'fetch'
    const isFirst = state.binding?.view === undefined
    const leftOut = isFirst ? findLeftOut(disk, listing.entries.values()) : []
    if (isFirst && !this.introduced) await this.introduce(leftOut)
    const plan = planRound({ tracked: state.tracked, disk, found, listing, rights: greeting, refill, leftOut })
    for (const problem of [...disk.problems, ...plan.problems, ...disk.warnings()]) this.problems.report(problem)
    return { plan, dueAt: found.dueAt }
  }

  /** Resolves to the time at which the next round is due, if nothing else happens. */
  async round(): Promise<number> {
    const { listing, progress } = this
    const { state, disk, guard, client, reporter } = this.options
    progress.startRound()
    await this.edits.resend()
    const { plan, dueAt } = await this.plan()
    progress.expect(plan.save.length + plan.reconcile.length + plan.add.length + plan.fetch.length)
    await this.libraryNames.push(plan)
    await this.localNames.pull(plan)
    await this.pusher.push(plan)
    await this.puller.pull(plan)

    const settled = !progress.needsRound && dueAt === Infinity
    if (settled) guard.override = undefined
    const view = progress.needsRound ? state.binding?.view : this.view
    if (
      state.binding?.cursor !== listing.cursor ||
      state.binding?.view !== view ||
      (settled && state.former.size > 0)
    ) {
      state.bind({ store: this.greeting.store, cursor: listing.cursor, view, former: settled ? [] : [...state.former] })
    }
    await this.commit()
    if (!this.remembered && state.tracked.size > 0) {
      this.remembered = true
      await greet(client, disk.root, true)
    }
    if (settled) reporter.settled?.(state.tracked.size)
    return progress.needsRound ? 0 : dueAt
  }

  /** At a first sync, says what stays out of the library. */
  private async introduce(inLibrary: readonly FileEntry[]): Promise<void> {
    const { disk, reporter } = this.options
    this.introduced = true
    const leftOut = await describeLeftOut(disk.root, disk.leftOut)
    if (leftOut) reporter.notice(leftOut)
    const mayWrite = hasScope(this.greeting, 'recipes:write')
    const shared = inLibrary.filter(({ path }) => !mayWrite || !isPrivate(disk, path))
    if (shared.length > 0) reporter.notice(describeStillShared(shared))
  }

  /** Files first, so that the state never tells of a change that a power cut could undo. Sync may be stopped here. */
  private async commit(): Promise<void> {
    const { state, signal } = this.options
    state.checkMounted()
    await this.writer.flush()
    await state.commit()
    signal?.throwIfAborted()
  }
}

function greet(client: LibraryClient, root: string, filled = false): Promise<Greeting> {
  return client.greet(hashOf(`${hostname()} ${root}`), filled)
}
