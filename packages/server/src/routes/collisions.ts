import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import { z } from 'zod'
import { type Env, readBody } from '../request.ts'

const choice = z.object({ version: z.int().nonnegative() })

export function collisionRoutes({ collisions }: Library): Hono<Env> {
  return new Hono<Env>().post('/api/threads/:id/choose', async (c) => {
    const { version } = await readBody(c, choice)
    return c.json(await collisions.choose(c.var.principal, c.req.param('id'), version))
  })
}
