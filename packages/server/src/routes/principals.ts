import type { Library } from '@stockpot/library'
import { OWNER } from '@stockpot/library'
import { type Context, Hono } from 'hono'
import { z } from 'zod'
import { pageOfAll } from '../pages.ts'
import { type Env, pageQuery, readBody, readQuery } from '../request.ts'

const grant = z.object({ name: z.string(), scopes: z.array(z.string()), folders: z.array(z.string()).nullish() })
const tokenGrant = z.strictObject({
  ...grant.shape,
  expires_in: z.number().nullish(),
  person_id: z.string().optional(),
})
const lists = { people: 'person', tokens: 'token', apps: 'app' } as const

export function principalRoutes({ principals, credentials, signIns }: Library): Hono<Env> {
  const linkFor = async (c: Context<Env>, id: string): Promise<{ url: string; expires_at: string }> => {
    const { secret, expires_at } = await principals.signInLink(c.var.principal, id)
    // In the fragment, the secret is in no log, and a chat app's preview cannot spend it.
    return { url: `${c.var.baseUrl}/sign-in#${secret}`, expires_at }
  }
  const routes = new Hono<Env>()
    .post('/api/tokens', async (c) => {
      const { expires_in, person_id, ...asked } = await readBody(c, tokenGrant)
      return c.json(await principals.createToken(c.var.principal, asked, expires_in ?? undefined, person_id), 201)
    })
    .post('/api/people', async (c) => {
      const { id } = await principals.createPerson(c.var.principal, await readBody(c, grant))
      return c.json({ id, ...(await linkFor(c, id)) }, 201)
    })
    .patch('/api/people/:id', async (c) => {
      const id = c.req.param('id')
      await principals.updatePerson(c.var.principal, id, await readBody(c, grant.partial()))
      return c.json((await credentials.principal(id)) ?? { id })
    })
    .post('/api/sign-in-links', async (c) => {
      const { person_id } = await readBody(c, z.object({ person_id: z.string().nullish() }))
      return c.json(await linkFor(c, person_id ?? OWNER), 201)
    })
    .get('/api/sign-in-links', async (c) => {
      const all = await signIns.list(c.var.principal, 'link')
      return c.json(pageOfAll('links', all, readQuery(c, pageQuery), ({ id }) => id))
    })
    .delete('/api/sign-in-links/:id', async (c) => {
      const id = c.req.param('id')
      await signIns.end(c.var.principal, 'link', id)
      return c.json({ id })
    })
  for (const [list, kind] of Object.entries(lists)) {
    routes.get(`/api/${list}`, async (c) => {
      const all = await principals.list(c.var.principal, kind)
      return c.json(pageOfAll(list, all, readQuery(c, pageQuery), ({ id }) => id))
    })
    routes.delete(`/api/${list}/:id`, async (c) => {
      const id = c.req.param('id')
      await principals.revoke(c.var.principal, kind, id)
      return c.json({ id })
    })
  }
  return routes
}
