import { lineRoles, mayHoldRecipes } from '@stockpot/cooklang'
import { Queue, quote, requireScope, StockpotError } from '@stockpot/core'
import { type ImportResult, type Library, withTemporaryFile } from '@stockpot/library'
import { type Context, Hono } from 'hono'
import { z } from 'zod'
import { sendFile, sendSmallPicture } from '../downloads.ts'
import { type Env, readBody, readBytes, readChunks, readId, readQuery } from '../request.ts'
import { viewQuery } from './documents.ts'

const fileQuery = viewQuery.extend({ size: z.enum(['small', 'large']).optional() })
const relinking = { rewrite_links: z.boolean().optional() }
const move = z.object({ path: z.string(), title: z.string().max(1000).optional(), ...relinking })
const folderMove = z.object({ from: z.string(), to: z.string(), ...relinking })
const base64 = z.string().refine((text) => !/[^\w+/=\s-]/.test(text), 'expected base64')
const batch = z.object({ files: z.array(z.object({ path: z.string(), base64 })) })
const importQuery = z.object({ name: z.string(), folder: z.string().default('') })
const linkImport = z.object({ url: z.string().max(8000), folder: z.string().default('') })
const textImport = z.object({
  text: z.string(),
  folder: z.string().default(''),
  roles: z.record(z.string().regex(/^[1-9]\d*$/), z.enum(lineRoles)).optional(),
})
/** An archive on the disk takes this share of the memory budget, which bounds how many lie there. */
const ARCHIVE_SHARE = 1 / 4
const kinds = { documents: 'document', attachments: 'attachment' } as const

function filePathOf(c: Context<Env>): string {
  const encoded = new URL(c.req.url).pathname.split('/').slice(3).join('/')
  try {
    return decodeURIComponent(encoded)
  } catch {
    throw new StockpotError('invalid', `${quote(encoded)} is not percent-encoded UTF-8. Write "%" as "%25".`)
  }
}

/** Someone who may not write is refused before they have sent it all. */
function readUpload(c: Context<Env>): Promise<Uint8Array> {
  requireScope(c.var.principal, 'recipes:write')
  const { attachmentBytes, documentBytes } = c.var.limits
  return readBytes(c, attachmentBytes >= documentBytes ? 'attachmentBytes' : 'documentBytes')
}

function describe(result: ImportResult): object {
  if (result.outcome !== 'failed') return result
  return { ...result, error: { code: result.error.code, message: result.error.message } }
}

/** Documents and attachments alike: as bytes, and where they lie. */
export function fileRoutes(library: Library): Hono<Env> {
  const { files, moves } = library
  // An export's pictures are in memory until it is stored, and may come to the whole limit.
  const conversions = new Queue()
  const routes = new Hono<Env>()
    .get('/api/files/*', async (c) => {
      const { view, size } = readQuery(c, fileQuery)
      return (
        (size && (await sendSmallPicture(c, library, filePathOf(c), size))) || sendFile(c, files, filePathOf(c), view)
      )
    })
    .put('/api/files/*', async (c) => {
      const [result] = await files.import(c.var.principal, [{ path: filePathOf(c), bytes: await readUpload(c) }])
      if (result?.outcome === 'failed')
        throw new StockpotError(result.error.code, result.error.message, result.error.details)
      return c.json(result, result?.outcome === 'created' ? 201 : 200)
    })
    .post('/api/files', async (c) => {
      const given = (await readBody(c, batch)).files
      const incoming = given.map(({ path, base64 }) => ({ path, bytes: Buffer.from(base64, 'base64') }))
      return c.json({ files: (await files.import(c.var.principal, incoming)).map(describe) })
    })
    .post('/api/import', async (c) => {
      const { name, folder } = readQuery(c, importQuery)
      const { principal, limits, budget } = c.var
      const add = async (bytes: Uint8Array | { file: string }): Promise<Response> =>
        c.json(await library.importer.fromFile(principal, { name, folder, bytes }))
      if (!mayHoldRecipes(name)) return add(await readUpload(c))
      if (Number(c.req.header('content-length')) <= limits.attachmentBytes) {
        const bytes = await readUpload(c)
        return conversions.run(() => add(bytes))
      }
      requireScope(principal, 'recipes:write')
      const chunks = readChunks(c, 'importUnpackedBytes', () => budget.limit * ARCHIVE_SHARE)
      return withTemporaryFile(chunks, (file) => conversions.run(() => add({ file })))
    })
    .post('/api/import/url', async (c) =>
      c.json(await library.importer.fromUrl(c.var.principal, await readBody(c, linkImport))),
    )
    .post('/api/import/text', async (c) =>
      c.json(await library.importer.fromText(c.var.principal, await readBody(c, textImport))),
    )
    .post('/api/folders/move', async (c) => {
      const { from, to, rewrite_links } = await readBody(c, folderMove)
      return c.json({ moved: await moves.moveFolder(c.var.principal, from, to, rewrite_links) })
    })
  for (const [list, kind] of Object.entries(kinds)) {
    routes.patch(`/api/${list}/:id`, async (c) => {
      const { path, title, rewrite_links } = await readBody(c, move)
      return c.json(await moves.move(c.var.principal, readId(c), path, { relink: rewrite_links, kind, title }))
    })
    routes.delete(`/api/${list}/:id`, async (c) => {
      await files.trash(c.var.principal, readId(c), kind)
      return c.json({ id: readId(c) })
    })
  }
  return routes
}
