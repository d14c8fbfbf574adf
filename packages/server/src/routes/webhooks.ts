import { eventTypes } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import { z } from 'zod'
import { pageOfAll } from '../pages.ts'
import { type Env, pageQuery, readBody, readQuery } from '../request.ts'

const newWebhook = z.strictObject({
  url: z.string(),
  events: z.array(z.enum(eventTypes)).nullish(),
  principal_id: z.string().nullish(),
})

export function webhookRoutes({ webhooks }: Library): Hono<Env> {
  return new Hono<Env>()
    .post('/api/webhooks', async (c) => {
      const { url, events, principal_id } = await readBody(c, newWebhook)
      const asked = { url, events: events ?? undefined, subject: principal_id ?? undefined }
      return c.json(await webhooks.create(c.var.principal, asked), 201)
    })
    .get('/api/webhooks', async (c) =>
      c.json(pageOfAll('webhooks', await webhooks.list(c.var.principal), readQuery(c, pageQuery), ({ id }) => id)),
    )
    .delete('/api/webhooks/:id', async (c) => {
      const id = c.req.param('id')
      await webhooks.remove(c.var.principal, id)
      return c.json({ id })
    })
}
