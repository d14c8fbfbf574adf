// The editor package draws threads and their boxes without a framework. These put them on the app's other pages.
import './threads.css'
import type { ThreadInfo } from '@stockpot/core'
import { adoptThreadStyles, Composer, Conversations, copyName, type ShownThread, ThreadCard } from '@stockpot/editor'
import type { VNode } from 'preact'
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { currentSession, may } from '../connection/session.ts'
import { useReadInPlace } from './unread.ts'

export function conversationsIn(document: number): Conversations {
  return new Conversations(api, copyName(currentSession(), document))
}

function Mounted({ dom, onMount }: { dom: HTMLElement; onMount?(): void }): VNode {
  const root = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    adoptThreadStyles(document)
    root.current?.replaceChildren(dom)
    onMount?.()
  }, [dom])
  return <div ref={root} />
}

function useOnScreen(element: HTMLElement): boolean {
  const [onScreen, setOnScreen] = useState(false)
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setOnScreen(entries.at(-1)?.isIntersecting ?? false))
    observer.observe(element)
    return () => observer.disconnect()
  }, [element])
  return onScreen
}

interface ThreadProps {
  document: number
  thread: ShownThread
  onChange?(thread: ThreadInfo): void
}

export function Thread({ document, thread, onChange }: ThreadProps): VNode {
  const mayComment = may('recipes:suggest')
  const mayChoose = may('recipes:write')
  const card = useMemo(
    () => new ThreadCard(conversationsIn(document), thread, { mayComment, mayChoose, onChange }),
    [thread.id, mayComment, mayChoose],
  )
  useLayoutEffect(() => card.update(thread), [card, thread])
  useReadInPlace(useOnScreen(card.dom) ? thread.id : undefined)
  return <Mounted dom={card.dom} />
}

interface NewThreadProps {
  document: number
  /** The suggestion that it is on. Without one it is on the whole document. */
  suggestion?: string
  placeholder?: string
  autofocus?: boolean
  onStarted(thread: ThreadInfo): void
  onLeave?(): void
}

export function NewThread({ document, suggestion, placeholder, autofocus, onStarted, onLeave }: NewThreadProps): VNode {
  const composer = useMemo(() => {
    const conversations = conversationsIn(document)
    const send = async (text: string): Promise<void> => {
      const thread = await conversations.start(suggestion ? { suggestion_id: suggestion } : {}, text)
      // The thread's own box takes this one's place, and must not find these words as its draft.
      conversations.keepDraft(suggestion ?? 'document', '')
      onStarted(thread)
    }
    return new Composer(conversations, {
      draftKey: suggestion ?? 'document',
      action: suggestion ? 'Reply' : 'Comment',
      placeholder,
      send,
      onLeave,
    })
  }, [document, suggestion])
  return <Mounted dom={composer.dom} onMount={() => autofocus && composer.focus()} />
}
