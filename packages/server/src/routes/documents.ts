import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import { z } from 'zod'
import { pageOfAll } from '../pages.ts'
import { type Env, pageQuery, queryNumber, readBody, readId, readQuery } from '../request.ts'
import { sharedJson } from '../response.ts'

export const viewQuery = z.object({ view: z.enum(['stored', 'base', 'accepted', 'authored']).optional() })
const listQuery = pageQuery.extend({ path: z.string().optional() })
const searchQuery = z.object({
  query: z.string().default(''),
  path: z.string().optional(),
  limit: queryNumber.optional(),
})
const changesQuery = pageQuery.extend({ wait: queryNumber.default(0) })
const newDocument = z.object({ path: z.string(), text: z.string().default('') })

export function documentRoutes({ documents, history, queries, feed }: Library): Hono<Env> {
  return new Hono<Env>()
    .get('/api/documents', async (c) => c.json(await documents.list(c.var.principal, readQuery(c, listQuery))))
    .post('/api/documents', async (c) => {
      const { path, text } = await readBody(c, newDocument)
      return c.json(await documents.create(c.var.principal, path, text), 201)
    })
    .get('/api/documents/:id', async (c) =>
      c.json(await documents.get(c.var.principal, readId(c), readQuery(c, viewQuery).view)),
    )
    .get('/api/documents/:id/links', async (c) => c.json(await queries.links(c.var.principal, readId(c))))
    .get('/api/documents/:id/records', async (c) =>
      c.json(await documents.records(c.var.principal, readId(c), readQuery(c, pageQuery))),
    )
    .get('/api/documents/:id/versions', async (c) => {
      const versions = await history.list(c.var.principal, readId(c))
      return c.json(pageOfAll('versions', versions, readQuery(c, pageQuery), ({ revision }) => revision))
    })
    .get('/api/documents/:id/versions/:revision', async (c) =>
      c.json(await history.read(c.var.principal, readId(c), readId(c, 'revision'))),
    )
    .post('/api/documents/:id/versions/:revision/restore', async (c) =>
      c.json(await history.restore(c.var.principal, readId(c), readId(c, 'revision'))),
    )
    .get('/api/search', async (c) => c.json({ hits: await queries.search(c.var.principal, readQuery(c, searchQuery)) }))
    .get('/api/changes', async (c) => {
      const { wait, ...query } = readQuery(c, changesQuery)
      const { signal } = c.req.raw
      return sharedJson(c, await feed.changes(c.var.principal, { ...query, waitMs: wait * 1000, signal }))
    })
}
