// Notices edits that another tab has stored and not sent, as when it was closed while offline.
import { onAnnouncement } from './announcements.ts'
import { readUnsent, type Unsent } from './copies.ts'

/** An edit that is unsent at two looks this far apart is not simply on its way. */
const LOOK_MS = 1500

function byCopy(rows: Iterable<Unsent>): Unsent[] {
  return [...new Map([...rows].map(({ name, path, reason }) => [name.join(), { name, path, reason }])).values()]
}

/** The copies with edits that no server has confirmed, in any store and by anyone. */
export async function listUnsent(): Promise<Unsent[]> {
  return byCopy((await readUnsent()).values())
}

/** Tells of such copies now, and whenever there are more. Gives the way to stop. */
export function watchUnsent(listener: (found: Unsent[]) => void): () => void {
  const stop = new AbortController()
  let [seen, told] = [undefined as Set<string> | undefined, new Set<string>()]
  let timer: ReturnType<typeof setTimeout> | undefined
  const soon = (): void => {
    timer ??= setTimeout(look, LOOK_MS)
  }
  const look = async (): Promise<void> => {
    timer = undefined
    // Without storage, nothing was left.
    const rows = [...(await readUnsent().catch(() => []))]
    if (stop.signal.aborted) return
    const left = rows.filter(([key]) => seen?.has(key) ?? true)
    const news = left.filter(([key]) => !told.has(key))
    seen = new Set(rows.map(([key]) => key))
    told = new Set(left.map(([key]) => key))
    if (news.length > 0) listener(byCopy(news.map(([, row]) => row)))
    if (left.length < rows.length) soon()
  }
  onAnnouncement(soon, stop.signal)
  // A tab that was frozen has missed the messages.
  addEventListener('online', soon, stop)
  document.addEventListener('visibilitychange', soon, stop)
  void look()
  return () => {
    stop.abort()
    clearTimeout(timer)
  }
}
