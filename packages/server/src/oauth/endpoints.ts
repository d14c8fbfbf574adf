// The OAuth routes that an app calls itself. They take no cookie, so a page anywhere may call them.
import {
  InvalidClientError,
  InvalidClientMetadataError,
  InvalidGrantError,
  InvalidRequestError,
  OAuthError,
  ServerError,
  TooManyRequestsError,
  UnsupportedGrantTypeError,
} from '@modelcontextprotocol/sdk/server/auth/errors.js'
import type { OAuthTokens } from '@modelcontextprotocol/sdk/shared/auth.js'
import { isRefusal } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { type Context, Hono } from 'hono'
import { cors } from 'hono/cors'
import type { Authenticator } from '../access/authenticator.ts'
import { RateLimiter } from '../access/rate-limiter.ts'
import { remoteAddressOf } from '../access/sign-in-limiter.ts'
import { failureOf } from '../failures.ts'
import { type Env, readBody } from '../request.ts'
import { scopesIn } from './authorization.ts'
import { Clients, type OAuthClient, registration } from './clients.ts'
import { Grants } from './grants.ts'
import { checkAudience, describeError, optional, readForm, required } from './parameters.ts'

/** Our ids and secrets need no form-encoding, but some clients escape their dashes and underscores all the same. */
function basicOf(c: Context<Env>): (string | undefined)[] | undefined {
  const encoded = /^Basic +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1]
  const parts = encoded === undefined ? undefined : Buffer.from(encoded, 'base64').toString().split(':', 2)
  return parts?.map((part) => new URLSearchParams(`part=${part}`).get('part') ?? undefined)
}

export function oauthEndpoints(library: Library, authenticator: Authenticator): Hono<Env> {
  const clients = new Clients(library)
  const grants = new Grants(library)
  const registrations = new RateLimiter(library.limits, 'failedSignInsPerMinute', 'Apps registered from this address')

  const clientOf = (c: Context<Env>, form: URLSearchParams): Promise<OAuthClient> => {
    const posted = [optional(form, 'client_id'), optional(form, 'client_secret')]
    const given = basicOf(c) ?? posted
    if (posted.some((part, index) => part !== undefined && part !== given[index]))
      throw new InvalidRequestError('The header and the form give different client credentials. Send them in one.')
    const [id, secret] = given
    return clients.authenticate(id, secret)
  }
  const tokensFor = async (c: Context<Env>, form: URLSearchParams): Promise<OAuthTokens> => {
    const type = required(form, 'grant_type')
    const client = await clientOf(c, form)
    checkAudience(form, c.var.baseUrl)
    if (type === 'refresh_token') return grants.refresh(client, required(form, 'refresh_token'), scopesIn(form))
    if (type !== 'authorization_code')
      throw new UnsupportedGrantTypeError('grant_type must be authorization_code or refresh_token.')
    return grants.exchange(
      client,
      required(form, 'code'),
      required(form, 'code_verifier'),
      optional(form, 'redirect_uri'),
    )
  }
  const countWrongSecret = (c: Context<Env>, error: unknown): never => {
    if (error instanceof InvalidGrantError || error instanceof InvalidClientError)
      authenticator.signInLimiter.count(c.env.incoming)
    throw error
  }

  const routes = new Hono<Env>().onError((thrown, c) => {
    if (thrown instanceof InvalidClientError) {
      return c.json(describeError(thrown), 401, { 'WWW-Authenticate': 'Basic realm="Stockpot"' })
    }
    if (thrown instanceof OAuthError) return c.json(describeError(thrown), 400)
    const { status, error } = failureOf(c, thrown, library.logger)
    const Kind = status >= 500 ? ServerError : status === 429 ? TooManyRequestsError : InvalidRequestError
    return c.json(describeError(new Kind(error.message)), status)
  })
  return routes
    .on(['POST', 'OPTIONS'], '/oauth/register', cors(), async (c) => {
      registrations.count(remoteAddressOf(c.env.incoming))
      const asked = await readBody(c, registration, 'anonymous').catch((error) => {
        throw isRefusal(error, 'invalid') ? new InvalidClientMetadataError(error.message) : error
      })
      return c.json(await clients.register(asked), 201)
    })
    .on(['POST', 'OPTIONS'], '/oauth/token', cors(), async (c) =>
      c.json(await tokensFor(c, await readForm(c)).catch((error) => countWrongSecret(c, error))),
    )
    .on(['POST', 'OPTIONS'], '/oauth/revoke', cors(), async (c) => {
      const form = await readForm(c)
      const client = await clientOf(c, form).catch((error) => countWrongSecret(c, error))
      await grants.revoke(client, required(form, 'token'))
      return c.json({})
    })
}
