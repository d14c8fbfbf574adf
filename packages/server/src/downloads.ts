// Anyone who can write can put a file here, so nothing in one may run as a page of ours.
import type { ExportView } from '@stockpot/core'
import { isImagePath, mediaTypeOf, nameOf } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import type { Context } from 'hono'
import type { Env } from './request.ts'
import { type Pieces, piecesOf, reserveAnswer, streamOf } from './response.ts'

const POLICY = "sandbox; default-src 'none'; img-src 'self'; media-src 'self'; style-src 'unsafe-inline'"

/** Hono reads up to three chunks before it starts to send. */
const READ_AHEAD = 3

function canShow(type: string): boolean {
  return type === 'application/pdf' || (/^(image|audio|video)\//.test(type) && type !== 'image/svg+xml')
}

/** RFC 6266: the whole name percent-encoded, after a plain one for clients that know no better. */
function dispositionOf(path: string, type: string): string {
  const name = nameOf(path)
  const encoded = encodeURIComponent(name).replace(
    /['()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`,
  )
  const plain = name.replace(/[^\w .,()-]/gu, '_')
  return `${canShow(type) ? 'inline' : 'attachment'}; filename="${plain}"; filename*=UTF-8''${encoded}`
}

/** The one range that a header asks for. Any other header is ignored, as RFC 9110 allows. Safari plays nothing without. */
function rangeOf(header: string | undefined, size: number): { from: number; to: number } | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(header ?? '') ?? []
  if (!first) return last ? { from: Math.max(0, size - Number(last)), to: size } : undefined
  return { from: Number(first), to: last ? Math.min(size, Number(last) + 1) : size }
}

export function sendJpeg(c: Context<Env>, bytes: Uint8Array): Response {
  return c.body(streamOf(c, piecesOf(bytes)), 200, {
    'Content-Type': 'image/jpeg',
    'Content-Length': String(bytes.length),
  })
}

/** Undefined for a file that cannot be made smaller, which is then sent as it is. */
export async function sendSmallPicture(
  c: Context<Env>,
  { files, pictures }: Library,
  path: string,
  size: 'small' | 'large',
): Promise<Response | undefined> {
  const file = await files.find(c.var.principal, path)
  if (file.kind !== 'attachment' || !isImagePath(file.path)) return undefined
  const tag = `"${file.hash}-${size}"`
  const headers = { ETag: tag, 'Cache-Control': 'private, no-cache', 'Cross-Origin-Resource-Policy': 'same-origin' }
  if (c.req.header('if-none-match')?.includes(tag)) return c.body(null, 304, headers)
  const bytes = await pictures.resized(file, size)
  if (!bytes || bytes.length >= file.size) return undefined
  for (const [name, value] of Object.entries(headers)) c.header(name, value)
  return sendJpeg(c, bytes)
}

export async function sendFile(
  c: Context<Env>,
  files: Library['files'],
  path: string,
  view: ExportView | undefined,
): Promise<Response> {
  const file = await files.find(c.var.principal, path)
  const bytes = file.kind === 'document' ? (await files.read(c.var.principal, file.id, view)).bytes : undefined
  const size = bytes?.length ?? file.size
  const reservation = reserveAnswer(c, bytes ? size : Math.min(size, READ_AHEAD * files.chunkBytes))
  const type = mediaTypeOf(file.path)
  // A document's hash is of its stored text, which is not what a view sends.
  const tag = bytes ? undefined : `"${file.hash}"`
  const headers = {
    'Content-Type': type,
    'Content-Disposition': dispositionOf(file.path, type),
    'Content-Security-Policy': POLICY,
    'Cross-Origin-Resource-Policy': 'same-origin',
    ...(tag && { ETag: tag, 'Cache-Control': 'private, no-cache', 'Accept-Ranges': 'bytes' }),
  }
  if (tag && c.req.header('if-none-match')?.includes(tag)) return c.body(null, 304, headers)
  const range = tag && (c.req.header('if-range') ?? tag) === tag ? rangeOf(c.req.header('range'), size) : undefined
  if (range && range.from >= range.to) return c.body(null, 416, { ...headers, 'Content-Range': `bytes */${size}` })

  const { from, to } = range ?? { from: 0, to: size }
  const pieces = bytes ? piecesOf(bytes) : files.stream(file, from, to)
  return c.body(streamOf(c, c.req.method === 'HEAD' ? pieces : await begun(pieces), reservation), range ? 206 : 200, {
    ...headers,
    'Content-Length': String(to - from),
    ...(range && { 'Content-Range': `bytes ${from}-${to - 1}/${size}` }),
  })
}

/** Reads the first piece now: once the answer has begun, a store that cannot be read can only cut it short. */
async function begun(pieces: Pieces): Promise<Pieces> {
  const ahead = [await pieces.next()]
  return { next: async () => ahead.pop() ?? pieces.next() }
}
