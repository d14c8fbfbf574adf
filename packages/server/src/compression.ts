import { promisify } from 'node:util'
import { gzip } from 'node:zlib'
import type { Context } from 'hono'
import { accepts } from 'hono/accepts'
import type { Env } from './request.ts'

/** What fits in one packet gains nothing. This also leaves alone every answer that holds a secret. */
export const SMALLEST_GZIPPED = 1400

export const gzipped = promisify(gzip) as (bytes: Uint8Array) => Promise<Uint8Array<ArrayBuffer>>

export function acceptsGzip(c: Context<Env>): boolean {
  const match = (offers: { type: string; q: number }[]): string =>
    offers.some(({ type, q }) => type === 'gzip' && q > 0) ? 'gzip' : ''
  return accepts(c, { header: 'Accept-Encoding', supports: ['gzip'], default: '', match }) === 'gzip'
}
