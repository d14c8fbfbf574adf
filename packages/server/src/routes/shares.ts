import { isRefusal } from '@stockpot/core'
import { type Library, SHARE_PATH } from '@stockpot/library'
import { type Context, Hono } from 'hono'
import { sendJpeg } from '../downloads.ts'
import { pageOfAll } from '../pages.ts'
import { type Env, pageQuery, queryNumber, readId, readQuery } from '../request.ts'
import { endedPage, pageHeaders, recipePage } from '../sharing/page.ts'

const listQuery = pageQuery.extend({ recipe_id: queryNumber.optional() })

const wholeUrl = (c: Context<Env>, path: string): string => c.var.baseUrl.replace(/\/$/, '') + path

export function shareRoutes({ shares }: Library): Hono<Env> {
  return new Hono<Env>()
    .post('/api/recipes/:id/share', async (c) => {
      const { id, url } = await shares.create(c.var.principal, readId(c))
      return c.json({ id, url: wholeUrl(c, url) }, 201)
    })
    .delete('/api/recipes/:id/share', async (c) => {
      await shares.revokeAll(c.var.principal, readId(c))
      return c.json({ id: readId(c) })
    })
    .get('/api/shares', async (c) => {
      const query = readQuery(c, listQuery)
      const all = await shares.list(c.var.principal, query.recipe_id)
      const shown = all.map((share) => ({ ...share, url: share.url && wholeUrl(c, share.url) }))
      return c.json(pageOfAll('shares', shown, query, ({ id }) => id))
    })
    .delete('/api/shares/:id', async (c) => {
      const id = c.req.param('id')
      await shares.revoke(c.var.principal, id)
      return c.json({ id })
    })
}

/** What a share link leads to. The link is the only credential. */
export function sharedPages({ shares }: Library): Hono<Env> {
  return new Hono<Env>()
    .get(`${SHARE_PATH}/:secret`, async (c) => {
      const secret = c.req.param('secret')
      try {
        return c.html(recipePage(await shares.view(secret), wholeUrl(c, `${SHARE_PATH}/${secret}`)), 200, pageHeaders)
      } catch (error) {
        if (isRefusal(error, 'not_found')) return c.html(endedPage(), 404, pageHeaders)
        throw error
      }
    })
    .get(`${SHARE_PATH}/:secret/:picture`, async (c) =>
      sendJpeg(
        c,
        await shares.picture(c.req.param('secret'), Number(/^\d+(?=\.jpg$)/.exec(c.req.param('picture'))?.[0])),
      ),
    )
}
