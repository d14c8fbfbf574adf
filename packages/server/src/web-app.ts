import { readdir, readFile, stat } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { StockpotError, webPageAt } from '@stockpot/core'
import type { Context } from 'hono'
import { COMPRESSIBLE_CONTENT_TYPE_REGEX } from 'hono/compress'
import { getMimeType } from 'hono/utils/mime'
import { acceptsGzip, gzipped } from './compression.ts'
import type { Env } from './request.ts'
import { piecesOf, streamOf } from './response.ts'

/** Beside the bundle. Run from source, as in tests, the server uses the last build's. */
const folder = fileURLToPath(new URL(import.meta.url.endsWith('.ts') ? '../../../dist/web' : 'web', import.meta.url))

type Bytes = Uint8Array<ArrayBuffer>

/** Mermaid needs inline styles, so it runs in a frame with no origin, from which nothing can be loaded or sent. */
const DIAGRAM_FRAME = /^\/assets\/diagram-frame-[\w-]+\.html$/
const DIAGRAM_POLICY = [
  'sandbox allow-scripts',
  "default-src 'none'",
  "script-src 'unsafe-inline'",
  "style-src 'unsafe-inline'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
].join('; ')

function policyFor(c: Context<Env>): string {
  // Older Safari does not count a websocket as 'self'.
  const sockets = new Set([new URL(c.req.url).origin, c.var.baseUrl].map((origin) => origin.replace('http', 'ws')))
  return [
    "default-src 'self'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "style-src 'self'",
    "img-src 'self' data: blob:",
    // A policy cannot name an IPv6 address.
    ["connect-src 'self'", ...[...sockets].filter((origin) => !origin.includes('['))].join(' '),
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ')
}

/** The browser app's files. Only those found at the start are ever served, so no request can name another. */
export class WebApp {
  private readonly contents = new Map<string, Promise<{ plain: Bytes; packed?: Bytes }>>()

  private constructor(private readonly files: Set<string>) {}

  static async load(): Promise<WebApp> {
    const files = new Set<string>()
    for (const name of await readdir(folder, { recursive: true }).catch(() => [])) {
      if ((await stat(join(folder, name))).isFile()) files.add(`/${name.replaceAll(sep, '/')}`)
    }
    return new WebApp(files)
  }

  /** Whether the path is the app's even beside a host program. The service worker would answer for the host's root. */
  owns(path: string): boolean {
    if (path === '/' || path === '/index.html' || path === '/sw.js') return false
    return this.files.has(path) || webPageAt(path) !== undefined
  }

  /** A file, or the app itself for any other page. Undefined for what is neither. */
  async answer(c: Context<Env>): Promise<Response | undefined> {
    const { path } = c.req
    if (this.files.has(path)) return this.send(c, path)
    const wantsPage = !path.startsWith('/assets/') && c.req.header('accept')?.includes('text/html')
    if (!webPageAt(path) && !wantsPage) return undefined
    if (this.files.has('/index.html')) return this.send(c, '/index.html')
    throw new StockpotError('unavailable', 'The web app has not been built. Run "npm run build", and start again.')
  }

  private async send(c: Context<Env>, path: string): Promise<Response> {
    const { plain, packed } = await this.read(path)
    const bytes = packed && acceptsGzip(c) ? packed : plain
    return c.body(streamOf(c, piecesOf(bytes)), 200, {
      'Content-Type': getMimeType(path) ?? 'application/octet-stream',
      'Content-Length': String(bytes.length),
      'Cache-Control': path.startsWith('/assets/') ? 'public, max-age=31536000, immutable' : 'no-cache',
      'Content-Security-Policy': DIAGRAM_FRAME.test(path) ? DIAGRAM_POLICY : policyFor(c),
      Vary: 'Accept-Encoding',
      ...(bytes === packed && { 'Content-Encoding': 'gzip' }),
    })
  }

  private read(path: string): Promise<{ plain: Bytes; packed?: Bytes }> {
    const known = this.contents.get(path)
    if (known) return known
    const reading = readFile(join(folder, path)).then(async (plain) => ({
      plain,
      packed: COMPRESSIBLE_CONTENT_TYPE_REGEX.test(getMimeType(path) ?? '') ? await gzipped(plain) : undefined,
    }))
    this.contents.set(path, reading)
    reading.catch(() => this.contents.delete(path))
    return reading
  }
}
