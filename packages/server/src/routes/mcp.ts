import type { McpEndpoint } from '@stockpot/mcp'
import { Hono } from 'hono'
import type { Authenticator } from '../access/authenticator.ts'
import { type Env, readBytes } from '../request.ts'

export function mcpRoutes(mcp: McpEndpoint, authenticator: Authenticator): Hono<Env> {
  return new Hono<Env>().all('/mcp', async (c) => {
    const principal = await authenticator.authenticateBearer(c)
    const { url, method, headers, signal } = c.req.raw
    const body = method === 'POST' ? await readBytes(c, 'frameBytes') : undefined
    return mcp.handle(new Request(url, { method, headers, signal, body }), principal)
  })
}
