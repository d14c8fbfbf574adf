import { MOST_TYPED_AT_ONCE, MOST_TYPING_EDITORS } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import { z } from 'zod'
import { type Env, readBody } from '../request.ts'

const count = z.int().nonnegative()
const position = z.object({ id: z.tuple([count, count]), after: z.boolean() }).nullable()
const typed = z.object({
  id: z.string().regex(/^s[0-9a-z-]{1,48}$/),
  version: z.record(z.string().regex(/^\d{1,12}$/), z.int().positive()).refine((version) => {
    const editors = Object.keys(version).length
    return editors > 0 && editors <= MOST_TYPING_EDITORS
  }, `Name from 1 to ${MOST_TYPING_EDITORS} editors`),
  from: position,
  to: position,
  new: z
    .string()
    .refine((text) => text.isWellFormed() && !text.includes('\r'), 'Send whole characters, and LF as the line end'),
  based_on: z.string(),
})
const typing = z.object({ document_id: z.int(), suggestions: z.array(typed).max(MOST_TYPED_AT_ONCE) })

export function suggestingRoutes({ suggesting }: Library): Hono<Env> {
  return new Hono<Env>().post('/api/suggestions/typed', async (c) => {
    const { document_id, suggestions } = await readBody(c, typing)
    return c.json(await suggesting.type(c.var.principal, document_id, suggestions))
  })
}
