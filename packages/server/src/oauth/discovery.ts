// How a client finds out where and how to ask for access (RFC 8414, RFC 9728), starting from a refusal (RFC 6750).
import type { OAuthMetadata, OAuthProtectedResourceMetadata } from '@modelcontextprotocol/sdk/shared/auth.js'
import type { Scope, StockpotError } from '@stockpot/core'
import { type Context, Hono } from 'hono'
import { cors } from 'hono/cors'
import { bearerOf } from '../access/authenticator.ts'
import type { Env } from '../request.ts'

/** No app is an admin: it could make a token, which would outlive its being disconnected. */
export const appScopes: readonly Scope[] = ['recipes:read', 'recipes:suggest', 'recipes:write']
export const DEFAULT_SCOPE: Scope = 'recipes:suggest'
export const grantTypes = ['authorization_code', 'refresh_token'] as const
export const clientAuthMethods = ['none', 'client_secret_post', 'client_secret_basic'] as const

const RESOURCE_PATH = '/.well-known/oauth-protected-resource'
const SERVER_PATH = '/.well-known/oauth-authorization-server'

/** The WWW-Authenticate header. */
export function challengeFor(c: Context<Env>, { code, details }: StockpotError): string {
  const wasWrong = bearerOf(c.env.incoming) ? 'invalid_token' : undefined
  const parameters = {
    error: code === 'insufficient_scope' ? code : wasWrong,
    resource_metadata: `${c.var.baseUrl}${RESOURCE_PATH}${c.req.path === '/mcp' ? '/mcp' : ''}`,
    // A client asks for what this names, and the person can only narrow that.
    scope: code === 'insufficient_scope' ? details?.scope : appScopes.join(' '),
  }
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined)
  return `Bearer ${given.map(([name, value]) => `${name}="${value}"`).join(', ')}`
}

function resourceMetadata(base: string, path: string): OAuthProtectedResourceMetadata {
  return {
    resource: base + path,
    resource_name: 'Stockpot',
    authorization_servers: [base],
    scopes_supported: [...appScopes],
    bearer_methods_supported: ['header'],
  }
}

function serverMetadata(base: string): OAuthMetadata {
  return {
    issuer: base,
    authorization_endpoint: `${base}/oauth/authorize`,
    token_endpoint: `${base}/oauth/token`,
    registration_endpoint: `${base}/oauth/register`,
    revocation_endpoint: `${base}/oauth/revoke`,
    scopes_supported: [...appScopes],
    response_types_supported: ['code'],
    response_modes_supported: ['query'],
    grant_types_supported: [...grantTypes],
    token_endpoint_auth_methods_supported: [...clientAuthMethods],
    revocation_endpoint_auth_methods_supported: [...clientAuthMethods],
    code_challenge_methods_supported: ['S256'],
    client_id_metadata_document_supported: true,
    authorization_response_iss_parameter_supported: true,
  }
}

/** Clients look both at the root and under the endpoint's path. */
export function discoveryRoutes(): Hono<Env> {
  const routes = new Hono<Env>()
  for (const path of ['', '/mcp']) {
    routes.on(['GET', 'OPTIONS'], RESOURCE_PATH + path, cors(), (c) => c.json(resourceMetadata(c.var.baseUrl, path)))
    routes.on(['GET', 'OPTIONS'], SERVER_PATH + path, cors(), (c) => c.json(serverMetadata(c.var.baseUrl)))
  }
  return routes
}
