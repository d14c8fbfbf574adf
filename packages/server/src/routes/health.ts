import { StockpotError } from '@stockpot/core/errors'
import type { Library } from '@stockpot/relay/library'
import { Hono } from 'hono'
import type { Env } from '../request.ts'

export function healthRoutes(library: Library): Hono<Env> {
  return new Hono<Env>().get('/healthz', async (c) => {
    await library.operations.checkHealth().catch((cause) => {
      throw new StockpotError('unavailable', 'The store does not answer. The log says why.', undefined, { cause })
    })
    return c.json({ status: 'ok' })
  })
}
