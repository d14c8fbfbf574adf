import './chat.css'
import type { ChatEvent } from '@stockpot/core'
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
import { RecipePanel } from './RecipePanel.tsx'
import { Transcript } from './Transcript.tsx'
import { type Chat, useConversation } from './useConversation.ts'
import { useFollowing } from './useFollowing.ts'
import { NoModel, Welcome } from './Welcome.tsx'

interface Panel {
  id: number | undefined
  open: boolean
  show(id?: number): void
  close(): void
}

/** The recipe that the assistant showed last. What the person chose since holds until it shows another. */
function usePanel({ exchanges = [] }: Chat): Panel {
  const displays = exchanges.flatMap(({ events }) => events.filter((part) => part.event === 'recipe_artifact'))
  const latest = displays.at(-1)
  const [choice, setChoice] = useState<{ after?: ChatEvent; id?: number; open: boolean }>()
  const { id = latest?.data.recipe_id, open = true } = choice?.after === latest ? (choice ?? {}) : {}
  return {
    id,
    open: open && id !== undefined,
    show: (chosen = id) => setChoice({ after: latest, id: chosen, open: true }),
    close: () => setChoice({ after: latest, id, open: false }),
  }
}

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
  const panel = usePanel(chat)
  const phone = usePhone()
  const scroller = useFollowing([conversationId, exchanges?.length])
  const input = useRef<HTMLTextAreaElement>(null)
  const head = useRef<HTMLElement>(null)
  const [draft, setDraft] = useState('')
  const [allowWrites, setAllowWrites] = useState(false)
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
    chat.send(message, allowWrites).catch((error) => {
      setRefusal(messageOf(error))
      setDraft((typed) => [message, typed].filter(Boolean).join('\n'))
    })
  }
  const sendDraft = (): void => {
    setDraft('')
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
              <Transcript exchanges={exchanges} answering={!!answering} onRecipe={panel.show} onRetry={send} />
            )}
            {exchanges && (hasModel ? exchanges.length === 0 && <Welcome onPick={send} /> : <NoModel />)}
            {refusal && <Notice failure>{refusal}</Notice>}
          </div>
        </div>
        {hasModel && !chat.error && (
          <Composer
            input={input}
            draft={draft}
            allowWrites={allowWrites}
            ready={exchanges !== undefined && !answering}
            onDraft={setDraft}
            onAllowWrites={setAllowWrites}
            onSend={sendDraft}
            onStop={answering === 'here' ? chat.stop : undefined}
          />
        )}
      </section>
      {panel.open && panel.id !== undefined && <RecipePanel id={panel.id} covers={phone} onClose={panel.close} />}
    </div>
  )
}
