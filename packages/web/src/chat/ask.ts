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
  /** Resolves when the stream ends, whether or not its final event came. */
  listen(onEvent: (event: ChatEvent) => void): Promise<void>
}

/** Rejects if the server did not take the message. */
export async function ask(question: Question, signal: AbortSignal): Promise<Reply> {
  const response = await request('/api/chat', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ ...question, suggestion_events: true }),
    signal,
  })
  return {
    conversationId: response.headers.get(CONVERSATION_HEADER),
    async listen(onEvent) {
      const parser = createParser({
        onEvent: ({ event, data }) => onEvent({ event, data: JSON.parse(data) } as ChatEvent),
      })
      const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader()
      for (;;) {
        const part = await reader?.read().catch(() => undefined)
        if (!part || part.done) return
        parser.feed(part.value)
      }
    },
  }
}
