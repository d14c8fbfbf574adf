import type { ThreadInfo } from '@stockpot/core'
import { messageOf } from '@stockpot/core'
import type { VNode } from 'preact'
import { useRef } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { useFile } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Dialog, openDialog } from '../design/Dialog.tsx'
import { count } from '../design/wording.ts'
import { NewThread } from './Thread.tsx'
import { ThreadList } from './ThreadList.tsx'

/** All of a document's threads, the resolved ones folded away, and a box for a new one on the whole of it. */
function DocumentThreads({ id, placeholder }: { id: number; placeholder?: string }): VNode {
  const load = (signal: AbortSignal): Promise<ThreadInfo[]> =>
    api.list('/api/threads', 'threads', { document_id: id, status: 'all' }, signal)
  const { value, error, reload } = useAnswer(load, [id], [useFile(id)?.revision])
  // A thread stays where it first showed, so that resolving or reopening it moves nothing under the pointer.
  const folded = useRef(new Map<string, boolean>()).current
  for (const { id, status } of value ?? []) if (!folded.has(id)) folded.set(id, status === 'resolved')
  const [open = [], resolved = []] = [false, true].map((wanted) => value?.filter(({ id }) => folded.get(id) === wanted))
  const mayComment = may('recipes:suggest')
  return (
    <div class="stack document-threads">
      {!value && error !== undefined && <p class="soft small">{messageOf(error)}</p>}
      {value?.length === 0 && !mayComment && <p class="soft small">No comments yet.</p>}
      <ThreadList threads={open} />
      {mayComment && <NewThread document={id} placeholder={placeholder} onStarted={reload} />}
      {resolved.length > 0 && (
        <details>
          <summary class="soft small">{count(resolved.length, 'resolved thread')}</summary>
          <div class="stack">
            <ThreadList threads={resolved} />
          </div>
        </details>
      )}
    </div>
  )
}

export function RecipeThreads({ id }: { id: number }): VNode {
  return (
    <section class="recipe-threads screen-only" aria-label="Comments">
      <h2>Comments</h2>
      <DocumentThreads id={id} placeholder="How did it go? Type @ to ask someone." />
    </section>
  )
}

export function showThreads(id: number): void {
  openDialog((close) => (
    <Dialog title="All comments" onClose={close}>
      <DocumentThreads id={id} placeholder="Comment on the whole document" />
    </Dialog>
  ))
}
