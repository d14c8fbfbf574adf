import { isRefusal } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import { z } from 'zod'
import { pageOfAll } from '../pages.ts'
import { type Env, pageQuery, queryNumber, readBody, readId, readQuery } from '../request.ts'

const offset = z.int().nonnegative()
const comment = z.object({ text: z.string() })
const newThread = comment
  .extend({
    document_id: z.int().nullish(),
    quote: z.string().nullish(),
    at: z.object({ from: offset, to: offset }).nullish(),
    suggestion_id: z.string().nullish(),
  })
  .refine(
    ({ document_id, quote, at, suggestion_id }) => (suggestion_id ? !quote && !at : typeof document_id === 'number'),
    'give document_id, with quote or at for a passage, or else suggestion_id alone',
  )
const listQuery = pageQuery.extend({
  path: z.string().optional(),
  document_id: queryNumber.optional(),
  suggestion_id: z.string().optional(),
  status: z.enum(['open', 'resolved', 'all']).optional(),
})

export function threadRoutes({ threads }: Library): Hono<Env> {
  return new Hono<Env>()
    .get('/api/threads', async (c) => {
      const { path, document_id, suggestion_id: suggestion, ...query } = readQuery(c, listQuery)
      const asked = { ...query, suggestion, file: document_id ?? path }
      const list = await threads.list(c.var.principal, asked).catch((error) => {
        // A path is a filter, and one that matches nothing is no fault.
        if (document_id === undefined && isRefusal(error, 'not_found')) return { threads: [] }
        throw error
      })
      return c.json(list)
    })
    .post('/api/threads', async (c) => {
      const { document_id, quote, at, suggestion_id, text } = await readBody(c, newThread)
      const target = suggestion_id
        ? { suggestion: suggestion_id }
        : { file: document_id as number, quote: quote ?? undefined, at: at ?? undefined }
      return c.json(await threads.comment(c.var.principal, target, text), 201)
    })
    .get('/api/threads/:id', async (c) => c.json(await threads.get(c.var.principal, c.req.param('id'))))
    .post('/api/threads/:id/comments', async (c) => {
      const { text } = await readBody(c, comment)
      return c.json(await threads.comment(c.var.principal, { thread: c.req.param('id') }, text), 201)
    })
    .post('/api/threads/:id/resolve', async (c) =>
      c.json(await threads.setStatus(c.var.principal, c.req.param('id'), 'resolved')),
    )
    .post('/api/threads/:id/reopen', async (c) =>
      c.json(await threads.setStatus(c.var.principal, c.req.param('id'), 'open')),
    )
    .get('/api/documents/:id/mentionable', async (c) => {
      const all = await threads.mentionable(c.var.principal, readId(c))
      return c.json(pageOfAll('mentionable', all, readQuery(c, pageQuery), ({ name }) => name))
    })
}
