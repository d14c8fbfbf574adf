import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import type { Env } from '../request.ts'

const UNHEALTHY = { error: { code: 'unavailable', message: 'The store takes no writes. The log says why.' } }

export function healthRoutes({ operations }: Library): Hono<Env> {
  // A failure is not thrown: it was logged when it began, and anyone could otherwise fill the log by asking.
  return new Hono<Env>().get('/healthz', (c) =>
    operations.checkHealth().then(
      () => c.json({ status: 'ok' }),
      () => c.json(UNHEALTHY, 503),
    ),
  )
}
