import type { SuggestionInfo, ThreadInfo } from '@stockpot/core'
import type { ShownThread } from '@stockpot/editor'
import { Reply } from 'lucide-preact'
import { type ComponentChildren, createContext, type VNode } from 'preact'
import { useContext, useRef, useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { useFile } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button } from '../design/Button.tsx'
import { conversationsIn, NewThread, Thread } from './Thread.tsx'

/** The open threads that a page has already. Without them, each card asks for its own. */
export const OpenThreads = createContext<ShownThread[] | undefined>(undefined)

/** The threads on these suggestions, and a button for the card's row that starts one on the first. */
export function useDiscussion(suggestions: [SuggestionInfo, ...SuggestionInfo[]]): {
  button: ComponentChildren
  threads: VNode
} {
  const [{ id, document_id, author }] = suggestions
  const given = useContext(OpenThreads)
  const revision = useFile(given ? undefined : document_id)?.revision
  const own = useAnswer(
    async (signal) =>
      given ? [] : api.list<ThreadInfo>('/api/threads', 'threads', { document_id, suggestion_id: id }, signal),
    [id],
    [revision],
  )
  const [asked, setAsked] = useState(false)
  const [started, setStarted] = useState<ShownThread>()
  const open = (given ?? own.value ?? []).filter(({ suggestion_id }) =>
    suggestions.some((one) => one.id === suggestion_id),
  )
  // A thread that is resolved stays on a card that has shown it, where it can be reopened and a reply finished.
  const seen = useRef(new Map<string, { thread: ShownThread; listed: boolean }>()).current
  if (started && !seen.has(started.id)) seen.set(started.id, { thread: started, listed: false })
  for (const [key, { thread, listed }] of seen)
    if (listed) seen.set(key, { thread: { ...thread, status: 'resolved' }, listed: false })
  for (const thread of open) seen.set(thread.id, { thread, listed: true })
  const shown = [...seen.values()].map(({ thread }) => thread)

  const mayStart = may('recipes:suggest') && shown.length === 0
  const writing = mayStart && (asked || conversationsIn(document_id).draft(id) !== '')
  const [, redraw] = useState(0)
  const leave = (): void => {
    setAsked(false)
    redraw((count) => count + 1)
  }
  const documentOf = ({ suggestion_id }: ShownThread): number =>
    suggestions.find((one) => one.id === suggestion_id)?.document_id ?? document_id
  return {
    button: mayStart && !writing && (
      <Button look="quiet" icon={Reply} compact once aria-label="Reply" onClick={() => setAsked(true)}>
        <span class="reply-label">Reply</span>
      </Button>
    ),
    threads: (
      <>
        {(writing || shown.length > 0) && (
          <div class="discussion" data-own-keys>
            {shown.map((thread) => (
              <Thread key={thread.id} document={documentOf(thread)} thread={thread} />
            ))}
            {writing && (
              <NewThread
                document={document_id}
                suggestion={id}
                placeholder={author ? `Reply to ${author}` : undefined}
                autofocus={asked}
                onStarted={setStarted}
                onLeave={leave}
              />
            )}
          </div>
        )}
      </>
    ),
  }
}
