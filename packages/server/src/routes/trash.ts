import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import { z } from 'zod'
import { pageOfAll } from '../pages.ts'
import { type Env, pageQuery, readBody, readId, readQuery } from '../request.ts'

export function trashRoutes({ trash }: Library): Hono<Env> {
  return new Hono<Env>()
    .get('/api/trash', async (c) =>
      c.json(pageOfAll('entries', await trash.list(c.var.principal), readQuery(c, pageQuery), ({ id }) => id)),
    )
    .delete('/api/trash', async (c) => {
      // Strict, since a mistyped field would mean everything.
      const { ids } = await readBody(c, z.strictObject({ ids: z.array(z.int()).optional() }))
      return c.json({ purged: await trash.empty(c.var.principal, ids) })
    })
    .delete('/api/trash/:id', async (c) => {
      await trash.purge(c.var.principal, readId(c))
      return c.json({ id: readId(c) })
    })
    .post('/api/trash/:id/restore', async (c) => {
      const { path } = await readBody(c, z.object({ path: z.string().nullish() }))
      return c.json(await trash.restore(c.var.principal, readId(c), path ?? undefined))
    })
}
