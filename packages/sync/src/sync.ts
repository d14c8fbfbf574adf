// The three ways to run sync: once, as a dry run, and for as long as it is wanted.
import { existsSync, realpathSync } from 'node:fs'
import { relative, resolve, sep } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf, StockpotError } from '@stockpot/core'
import { Alarm } from './alarm.ts'
import { Disk } from './disk.ts'
import { isOtherStore, isPassing } from './failures.ts'
import type { Missing } from './guard.ts'
import { type Link, WAIT_MS } from './link.ts'
import type { Plan } from './plan.ts'
import type { Reporter } from './reporter.ts'
import { Session, type SessionParts } from './session.ts'
import { State } from './state.ts'
import { defaultPatience, type Patience } from './survey.ts'

export interface SyncOptions {
  folder: string
  link: Link
  reporter: Reporter
  missing?: Missing
  /** A folder that is left out if it lies inside, such as a server's data. */
  exclude?: string
  /** Writes pending suggestions into the bodies of Markdown notes. */
  marks?: boolean
  /** Walks the folder every few seconds in place of watching it, as a network share needs. */
  poll?: boolean
  patience?: Patience
  signal?: AbortSignal
}

/** A folder that never comes to rest must not keep a single run from ending. */
const MOST_ROUNDS = 30
const BACK_OFF = { first: 250, longest: 15_000 }
/** The walk behind the watcher takes at most this share of the time, and comes sooner where there is no watcher. */
const WALK = { share: 1 / 500, soonestMs: 60_000, latestMs: 900_000, unwatchedShare: 1 / 20, unwatchedMs: 2000 }
/** Lets the hints of one save or rename arrive together. */
const GATHER_MS = 30

async function withFolder<T>(
  options: SyncOptions,
  mode: { dry?: boolean; changed?: () => void },
  work: (parts: SessionParts) => Promise<T>,
): Promise<T> {
  const { folder, exclude, patience = defaultPatience } = options
  const state = await State.open(resolve(folder), mode.dry)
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
    disk = new Disk(root, { excluded, changed: mode.changed, poll: options.poll })
    return await work({ ...options, patience, state, disk })
  } finally {
    disk?.close()
    state.close()
  }
}

export function syncOnce(options: SyncOptions): Promise<void> {
  return withFolder(options, {}, async (parts) => {
    const session = await Session.open(parts)
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const dueAt = await session.round()
      if (dueAt === Infinity) return
      if (dueAt <= performance.now()) continue
      await sleep(dueAt - performance.now() + 1)
      parts.disk.hint()
    }
    options.reporter.restless?.()
  })
}

/** What a sync would begin by doing. Nothing is written, here or there. */
export function dryRun(options: SyncOptions): Promise<Plan> {
  const patience = { written: 0, shortened: 0, emptied: 0, missing: 0 }
  return withFolder(
    { ...options, patience },
    { dry: true },
    async (parts) => (await (await Session.open(parts)).plan()).plan,
  )
}

/** Keeps the folder in step until the signal, through lost connections. It rejects when only a person can help. */
export async function syncLive(options: SyncOptions & { signal: AbortSignal }): Promise<void> {
  const { signal, reporter } = options
  const alarm = new Alarm()
  const stop = (): void => alarm.set(0)
  signal.addEventListener('abort', stop)
  let retryMs = BACK_OFF.first
  const answered = (): void => {
    retryMs = BACK_OFF.first
  }
  try {
    await withFolder(options, { changed: () => alarm.set(performance.now() + GATHER_MS) }, async (parts) => {
      while (!signal.aborted) {
        try {
          await follow(await Session.open(parts), alarm, signal, answered)
        } catch (error) {
          if (!isPassing(error) || signal.aborted) throw error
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

/** Runs rounds as they fall due. Returns when stopped, or when the session's terms have changed. */
async function follow(session: Session, alarm: Alarm, signal: AbortSignal, answered: () => void): Promise<void> {
  const { disk } = session
  const ended = new AbortController()
  let failure: unknown
  let busyRounds = 0
  let listening: Promise<void> | undefined
  try {
    while (!signal.aborted) {
      if (failure) throw failure
      const { failure: unwatched } = disk.watcher ?? {}
      if (unwatched) {
        const message = `The system will not watch all of this folder (${unwatched}), so saves take a few seconds to be seen.`
        session.report({ name: '.', message })
      }
      if (performance.now() >= nextWalk(disk)) {
        if (!(await session.isCurrent())) return
        session.state.checkMounted()
        await disk.refresh(true)
      }
      const dueAt = await session.round()
      busyRounds = dueAt === Infinity ? 0 : busyRounds + 1
      if (busyRounds === MOST_ROUNDS) session.reporter.restless?.()
      alarm.set(dueAt)
      answered()
      alarm.set(nextWalk(disk))
      listening ??= listen(session, ended.signal)
        .catch((error) => {
          failure = error
        })
        .finally(() => {
          listening = undefined
          alarm.set(0)
        })
      await alarm.rung()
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
async function listen({ link, listing }: Session, ended: AbortSignal): Promise<void> {
  while (!ended.aborted) {
    const start = performance.now()
    const waiting = new AbortController()
    const abort = (): void => waiting.abort()
    // A connection that has died without a word would otherwise be waited on for minutes.
    const timer = setTimeout(abort, WAIT_MS + 10_000)
    ended.addEventListener('abort', abort)
    const page = await link.changes(listing.cursor, waiting.signal).finally(() => {
      clearTimeout(timer)
      ended.removeEventListener('abort', abort)
    })
    if (page.changes.length > 0 || page.reset || page.more) return
    // A server that is stopping answers at once.
    await sleep(Math.max(0, start + 1000 - performance.now()), undefined, { signal: ended })
  }
}
