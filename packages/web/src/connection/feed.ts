import type { ChangePage, FileEntry } from '@stockpot/core'
import { canSee } from '@stockpot/core'
import { get, set } from 'idb-keyval'
import { api, online } from './api.ts'
import { type FilesById, files, filesLoaded, setFiles, withChanges } from './files.ts'
import { checkSession, type Session, session } from './session.ts'
import { typingPause } from './typing.ts'

interface Copy {
  audience: string
  cursor: string
  files: FileEntry[]
}

const COPY = 'files'
const LONGEST_PAUSE = 8000
const RECHECK_SESSION = 20_000
const WAIT_SECONDS = 25

/** Equal for two sessions that see the same files under the same ids. */
export function audienceOf({ store, principal }: Session): string {
  return JSON.stringify([store.id, store.epoch, principal.id, principal.folders])
}

/** Resolves after `delay`, or sooner if the network or the tab comes back. */
function pause(delay: number): Promise<void> {
  return new Promise((resolve) => {
    const over = new AbortController()
    const wake = (): void => {
      over.abort()
      resolve()
    }
    setTimeout(wake, delay)
    addEventListener('online', wake, { signal: over.signal })
    document.addEventListener('visibilitychange', wake, { signal: over.signal })
  })
}

/**
 * Gives up a long poll when the network goes or the answer is overdue, and when the tab is hidden: a browser allows
 * six connections to one server, so tabs in the background must not each hold one open.
 */
function abortWhenStale(poll: AbortController): void {
  const end = (): void => poll.abort()
  const overdue = setTimeout(end, (WAIT_SECONDS + 10) * 1000)
  poll.signal.addEventListener('abort', () => clearTimeout(overdue))
  addEventListener('offline', end, { signal: poll.signal })
  document.addEventListener('visibilitychange', end, { signal: poll.signal })
}

/** Keeps `files` current until `stop` fires, starting from the copy that this browser holds. */
export async function followChanges(audience: string, stop: AbortSignal): Promise<void> {
  // What the person before could see must not show for even a moment.
  setFiles(new Map())
  filesLoaded.value = false
  const found = await get<Copy>(COPY).catch(() => undefined)
  if (stop.aborted) return
  const copy = found?.audience === audience ? found : undefined
  setFiles(withChanges(new Map(), copy?.files ?? []))
  filesLoaded.value = copy !== undefined

  let cursor = copy?.cursor
  let saveDue = false
  const save = (): void => {
    saveDue = false
    if (stop.aborted || !session.peek() || !cursor) return
    // Without storage the app still works, only not offline.
    set(COPY, { audience, cursor, files: [...files.peek().values()] } satisfies Copy).catch(() => {})
  }

  let failures = 0
  let sessionChecked = performance.now()
  let caughtUp = false
  while (!stop.aborted) {
    if (caughtUp && document.hidden) await pause(LONGEST_PAUSE)
    // Each of the person's own keys would come back as a change, and draw the page again.
    await typingPause()
    const waiting = caughtUp && online.peek() && !document.hidden
    const poll = new AbortController()
    if (waiting) abortWhenStale(poll)
    try {
      const first = !filesLoaded.peek()
      const next = await catchUp(cursor, waiting, AbortSignal.any([stop, poll.signal]))
      if (stop.aborted) return
      // The feed says nothing when the owner changes this person's role or folders.
      if (
        failures > 0 ||
        next.reset ||
        isBeyondFolders(next.files) ||
        performance.now() - sessionChecked > RECHECK_SESSION
      ) {
        sessionChecked = performance.now()
        void checkSession()
      }
      cursor = next.cursor
      if (next.files !== files.peek()) {
        setFiles(next.files)
        // Saving takes time in step with the list and typing changes it constantly, so it waits a millisecond a file.
        if (!saveDue) setTimeout(save, first ? 0 : next.files.size)
        saveDue = true
      }
      filesLoaded.value = caughtUp = true
      failures = 0
    } catch {
      caughtUp = false
      if (!stop.aborted && !poll.signal.aborted) await pause(Math.min(LONGEST_PAUSE, 500 * 2 ** failures++))
    }
    poll.abort()
  }
}

/** Whether new files lie outside the folders that the session knows of, as they do once such a folder is renamed. */
function isBeyondFolders(next: FilesById): boolean {
  const principal = session.peek()?.principal
  if (!principal?.folders || next === files.peek()) return false
  return [...next.values()].some(({ path }) => !canSee(principal, path))
}

/** Reads the feed to its end before showing any of it, so that a fresh listing never looks like a half-empty library. */
async function catchUp(
  cursor: string | undefined,
  wait: boolean,
  stop: AbortSignal,
): Promise<{ files: FilesById; cursor: string; reset: boolean }> {
  const ask = (cursor: string | undefined, wait: boolean): Promise<ChangePage> =>
    api.get('/api/changes', { cursor, limit: 1000, wait: wait ? WAIT_SECONDS : undefined }, stop)
  let page = await ask(cursor, wait)
  const { reset } = page
  const changes = [...page.changes]
  while (page.more) {
    page = await ask(page.cursor, false)
    changes.push(...page.changes)
  }
  const before: FilesById = reset ? new Map() : files.peek()
  return { files: changes.length > 0 ? withChanges(before, changes) : before, cursor: page.cursor, reset }
}
