import { goToThread, marksField, threadsField } from '@stockpot/editor'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { address } from '../shell/router.ts'
import { usePhone } from '../shell/usePhone.ts'
import { useReadInPlace } from '../threads/unread.ts'
import type { Editor } from './Editor.ts'

/**
 * Whether the person wants the comments: they do if the document opens with some, and once they start one. A thread
 * that someone else starts meanwhile never rearranges the page. `?thread=` in the address opens that thread.
 */
export function useMargin({ view, live, review, threads }: Editor): [boolean, (wanted: boolean) => void] {
  const [wanted, setWanted] = useState(false)
  const { count, active } = threads.value
  const records = live.records.of('threads').value
  const connected = live.connection.state.value === 'open'
  const opening = useRef(true)
  useLayoutEffect(() => {
    if (!opening.current) return
    if (records.some(({ suggestion_id }) => !suggestion_id)) setWanted(true)
    opening.current = !connected
  }, [records, connected])

  useLayoutEffect(() => {
    const thread = view.state.field(threadsField).all.find(({ id }) => id === active)
    if (thread?.comments.length === 0) setWanted(true)
  }, [active])
  useReadInPlace(active)

  // Under a phone's text there is room for one card: the one that was asked for last.
  const phone = usePhone()
  useLayoutEffect(() => {
    if (phone && active) review.unfolded.value = false
  }, [active])
  useLayoutEffect(() => {
    if (phone && active && review.unfolded.peek()) goToThread(view, undefined)
  }, [review.unfolded.value])

  const linked = useRef(address.peek().searchParams.get('thread'))
  useLayoutEffect(() => {
    const thread = records.find(({ id }) => id === linked.current)
    if (!thread) return
    const inMargin = view.state.field(threadsField).all.some(({ id }) => id === thread.id)
    const onCard = view.state.field(marksField).some(({ id }) => id === thread.suggestion_id)
    if (!inMargin && !onCard) return
    linked.current = null
    // After the layout's own effects, which put the view on the page and go to the first suggestion.
    queueMicrotask(() => (inMargin ? goToThread(view, thread.id) : review.goTo(thread.suggestion_id ?? undefined)))
  }, [records, count])
  return [wanted, setWanted]
}
