import { isRefusal } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { asChange, changeFields } from '@stockpot/mcp'
import { Hono } from 'hono'
import { z } from 'zod'
import { type Env, pageQuery, queryNumber, readBody, readQuery } from '../request.ts'

/** Clients in many languages send null for what they leave out. */
const optional = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> =>
  schema
    .nullish()
    .transform((value) => value ?? undefined)
    .optional()

const seen = z.object({ old: z.string(), new: z.string(), note: z.string().nullish() })
const reason = optional(z.string())
const offset = z.int().nonnegative()

const listQuery = pageQuery.extend({
  path: z.string().optional(),
  document_id: queryNumber.optional(),
  mine: z.stringbool().optional(),
  change_set: z.string().optional(),
  status: z.enum(['pending', 'accepted', 'rejected', 'withdrawn', 'reverted', 'decided']).optional(),
})
const newSuggestion = z.object({
  document_id: z.int(),
  old: z.string(),
  new: z.string(),
  note: optional(z.string()),
  at: optional(z.object({ from: offset, to: offset })),
})
const newSet = z.strictObject({
  title: z.string(),
  note: optional(z.string()),
  changes: z.array(changeFields.extend({ ancestor: z.string().optional() }).transform(asChange)),
  accept: optional(z.boolean()),
})
const oneDecision = z.object({ reason, seen: optional(seen) })
const manyDecisions = z.object({
  reason,
  part: optional(z.boolean()),
  suggestions: z.array(z.object({ id: z.string(), seen: optional(seen) })),
})
const setDecision = z.object({ reason, seen: optional(z.record(z.string(), seen)) })

export function suggestionRoutes({ suggestions, decisions }: Library): Hono<Env> {
  const routes = new Hono<Env>()
    .get('/api/suggestions', async (c) => {
      const { path, document_id, change_set: changeSet, ...query } = readQuery(c, listQuery)
      const list = await decisions
        .list(c.var.principal, { ...query, changeSet, file: document_id ?? path })
        .catch((error) => {
          // A path is a filter, and one that matches nothing is no fault.
          if (document_id === undefined && isRefusal(error, 'not_found')) return { suggestions: [] }
          throw error
        })
      return c.json(list)
    })
    .post('/api/suggestions', async (c) => {
      const { document_id, note, ...edit } = await readBody(c, newSuggestion)
      return c.json(await suggestions.suggest(c.var.principal, document_id, edit, note), 201)
    })
    .post('/api/suggestions/:id/withdraw', async (c) =>
      c.json(await decisions.withdraw(c.var.principal, c.req.param('id'))),
    )
    .post('/api/change-sets', async (c) =>
      c.json(await suggestions.suggestSet(c.var.principal, await readBody(c, newSet)), 201),
    )
    .post('/api/change-sets/:id/withdraw', async (c) =>
      c.json(await decisions.withdrawChangeSet(c.var.principal, c.req.param('id'))),
    )
    .get('/api/change-sets/:id', async (c) =>
      c.json(await decisions.changeSet(c.var.principal, c.req.param('id'), readQuery(c, pageQuery))),
    )
  for (const decision of ['accept', 'reject'] as const) {
    routes.post(`/api/suggestions/:id/${decision}`, async (c) =>
      c.json(await decisions.decide(c.var.principal, c.req.param('id'), decision, await readBody(c, oneDecision))),
    )
    routes.post(`/api/suggestions/${decision}`, async (c) => {
      const body = await readBody(c, manyDecisions)
      return c.json(await decisions.decideMany(c.var.principal, body.suggestions, decision, body.reason, body.part))
    })
    routes.post(`/api/change-sets/:id/${decision}`, async (c) =>
      c.json(
        await decisions.decideChangeSet(c.var.principal, c.req.param('id'), decision, await readBody(c, setDecision)),
      ),
    )
  }
  return routes
}
