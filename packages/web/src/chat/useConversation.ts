import { type ChatEvent, type Exchange, isFinal, readConversation, withEvent } from '@stockpot/core'
import { useEffect, useRef, useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { navigate } from '../shell/router.ts'
import { ask } from './ask.ts'

const POLL_MS = 1000
const BROKEN: ChatEvent = { event: 'error', data: { message: 'The connection broke before the answer was complete.' } }

interface State {
  /** Undefined until they are loaded. */
  exchanges?: Exchange[]
  /** Who is receiving the last exchange's answer: this page, or another tab or device. */
  answering?: 'here' | 'elsewhere'
  error?: unknown
}

export interface Chat extends State {
  /** Rejects if the message was not taken. */
  send(message: string, allowWrites: boolean): Promise<void>
  stop(): void
  reload(): void
}

/** The conversation at this address, or a new one. Leaving it stops its answer. */
export function useConversation(id: string | undefined): Chat {
  const [state, setState] = useState<State>({ exchanges: id ? undefined : [] })
  const shown = useRef({ id, left: new AbortController() })
  const stopper = useRef<AbortController | undefined>(undefined)

  const leave = (): void => {
    shown.current.left.abort()
    stopper.current?.abort()
  }
  const load = async ({ id, left } = shown.current): Promise<void> => {
    if (!id || left.signal.aborted) return
    try {
      const { exchanges, running } = await readConversation((cursor) =>
        api.get(`/api/conversations/${id}`, { cursor }, left.signal),
      )
      if (!left.signal.aborted) setState({ exchanges, answering: running ? 'elsewhere' : undefined })
      if (running) setTimeout(() => load({ id, left }), POLL_MS)
    } catch (error) {
      if (!left.signal.aborted) setState({ error })
    }
  }

  useEffect(() => {
    void load()
    return leave
  }, [])
  useEffect(() => {
    // A new conversation gets its address while its first answer is streaming. That is no reason to leave it.
    if (id === shown.current.id) return
    leave()
    shown.current = { id, left: new AbortController() }
    setState({ exchanges: id ? undefined : [] })
    void load()
  }, [id])

  const send = async (message: string, allowWrites: boolean): Promise<void> => {
    const here = shown.current
    const before = state.exchanges ?? []
    const stop = new AbortController()
    stopper.current = stop
    let events: ChatEvent[] = []
    const show = (next: State): void => {
      if (!here.left.signal.aborted) setState(next)
    }
    const showAnswer = (answering?: 'here'): void => show({ exchanges: [...before, { message, events }], answering })
    showAnswer('here')
    try {
      const reply = await ask({ message, conversation_id: here.id, allow_writes: allowWrites }, stop.signal)
      if (!here.id && reply.conversationId && !here.left.signal.aborted) {
        here.id = reply.conversationId
        navigate(`/chat/${here.id}`, { replace: true })
      }
      await reply.listen((event) => {
        events = withEvent(events, event)
        showAnswer('here')
      })
      if (!isFinal(events.at(-1)) && !stop.signal.aborted) events = withEvent(events, BROKEN)
    } catch (error) {
      if (!stop.signal.aborted) {
        show({ exchanges: before })
        throw error
      }
    }
    showAnswer()
  }

  return { ...state, send, stop: () => stopper.current?.abort(), reload: () => void load() }
}
