import type { ThreadInfo } from '@stockpot/core'
import { useRef } from 'preact/hooks'

const latestOf = ({ comments }: ThreadInfo): string => comments.at(-1)?.at ?? ''

/**
 * The open threads, the latest first when the list opens. After that none moves or leaves: a new one goes to the end,
 * and one that is resolved stays, so that it can be reopened and a reply finished.
 */
export function useSteadyOrder(open: ThreadInfo[] | undefined): ThreadInfo[] {
  const shown = useRef(new Map<string, ThreadInfo>()).current
  const last = useRef<ThreadInfo[]>(undefined)
  if (open && open !== last.current) {
    for (const thread of last.current ?? []) shown.set(thread.id, { ...thread, status: 'resolved' })
    for (const thread of open.toSorted((a, b) => latestOf(b).localeCompare(latestOf(a)))) shown.set(thread.id, thread)
    last.current = open
  }
  return [...shown.values()]
}
