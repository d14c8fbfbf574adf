import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import { z } from 'zod'
import { type Env, pageQuery, queryNumber, readBody, readQuery } from '../request.ts'

const eventsQuery = pageQuery.extend({ wait: queryNumber.default(0) })
const readingBody = z.object({ cursor: z.string(), thread_id: z.string().optional() })

export function eventRoutes({ eventLog }: Library): Hono<Env> {
  return new Hono<Env>()
    .get('/api/events', async (c) => {
      const { wait, ...query } = readQuery(c, eventsQuery)
      return c.json(await eventLog.next(c.var.principal, { ...query, waitMs: wait * 1000, signal: c.req.raw.signal }))
    })
    .get('/api/events/recent', async (c) => c.json(await eventLog.recent(c.var.principal, readQuery(c, pageQuery))))
    .post('/api/events/read', async (c) => {
      const { cursor, thread_id } = await readBody(c, readingBody)
      await eventLog.acknowledge(c.var.principal, cursor, thread_id)
      return c.body(null, 204)
    })
}
