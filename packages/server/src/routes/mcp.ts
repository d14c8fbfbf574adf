import type { McpEndpoint } from '@stockpot/mcp'
import { Hono } from 'hono'
import type { Gate } from '../access/gate.ts'
import { type Env, readBytes } from '../request.ts'

export function mcpRoutes(mcp: McpEndpoint, gate: Gate): Hono<Env> {
  return new Hono<Env>().all('/mcp', async (c) => {
    const principal = await gate.admitBearer(c)
    const { url, method, headers, signal } = c.req.raw
    const body = method === 'POST' ? await readBytes(c, 'frameBytes') : undefined
    return mcp.handle(new Request(url, { method, headers, signal, body }), principal)
  })
}
