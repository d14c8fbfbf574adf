import { refusePersonalToken } from '@stockpot/library'
import type { McpEndpoint } from '@stockpot/mcp'
import { Hono } from 'hono'
import type { Authenticator } from '../access/authenticator.ts'
import { type Env, JSON_COST, readBytes } from '../request.ts'

/** A `temporary` server is a command's own, and is gone before anyone could follow a link to it. */
export function mcpRoutes(mcp: McpEndpoint, authenticator: Authenticator, temporary: boolean): Hono<Env> {
  return new Hono<Env>().all('/mcp', async (c) => {
    const principal = await authenticator.authenticateBearer(c)
    refusePersonalToken(principal)
    const { budget, reservations } = c.var
    const body = c.req.method === 'POST' ? await readBytes(c, 'frameBytes', JSON_COST) : new Uint8Array()
    const reserve = (bytes: number): void => {
      const reservation = budget.tryReserve(bytes * JSON_COST)
      if (!reservation) throw budget.refusal()
      reservations.push(reservation)
    }
    const { method, url, headers, signal } = c.req.raw
    const webUrl = temporary ? undefined : c.var.baseUrl
    return mcp.handle({ method, url, headers, signal, body, reserve, webUrl }, principal)
  })
}
