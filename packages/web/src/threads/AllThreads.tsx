import type { ThreadInfo } from '@stockpot/core'
import { MessagesSquare } from 'lucide-preact'
import type { VNode } from 'preact'
import { files } from '../connection/files.ts'
import { useListByDocument } from '../connection/useListByDocument.ts'
import { Empty, Failed, Loading } from '../design/states.tsx'
import { ThreadList } from './ThreadList.tsx'
import { useSteadyOrder } from './useSteadyOrder.ts'

/** Every open thread of the library. */
export function AllThreads(): VNode {
  const { value, error, reload } = useListByDocument<ThreadInfo>('threads', () => true)
  const threads = useSteadyOrder(value).filter(({ document_id }) => files.value.has(document_id))
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />
  if (threads.length === 0) {
    return (
      <Empty icon={MessagesSquare} title="No open comments">
        Select some text in a recipe or a note, and choose Comment. Type @ to ask a person or an agent.
      </Empty>
    )
  }
  return (
    <div class="stack">
      <ThreadList threads={threads} showPath />
    </div>
  )
}
