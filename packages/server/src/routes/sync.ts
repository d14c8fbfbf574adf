import { LONGEST_BATCH } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import { z } from 'zod'
import { type Env, JSON_COST, queryNumber, readBody, readBytes, readQuery } from '../request.ts'

const id = z.int().positive()
const word = z.string().max(200)
const store = z.object({ id: word, epoch: word })

const upload = z.object({
  store: word,
  epoch: word,
  path: z.string(),
  replaces: queryNumber.pipe(id).optional(),
  hash: word.default(''),
})

/** What `stockpot sync` needs beyond the change feed. */
export function syncRoutes({ saves }: Library): Hono<Env> {
  return new Hono<Env>()
    .post('/api/sync/greet', async (c) => {
      const { folder, filled } = await readBody(c, z.object({ folder: word, filled: z.boolean().optional() }))
      return c.json(await saves.greet(c.var.principal, folder, filled))
    })
    .post('/api/sync/read', async (c) => {
      const body = await readBody(
        c,
        z.object({ store, ids: z.array(id).max(LONGEST_BATCH), marks: z.boolean().optional() }),
      )
      return c.json({ files: await saves.read(c.var.principal, body.store, body.ids, body.marks) })
    })
    .post('/api/sync/save', async (c) => {
      const body = await readBytes(c, 'frameBytes', JSON_COST)
      return c.json({ results: await saves.saveJson(c.var.principal, body) })
    })
    .put('/api/sync/attachments', async (c) => {
      const { store, epoch, path, replaces, hash } = readQuery(c, upload)
      const bytes = await readBytes(c, 'attachmentBytes')
      const replaced = replaces === undefined ? undefined : { id: replaces, hash }
      return c.json(await saves.attach(c.var.principal, { id: store, epoch }, { path, bytes, replaces: replaced }))
    })
}
