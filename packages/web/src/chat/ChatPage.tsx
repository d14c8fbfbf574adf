import './chat.css'
import { isRefusal, messageOf } from '@stockpot/core'
import { BookOpen, History, SearchX, SquarePen } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { currentSession } from '../connection/session.ts'
import { Button, IconButton, LinkButton } from '../design/Button.tsx'
import { openDialog } from '../design/Dialog.tsx'
import { useTitle } from '../design/Page.tsx'
import { Empty, Failed, Loading, Notice } from '../design/states.tsx'
import { navigate } from '../shell/router.ts'
import { usePhone } from '../shell/usePhone.ts'
import { Composer } from './Composer.tsx'
import { Conversations } from './Conversations.tsx'
import { draftOf, setDraft } from './drafts.ts'
import { RecipePanel } from './RecipePanel.tsx'
import { Transcript } from './Transcript.tsx'
import { type Chat, useConversation } from './useConversation.ts'
import { useFollowing } from './useFollowing.ts'
import { usePanel } from './usePanel.ts'
import { NoModel, Welcome } from './Welcome.tsx'

function NotLoaded({ chat: { error, reload } }: { chat: Chat }): VNode {
  if (!isRefusal(error, 'not_found')) return error ? <Failed error={error} retry={reload} /> : <Loading />
  return (
    <Empty
      icon={SearchX}
      title="This conversation is not here"
      actions={<LinkButton href="/chat">Start a new one</LinkButton>}
    >
      It was deleted, or it is someone else’s.
    </Empty>
  )
}

export function ChatPage({ conversationId }: { conversationId?: string }): VNode {
  useTitle('Assistant')
  const chat = useConversation(conversationId)
  const { exchanges, answering } = chat
  const phone = usePhone()
  const panel = usePanel(chat, phone)
  const scroller = useFollowing([conversationId, exchanges?.length])
  const input = useRef<HTMLTextAreaElement>(null)
  const head = useRef<HTMLElement>(null)
  const draft = draftOf(conversationId)
  const [refusal, setRefusal] = useState<string>()
  const hasModel = currentSession().chat

  useEffect(() => {
    setRefusal(undefined)
    if (!phone) input.current?.focus()
  }, [conversationId])
  useLayoutEffect(() => {
    // The focus was in the panel that has just closed.
    if (!panel.open && document.activeElement === document.body)
      head.current?.querySelector<HTMLElement>('.chat-reopen')?.focus()
  }, [panel.open])

  const send = (message: string): void => {
    setRefusal(undefined)
    chat.send(message).catch((error) => {
      setRefusal(messageOf(error))
      setDraft(conversationId, [message, draftOf(conversationId)].filter(Boolean).join('\n'))
    })
  }
  const sendDraft = (): void => {
    setDraft(conversationId, '')
    send(draft.trim())
  }
  const showConversations = (): void =>
    openDialog((close) => <Conversations current={conversationId} onClose={close} />)

  return (
    <div class={panel.open ? 'chat-page with-panel' : 'chat-page'}>
      <section class="chat-main" aria-label="Chat" inert={phone && panel.open}>
        <header ref={head} class="chat-bar">
          <h1>Assistant</h1>
          {panel.id !== undefined && !panel.open && (
            <Button icon={BookOpen} compact class="chat-reopen" onClick={() => panel.show()}>
              Show recipe
            </Button>
          )}
          {conversationId && <IconButton icon={SquarePen} label="New conversation" onClick={() => navigate('/chat')} />}
          <IconButton icon={History} label="Your conversations" onClick={showConversations} />
        </header>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus */}
        <div ref={scroller} class="chat-scroller" tabIndex={0}>
          <div class="chat-column">
            {!exchanges && <NotLoaded chat={chat} />}
            {!!exchanges?.length && (
              <Transcript exchanges={exchanges} answering={answering} onRecipe={panel.show} onRetry={send} />
            )}
            {exchanges && (hasModel ? exchanges.length === 0 && <Welcome onPick={send} /> : <NoModel />)}
            {refusal && <Notice failure>{refusal}</Notice>}
          </div>
        </div>
        {hasModel && !chat.error && (
          <Composer
            input={input}
            draft={draft}
            allowWrites={chat.allowWrites}
            ready={exchanges !== undefined && !answering}
            onDraft={(typed) => setDraft(conversationId, typed)}
            onAllowWrites={chat.setAllowWrites}
            onSend={sendDraft}
            onStop={answering ? chat.stop : undefined}
          />
        )}
      </section>
      {panel.open && panel.id !== undefined && <RecipePanel id={panel.id} covers={phone} onClose={panel.close} />}
    </div>
  )
}
