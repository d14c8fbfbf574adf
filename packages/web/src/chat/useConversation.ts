import { type ChatEvent, type Exchange, isFinal, isRefusal, readConversation, withEvent } from '@stockpot/core'
import { useEffect, useRef, useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { toastFailure } from '../design/toasts.tsx'
import { navigate } from '../shell/router.ts'
import { ask } from './ask.ts'
import { draftOf, setDraft } from './drafts.ts'

const POLL_MS = 1000

interface State {
  /** Undefined until they are loaded. */
  exchanges?: Exchange[]
  /** Whether the last exchange is being answered, whichever page asked. */
  answering: boolean
  error?: unknown
}

export interface Chat extends State {
  /** "Write directly". It is off whenever a conversation is opened. */
  allowWrites: boolean
  setAllowWrites(allowed: boolean): void
  /** Rejects if the message was not taken. */
  send(message: string): Promise<void>
  stop(): void
  reload(): void
}

/** One stay on a conversation's page. */
interface Visit {
  id: string | undefined
  left: AbortController
  /** Ends the loading or polling under way. */
  loading?: AbortController
  /** While this page streams an answer: settles once the server has taken or refused the message. */
  asking?: Promise<unknown>
}

const stateAt = (id: string | undefined): State => ({ exchanges: id ? undefined : [], answering: false })

/** The conversation at this address, or a new one. An answer goes on when the page is left. */
export function useConversation(id: string | undefined): Chat {
  const [state, setState] = useState(stateAt(id))
  const [allowWrites, setAllowWrites] = useState(false)
  const visit = useRef<Visit>({ id, left: new AbortController() })

  /** Shows what is stored, and follows it for as long as it is being answered. */
  const load = async (here = visit.current, wasRunning = false): Promise<void> => {
    if (!here.id || here.asking || here.left.signal.aborted) return
    here.loading?.abort()
    here.loading = new AbortController()
    const signal = AbortSignal.any([here.left.signal, here.loading.signal])
    let again = wasRunning
    try {
      const { exchanges, running } = await readConversation((cursor) =>
        api.get(`/api/conversations/${here.id}`, { cursor }, signal),
      )
      again = running
      if (!signal.aborted) setState({ exchanges, answering: running })
    } catch (error) {
      const isPassing = isRefusal(error, 'unavailable')
      again &&= isPassing
      if (!signal.aborted) setState((shown) => (isPassing && shown.exchanges ? shown : { error, answering: false }))
    }
    if (again) setTimeout(() => signal.aborted || load(here, true), POLL_MS)
  }

  useEffect(() => {
    // Another tab may have asked meanwhile.
    const catchUp = (): void => void (document.hidden || load(visit.current, true))
    const unmounted = new AbortController()
    for (const type of ['focus', 'visibilitychange']) addEventListener(type, catchUp, { signal: unmounted.signal })
    void load()
    return () => {
      unmounted.abort()
      visit.current.left.abort()
    }
  }, [])
  useEffect(() => {
    // A new conversation gets its address while its first answer is streaming. That is no reason to leave it.
    if (id === visit.current.id) return
    visit.current.left.abort()
    visit.current = { id, left: new AbortController() }
    setState(stateAt(id))
    setAllowWrites(false)
    void load()
  }, [id])

  const send = async (message: string): Promise<void> => {
    const here = visit.current
    if (here.asking) return
    const { signal: left } = here.left
    const before = state.exchanges ?? []
    let events: ChatEvent[] = []
    const show = (exchanges: Exchange[], answering: boolean): void => {
      if (!left.aborted) setState({ exchanges, answering })
    }
    here.loading?.abort()
    show([...before, { message, events }], true)
    const asking = ask({ message, conversation_id: here.id, allow_writes: allowWrites }).then((reply) => {
      if (!here.id && reply.conversationId) enter(here, reply.conversationId)
      return reply
    })
    here.asking = asking
    try {
      await (await asking).listen((event) => {
        events = withEvent(events, event)
        show([...before, { message, events }], !isFinal(event))
      }, left)
    } catch (error) {
      show(before, false)
      throw error
    } finally {
      here.asking = undefined
      // It was stopped or refused, or the connection broke while the answer goes on.
      if (!isFinal(events.at(-1))) void load(here, true)
    }
  }

  const stop = async (): Promise<void> => {
    const here = visit.current
    await here.asking?.catch(() => {})
    if (here.id) await api.post(`/api/conversations/${here.id}/stop`)
    await load(here)
  }

  return {
    ...state,
    allowWrites,
    setAllowWrites,
    send,
    stop: () => void stop().catch(toastFailure),
    reload: () => void load(),
  }
}

/** Gives a new conversation its address. What has been typed since its first message goes with it. */
function enter(visit: Visit, id: string): void {
  visit.id = id
  if (visit.left.signal.aborted) return
  setDraft(id, draftOf(undefined))
  setDraft(undefined, '')
  navigate(`/chat/${id}`, { replace: true })
}
