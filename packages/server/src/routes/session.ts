import { keyIn } from '@stockpot/chat'
import type { Principal } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { type Context, Hono } from 'hono'
import { z } from 'zod'
import type { Gate } from '../access/gate.ts'
import { pageOfAll } from '../pages.ts'
import { type Env, pageQuery, readBody, readQuery } from '../request.ts'

/** A browser's signing in and out. */
export function sessionRoutes(library: Library, gate: Gate): Hono<Env> {
  const describe = async (c: Context<Env>, { id, name, kind, scopes, folders }: Principal): Promise<Response> =>
    c.json({
      principal: { id, name, kind, scopes, folders },
      store: await library.feed.identity(),
      base_url: c.var.baseUrl,
      chat: keyIn(process.env) !== undefined,
    })
  return new Hono<Env>()
    .get('/api/session', async (c) => describe(c, await gate.admit(c)))
    .post('/api/session', async (c) => {
      const { secret } = await readBody(c, z.object({ secret: z.string() }), 'anonymous')
      return describe(c, (await gate.signIn(c, secret.trim())).principal)
    })
    .delete('/api/session', async (c) => {
      await gate.signOut(c)
      return c.json({})
    })
    .get('/api/sign-ins', async (c) => {
      const all = await library.signIns.list(await gate.admit(c), 'cookie', gate.cookieOf(c.env.incoming))
      return c.json(pageOfAll('sign_ins', all, readQuery(c, pageQuery), ({ id }) => id))
    })
    .delete('/api/sign-ins/:id', async (c) => {
      const id = c.req.param('id')
      await library.signIns.end(await gate.admit(c), 'cookie', id)
      return c.json({ id })
    })
}
