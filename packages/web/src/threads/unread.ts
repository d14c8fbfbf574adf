import { computed, signal } from '@preact/signals'
import type { RecentEvents } from '@stockpot/core'
import { useEffect, useMemo } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { useFeedPulse } from '../connection/useFeedPulse.ts'
import { storedSignal } from '../offline/stored-signal.ts'

/** How many mentions, replies and outcomes the person has not seen. Reading them in one tab clears it in all. */
export const unreadCount = storedSignal('unread', 0)

const latest = signal<RecentEvents>()
const reads = signal(0)

/** All that there was at a cursor, or only what there was in one thread. */
export async function markRead(cursor: string, thread_id?: string): Promise<void> {
  await api.post('/api/events/read', { cursor, thread_id })
  reads.value++
}

/** Keeps `unreadCount` current. Every event comes with a change to its document, which the feed reports. */
export function useUnreadCount(): void {
  const load = async (signal: AbortSignal): Promise<void> => {
    latest.value = await api.get<RecentEvents>('/api/events/recent', { limit: 1 }, signal)
    unreadCount.value = latest.value.unread
  }
  useAnswer(load, [reads.value], [useFeedPulse()])
}

/** Replies in a thread that the person has before their eyes need no second reading in the inbox. */
export function useReadInPlace(thread: string | undefined): void {
  // The whole editor calls this, and must not be drawn again for news of anything else.
  const recent = useMemo(
    () => computed(() => (thread && latest.value?.unread_threads.includes(thread) ? latest.value : undefined)),
    [thread],
  ).value
  useEffect(() => recent && whileVisible(() => markRead(recent.cursor, thread)), [thread, recent])
}

/** Marks something read now, or once the tab is looked at. If that fails it stays unread, which is the truth. */
export function whileVisible(read: () => Promise<void>): () => void {
  const attempt = (): void => {
    if (!document.hidden) read().catch(() => {})
  }
  attempt()
  document.addEventListener('visibilitychange', attempt)
  return () => document.removeEventListener('visibilitychange', attempt)
}
