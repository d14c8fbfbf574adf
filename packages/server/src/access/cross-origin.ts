import type { MiddlewareHandler } from 'hono'
import type { Env } from '../request.ts'
import type { HostPolicy } from './host-policy.ts'

const PREFLIGHT_LIFE_S = 7200

/**
 * Lets pages of the allowed origins read the answers of `/api` and `/mcp`, refusals too. It never allows credentials, so
 * a browser shows them nothing that the cookie got. Hono's `cors` would rebuild every response, streams included.
 */
export function crossOrigin(hostPolicy: HostPolicy): MiddlewareHandler<Env> {
  return async (c, next) => {
    const { incoming, outgoing } = c.env
    if (!/^\/(api\/|mcp$)/.test(c.req.path) || !hostPolicy.isAllowedOrigin(incoming)) return next()
    outgoing.setHeader('Access-Control-Allow-Origin', incoming.headers.origin as string)
    outgoing.setHeader('Access-Control-Expose-Headers', '*')
    if (c.req.method !== 'OPTIONS') return next()
    return c.body(null, 204, {
      'Access-Control-Allow-Methods': 'GET, POST, PUT, PATCH, DELETE',
      // The wildcard does not cover Authorization.
      'Access-Control-Allow-Headers': 'Authorization, *',
      'Access-Control-Max-Age': String(PREFLIGHT_LIFE_S),
    })
  }
}
