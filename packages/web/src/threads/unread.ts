import type { RecentEvents } from '@stockpot/core'
import { useEffect } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { files } from '../connection/files.ts'
import { storedSignal } from '../offline/stored-signal.ts'

/** Typing anywhere changes the feed all the time, so the count is asked for no more often than this. */
const PAUSE_MS = 1500

/** How many mentions, replies and outcomes the person has not seen. Reading them in one tab clears it in all. */
export const unreadCount = storedSignal('unread', 0)

let reads = 0

export async function markRead(cursor: string): Promise<void> {
  await api.post('/api/events/read', { cursor })
  reads++
  unreadCount.value = 0
}

/** Keeps `unreadCount` current. Every event comes with a change to its document, which the feed reports. */
export function useUnreadCount(): void {
  useEffect(() => {
    const stop = new AbortController()
    let timer: ReturnType<typeof setTimeout> | undefined
    const load = async (): Promise<void> => {
      timer = undefined
      const before = reads
      const answer = await api.get<RecentEvents>('/api/events/recent', { limit: 1 }, stop.signal).catch(() => undefined)
      if (answer && reads === before) unreadCount.value = answer.unread
    }
    const unsubscribe = files.subscribe(() => {
      timer ??= setTimeout(load, PAUSE_MS)
    })
    void load()
    return () => {
      unsubscribe()
      clearTimeout(timer)
      stop.abort()
    }
  }, [])
}

/** Replies in the thread that the person has open need no second reading in the inbox, if they are all that is new. */
export function useReadInPlace(thread: string | undefined): void {
  const unread = unreadCount.value
  useEffect(() => {
    if (!thread || unread === 0 || document.hidden) return
    const stop = new AbortController()
    const read = async (): Promise<void> => {
      const recent = await api.get<RecentEvents>('/api/events/recent', { limit: 20 }, stop.signal)
      const here = recent.events.filter((event) => event.unread && event.thread_id === thread)
      if (here.length === recent.unread) await markRead(recent.cursor)
    }
    // If it fails they stay unread.
    read().catch(() => {})
    return () => stop.abort()
  }, [thread, unread])
}
