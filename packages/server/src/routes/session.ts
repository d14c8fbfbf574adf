import type { IncomingMessage, Server } from 'node:http'
import { keyIn } from '@stockpot/chat'
import type { Principal } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { type Context, Hono } from 'hono'
import { z } from 'zod'
import type { Authenticator } from '../access/authenticator.ts'
import { isLoopback } from '../access/host-policy.ts'
import { networkUrl } from '../network-url.ts'
import { pageOfAll } from '../pages.ts'
import { type Env, pageQuery, readBody, readQuery } from '../request.ts'

/** For a browser on the server's own machine. A container's address, behind a published port, is of no use to a phone. */
function networkUrlFor({ socket }: IncomingMessage): string | undefined {
  return isLoopback(socket.localAddress ?? '') ? networkUrl((socket as { server?: Server }).server) : undefined
}

/** A browser's signing in and out. */
export function sessionRoutes(library: Library, authenticator: Authenticator): Hono<Env> {
  const describe = async (c: Context<Env>, { id, name, kind, scopes, folders }: Principal): Promise<Response> =>
    c.json({
      principal: { id, name, kind, scopes, folders },
      store: await library.feed.identity(),
      base_url: c.var.baseUrl,
      network_url: networkUrlFor(c.env.incoming),
      chat: keyIn(process.env) !== undefined,
    })
  return new Hono<Env>()
    .get('/api/session', async (c) => describe(c, await authenticator.authenticate(c)))
    .post('/api/session', async (c) => {
      const { secret } = await readBody(c, z.object({ secret: z.string() }), 'anonymous')
      return describe(c, (await authenticator.signIn(c, secret.trim())).principal)
    })
    .delete('/api/session', async (c) => {
      await authenticator.signOut(c)
      return c.json({})
    })
    .get('/api/sign-ins', async (c) => {
      const all = await library.signIns.list(
        await authenticator.authenticate(c),
        'cookie',
        authenticator.cookieOf(c.env.incoming),
      )
      return c.json(pageOfAll('sign_ins', all, readQuery(c, pageQuery), ({ id }) => id))
    })
    .delete('/api/sign-ins/:id', async (c) => {
      const id = c.req.param('id')
      await library.signIns.end(await authenticator.authenticate(c), 'cookie', id)
      return c.json({ id })
    })
}
