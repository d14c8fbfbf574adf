import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import { z } from 'zod'
import { type Env, pageQuery, readId, readQuery } from '../request.ts'

const spansQuery = pageQuery.extend({ anchors: z.stringbool().optional() })

export function authorshipRoutes({ authors }: Library): Hono<Env> {
  return new Hono<Env>().get('/api/documents/:id/authorship', async (c) =>
    c.json(await authors.spans(c.var.principal, readId(c), readQuery(c, spansQuery))),
  )
}
