import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import { z } from 'zod'
import { pageOfAll } from '../pages.ts'
import { type Env, pageQuery, readBody, readId, readQuery } from '../request.ts'

const time = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], 'Give a time such as 2027-01-31T09:00:00Z')
  .transform((text) => Date.parse(text))

// Strict, since a misspelt `dry_run` would do the real thing.
const revertAll = z.strictObject({
  principal_id: z.string(),
  since: time,
  until: time.nullish(),
  dry_run: z.boolean().nullish(),
})
const someSuggestions = z.object({ ids: z.array(z.string()) })

export function revertRoutes({ reverts, undos }: Library): Hono<Env> {
  const routes = new Hono<Env>()
    .post('/api/documents/:id/versions/:revision/revert', async (c) =>
      c.json(await reverts.version(c.var.principal, readId(c), readId(c, 'revision'))),
    )
    .get('/api/revert/principals', async (c) => {
      const all = await reverts.contributors(c.var.principal)
      return c.json(pageOfAll('principals', all, readQuery(c, pageQuery), ({ id }) => id))
    })
    .post('/api/revert', async (c) => {
      const { principal_id, since, until, dry_run } = await readBody(c, revertAll)
      const query = { principalId: principal_id, since, until: until ?? undefined, dryRun: dry_run ?? false }
      return c.json(await reverts.all(c.var.principal, query))
    })
  for (const undo of ['revert', 'reopen'] as const) {
    routes.post(`/api/suggestions/:id/${undo}`, async (c) =>
      c.json(await undos.suggestion(c.var.principal, c.req.param('id'), undo)),
    )
    routes.post(`/api/suggestions/${undo}`, async (c) =>
      c.json(await undos.many(c.var.principal, (await readBody(c, someSuggestions)).ids, undo)),
    )
    routes.post(`/api/change-sets/:id/${undo}`, async (c) =>
      c.json(await undos.changeSet(c.var.principal, c.req.param('id'), undo)),
    )
  }
  return routes
}
