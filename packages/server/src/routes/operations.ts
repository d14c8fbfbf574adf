import { once } from 'node:events'
import { pipeline } from 'node:stream'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import type { Env } from '../request.ts'

export function operationsRoutes({ operations }: Library): Hono<Env> {
  return new Hono<Env>()
    .get('/api/backup', async (c) => {
      const file = operations.backup(c.var.principal)
      // Until the first byte, a failure can still be answered with its status. After it, the download is cut short.
      await once(file, 'readable')
      c.env.outgoing.writeHead(200, {
        'Content-Type': 'application/octet-stream',
        'Content-Disposition': `attachment; filename="stockpot-${new Date().toISOString().slice(0, 10)}.backup"`,
      })
      pipeline(file, c.env.outgoing, () => {})
      return RESPONSE_ALREADY_SENT
    })
    .post('/api/doctor', async (c) => c.json(await operations.doctor(c.var.principal)))
    .get('/metrics', async (c) =>
      c.text(await operations.metrics(c.var.principal), 200, {
        'Content-Type': 'text/plain; version=0.0.4; charset=utf-8',
      }),
    )
}
