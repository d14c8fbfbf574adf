import { type ChatEvent, CONVERSATION_HEADER } from '@stockpot/core'
import { createParser } from 'eventsource-parser'
import { request } from '../connection/api.ts'

interface Question {
  message: string
  conversation_id?: string
  allow_writes: boolean
}

export interface Reply {
  /** Null if the server has no model, and so stored nothing. */
  conversationId: string | null
  /** Resolves when the stream ends or `signal` aborts, whether or not the final event came. */
  listen(onEvent: (event: ChatEvent) => void, signal: AbortSignal): Promise<void>
}

/** Rejects if the server did not take the message. The answer goes on there, whether or not anyone listens. */
export async function ask(question: Question): Promise<Reply> {
  const response = await request('/api/chat', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ ...question, suggestion_events: true, background: true }),
  })
  return {
    conversationId: response.headers.get(CONVERSATION_HEADER),
    async listen(onEvent, signal) {
      const parser = createParser({
        onEvent: ({ event, data }) => onEvent({ event, data: JSON.parse(data) } as ChatEvent),
      })
      const reader = response.body?.pipeThrough(new TextDecoderStream(), { signal }).getReader()
      for (;;) {
        const part = await reader?.read().catch(() => undefined)
        if (!part || part.done) return
        parser.feed(part.value)
      }
    },
  }
}
