import { LONGEST_BATCH, MOST_LINES, MOST_MOVES } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import { z } from 'zod'
import { type Env, queryNumber, readBody, readBytes, readQuery } from '../request.ts'

const id = z.int().positive()
const word = z.string().max(200)
const store = z.object({ id: word, epoch: word })
const lineEnd = z.enum(['\n', '\r\n', '\r'])
const file = {
  path: z.string(),
  text: z.string(),
  format: z
    .object({
      encoding: z.enum(['utf-16le', 'utf-16be', 'windows-1252']).optional(),
      bom: z.literal(true).optional(),
      lineEnd: lineEnd.optional(),
      otherEnds: z.record(word, lineEnd).optional(),
    })
    .default({}),
}

const save = z.discriminatedUnion('action', [
  z.object({ action: z.literal('create'), ...file }),
  z.object({
    action: z.literal('edit'),
    id,
    key: word.min(1),
    ...file,
    ancestor: z.string().optional(),
    doubtful: z.array(z.string()).max(MOST_LINES).optional(),
    latest: z.string().optional(),
    marks: z.boolean().optional(),
    git: z.boolean().optional(),
    since: z.iso.datetime().optional(),
  }),
  z.object({
    action: z.literal('move'),
    moves: z.array(z.object({ id, path: z.string() })).max(MOST_MOVES),
    emptied: z.boolean().optional(),
  }),
  z.object({ action: z.literal('trash'), id, hash: word }),
])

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
      const body = await readBody(c, z.object({ store, saves: z.array(save).max(LONGEST_BATCH) }))
      return c.json({ results: await saves.save(c.var.principal, body.store, body.saves) })
    })
    .put('/api/sync/attachments', async (c) => {
      const { store, epoch, path, replaces, hash } = readQuery(c, upload)
      const bytes = await readBytes(c, 'attachmentBytes')
      const replaced = replaces === undefined ? undefined : { id: replaces, hash }
      return c.json(await saves.attach(c.var.principal, { id: store, epoch }, { path, bytes, replaces: replaced }))
    })
}
