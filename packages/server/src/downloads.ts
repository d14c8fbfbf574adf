// Anyone who can write can put a file here, so nothing in one may run as a page of ours.
import type { FileEntry } from '@stockpot/core'
import { mediaTypeOf, nameOf } from '@stockpot/core'
import type { Context } from 'hono'
import type { Env } from './request.ts'

const POLICY = "sandbox; default-src 'none'; img-src 'self'; media-src 'self'; style-src 'unsafe-inline'"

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

export function sendFile(c: Context<Env>, file: FileEntry & { bytes: Uint8Array }): Response {
  const bytes = file.bytes as Uint8Array<ArrayBuffer>
  const type = mediaTypeOf(file.path)
  c.header('Content-Type', type)
  c.header('Content-Disposition', dispositionOf(file.path, type))
  c.header('Content-Security-Policy', POLICY)
  c.header('Cross-Origin-Resource-Policy', 'same-origin')
  const send = (part: Uint8Array<ArrayBuffer>, status: 200 | 206): Response =>
    c.body(part, status, { 'Content-Length': String(part.length) })
  // A document's hash is of its stored text, which is not what a view sends.
  if (file.kind === 'document') return send(bytes, 200)

  const tag = `"${file.hash}"`
  c.header('ETag', tag)
  c.header('Cache-Control', 'private, no-cache')
  c.header('Accept-Ranges', 'bytes')
  if (c.req.header('if-none-match')?.includes(tag)) return c.body(null, 304)
  const range = (c.req.header('if-range') ?? tag) === tag ? rangeOf(c.req.header('range'), bytes.length) : undefined
  if (!range) return send(bytes, 200)
  if (range.from >= range.to) return c.body(null, 416, { 'Content-Range': `bytes */${bytes.length}` })
  c.header('Content-Range', `bytes ${range.from}-${range.to - 1}/${bytes.length}`)
  return send(bytes.subarray(range.from, range.to), 206)
}
