// The three ways to run sync: once, as a dry run, and for as long as it is wanted.
import { existsSync, realpathSync } from 'node:fs'
import { relative, resolve, sep } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf, StockpotError } from '@stockpot/core'
import { type DebounceDelays, defaultDelays } from './change-detector.ts'
import { DeletionGuard, type MissingFilesPolicy } from './deletion-guard.ts'
import { Disk } from './disk.ts'
import { isOtherStore, isTransient } from './failures.ts'
import { type LibraryClient, WAIT_MS } from './library-client.ts'
import type { Plan } from './plan.ts'
import type { Reporter } from './reporter.ts'
import { SyncState } from './state.ts'
import { Synchronizer, type SynchronizerOptions } from './synchronizer.ts'
import { WakeupTimer } from './wakeup-timer.ts'

export interface SyncOptions {
  folder: string
  client: LibraryClient
  reporter: Reporter
  missing?: MissingFilesPolicy
  /** A folder that is left out if it lies inside, such as a server's data. */
  exclude?: string
  /** Writes pending suggestions into the bodies of Markdown notes. */
  marks?: boolean
  /** Walks the folder every few seconds in place of watching it, as a network share needs. */
  poll?: boolean
  delays?: DebounceDelays
  signal?: AbortSignal
}

/** A folder that never comes to rest must not keep a single run from ending. */
const MOST_ROUNDS = 30
const BACK_OFF = { first: 250, longest: 15_000 }
/** The walk behind the watcher takes at most this share of the time, and comes sooner where there is no watcher. */
const WALK = { share: 1 / 500, soonestMs: 60_000, latestMs: 900_000, unwatchedShare: 1 / 20, unwatchedMs: 2000 }
/** Lets the hints of one save or rename arrive together. */
const DEBOUNCE_MS = 30

async function withFolder<T>(
  options: SyncOptions,
  mode: { dry?: boolean; changed?: () => void },
  work: (opened: SynchronizerOptions) => Promise<T>,
): Promise<T> {
  const { folder, exclude, delays = defaultDelays } = options
  const state = await SyncState.open(resolve(folder), mode.dry)
  let disk: Disk | undefined
  try {
    const root = realpathSync(folder)
    const excluded =
      exclude &&
      relative(root, existsSync(exclude) ? realpathSync(exclude) : resolve(exclude))
        .split(sep)
        .join('/')
    if (excluded === '')
      throw new StockpotError('invalid', `${root} is the data folder itself. Keep the data in another.`)
    disk = new Disk(root, { excluded, changed: mode.changed, poll: options.poll, ruleHistories: state.ruleHistories })
    return await work({ ...options, delays, state, disk, guard: new DeletionGuard(state, disk, options.missing) })
  } finally {
    disk?.close()
    state.close()
  }
}

export function syncOnce(options: SyncOptions): Promise<void> {
  return withFolder(options, {}, async (opened) => {
    const synchronizer = await Synchronizer.open(opened)
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const dueAt = await synchronizer.round()
      if (dueAt === Infinity) return
      if (dueAt <= performance.now()) continue
      await sleep(dueAt - performance.now() + 1)
      opened.disk.hint()
    }
    options.reporter.unsettled?.()
  })
}

/** What a sync would begin by doing. Nothing is written, here or there. */
export function dryRun(options: SyncOptions): Promise<Plan> {
  const delays = { written: 0, shortened: 0, emptied: 0, missing: 0 }
  return withFolder(
    { ...options, delays },
    { dry: true },
    async (opened) => (await (await Synchronizer.open(opened)).plan()).plan,
  )
}

/** Keeps the folder in step until the signal, through lost connections. It rejects when only a person can help. */
export async function syncLive(options: SyncOptions & { signal: AbortSignal }): Promise<void> {
  const { signal, reporter } = options
  const timer = new WakeupTimer()
  const stop = (): void => timer.schedule(0)
  signal.addEventListener('abort', stop)
  let retryMs = BACK_OFF.first
  const answered = (): void => {
    retryMs = BACK_OFF.first
  }
  try {
    await withFolder(options, { changed: () => timer.schedule(performance.now() + DEBOUNCE_MS) }, async (opened) => {
      while (!signal.aborted) {
        try {
          await follow(await Synchronizer.open(opened), opened, timer, signal, answered)
        } catch (error) {
          if (!isTransient(error) || signal.aborted) throw error
          if (!isOtherStore(error)) reporter.offline?.(messageOf(error), retryMs)
          // Spread out, so that a server that comes back is not met by all its folders at once.
          await sleep(retryMs * (0.75 + Math.random() / 4), undefined, { signal })
          retryMs = Math.min(2 * retryMs, BACK_OFF.longest)
        }
      }
    })
  } catch (error) {
    if (!signal.aborted) throw error
  } finally {
    signal.removeEventListener('abort', stop)
  }
}

/** Runs rounds as they fall due. Returns when stopped, or when the store or the credential's rights have changed. */
async function follow(
  synchronizer: Synchronizer,
  { state, disk, client, reporter }: SynchronizerOptions,
  timer: WakeupTimer,
  signal: AbortSignal,
  answered: () => void,
): Promise<void> {
  const ended = new AbortController()
  let failure: unknown
  let busyRounds = 0
  let listening: Promise<void> | undefined
  try {
    while (!signal.aborted) {
      if (failure) throw failure
      if (performance.now() >= nextWalk(disk)) {
        if (!(await synchronizer.isCurrent())) return
        state.checkMounted()
        await disk.refresh(true)
      }
      const dueAt = await synchronizer.round()
      busyRounds = dueAt === Infinity ? 0 : busyRounds + 1
      if (busyRounds === MOST_ROUNDS) reporter.unsettled?.()
      timer.schedule(dueAt)
      answered()
      timer.schedule(nextWalk(disk))
      listening ??= listen(client, synchronizer, ended.signal)
        .catch((error) => {
          failure = error
        })
        .finally(() => {
          listening = undefined
          timer.schedule(0)
        })
      await timer.wait()
    }
  } finally {
    ended.abort()
    await listening
  }
}

function nextWalk({ watcher, walked: { at, took } }: Disk): number {
  const rest =
    !watcher || watcher.failure
      ? Math.max(WALK.unwatchedMs, took / WALK.unwatchedShare)
      : Math.max(WALK.soonestMs, took / WALK.share)
  return at + Math.min(rest, WALK.latestMs)
}

/** Resolves when the library has changed. The round reads the changes itself, so that they come in order with its own. */
async function listen(client: LibraryClient, synchronizer: Synchronizer, ended: AbortSignal): Promise<void> {
  while (!ended.aborted) {
    const start = performance.now()
    const waiting = new AbortController()
    const abort = (): void => waiting.abort()
    // A connection that has died without a word would otherwise be waited on for minutes.
    const timer = setTimeout(abort, WAIT_MS + 10_000)
    ended.addEventListener('abort', abort)
    const page = await client.changes(synchronizer.cursor, waiting.signal).finally(() => {
      clearTimeout(timer)
      ended.removeEventListener('abort', abort)
    })
    if (page.changes.length > 0 || page.reset || page.more) return
    // A server that is stopping answers at once.
    await sleep(Math.max(0, start + 1000 - performance.now()), undefined, { signal: ended })
  }
}
