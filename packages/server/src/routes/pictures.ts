import { requireScope, type Scope } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { type Context, Hono } from 'hono'
import { sendJpeg } from '../downloads.ts'
import { type Env, readBytes, readId } from '../request.ts'

/** Someone without the scope is refused before they have sent it all. */
function readPicture(c: Context<Env>, scope: Scope): Promise<Uint8Array> {
  requireScope(c.var.principal, scope)
  return readBytes(c, 'attachmentBytes')
}

export function pictureRoutes({ pictures }: Library): Hono<Env> {
  return new Hono<Env>()
    .put('/api/recipes/:id/picture', async (c) =>
      c.json(await pictures.set(c.var.principal, readId(c), await readPicture(c, 'recipes:write'))),
    )
    .put('/api/recipes/:id/suggested-picture', async (c) =>
      c.json(await pictures.suggest(c.var.principal, readId(c), await readPicture(c, 'recipes:suggest'))),
    )
    .get('/api/recipes/:id/suggested-picture', async (c) =>
      sendJpeg(c, await pictures.suggested(c.var.principal, readId(c))),
    )
}
