import type { Assistant } from '@stockpot/chat'
import { CONVERSATION_HEADER } from '@stockpot/core'
import { Hono } from 'hono'
import { z } from 'zod'
import { eventStream } from '../event-stream.ts'
import { type Env, pageQuery, readBody, readQuery } from '../request.ts'

const question = z.object({
  message: z.string(),
  conversation_id: z.string().nullish(),
  allow_writes: z.boolean().optional(),
  suggestion_events: z.boolean().optional(),
  background: z.boolean().optional(),
})

export function chatRoutes(assistant: Assistant): Hono<Env> {
  return new Hono<Env>()
    .post('/api/chat', async (c) => {
      const { message, conversation_id, allow_writes, suggestion_events, background } = await readBody(c, question)
      const answer = await assistant.ask(c.var.principal, {
        message,
        conversationId: conversation_id ?? undefined,
        allowWrites: allow_writes,
      })
      if (answer.conversationId) c.header(CONVERSATION_HEADER, answer.conversationId)
      return eventStream(
        c,
        (write, signal) =>
          answer.stream(({ event, data }) => {
            if (event !== 'suggestion' || suggestion_events) write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`)
          }, signal),
        { background },
      )
    })
    .get('/api/conversations', async (c) =>
      c.json(await assistant.conversations.list(c.var.principal, readQuery(c, pageQuery))),
    )
    .get('/api/conversations/:id', async (c) =>
      c.json(await assistant.conversations.get(c.var.principal, c.req.param('id'), readQuery(c, pageQuery))),
    )
    .post('/api/conversations/:id/stop', async (c) => {
      await assistant.conversations.stop(c.var.principal, c.req.param('id'))
      return c.body(null, 204)
    })
    .delete('/api/conversations/:id', async (c) => {
      await assistant.conversations.remove(c.var.principal, c.req.param('id'))
      return c.body(null, 204)
    })
}
