// Reading what an app asks for when it sends a person here.
import { InvalidRequestError, UnsupportedResponseTypeError } from '@modelcontextprotocol/sdk/server/auth/errors.js'
import { hasScope, quote, type Scope, scopes } from '@stockpot/core'
import type { OAuthClient } from './clients.ts'
import { appScopes } from './discovery.ts'
import { checkAudience, optional, required } from './parameters.ts'
import { redirectMatches } from './redirects.ts'

/** Who asks, and where the answer goes. Until this is known to be right, the browser is sent nowhere. */
export interface RequestingClient {
  client: OAuthClient
  redirectUri: string
  state: string | undefined
}

export interface Authorization extends RequestingClient {
  challenge: string
  /** The scopes of ours that it named. */
  asked: Scope[]
  /** What the person may choose from: up to the strongest that it named. */
  offered: Scope[]
}

/** Scopes that are not ours, such as `offline_access`, are passed over, as RFC 6749 allows. */
export function scopesIn(parameters: URLSearchParams): Scope[] {
  const named = optional(parameters, 'scope')?.split(' ') ?? []
  return scopes.filter((scope) => named.includes(scope))
}

export function readAsker(client: OAuthClient, query: URLSearchParams): RequestingClient {
  const { redirectUris } = client
  const redirectUri = optional(query, 'redirect_uri') ?? (redirectUris.length === 1 ? redirectUris[0] : undefined)
  if (redirectUri !== undefined && redirectUris.some((registered) => redirectMatches(redirectUri, registered)))
    return { client, redirectUri, state: query.get('state') || undefined }
  throw new InvalidRequestError(
    `The app asks to return to ${quote(redirectUri ?? '')}, which is not an address that it registered.`,
  )
}

export function readAuthorization(asker: RequestingClient, query: URLSearchParams, baseUrl: string): Authorization {
  if (required(query, 'response_type') !== 'code') throw new UnsupportedResponseTypeError('response_type must be code.')
  const challenge = optional(query, 'code_challenge') ?? ''
  if (optional(query, 'code_challenge_method') !== 'S256' || !/^[\w-]{43}$/.test(challenge))
    throw new InvalidRequestError('PKCE is required: send a code_challenge, with code_challenge_method S256.')
  if (query.getAll('state').length > 1) throw new InvalidRequestError('state was given more than once.')
  checkAudience(query, baseUrl)
  const asked = scopesIn(query)
  const offered = appScopes.filter((scope) => asked.length === 0 || hasScope({ scopes: asked }, scope))
  return { ...asker, challenge, asked, offered }
}
