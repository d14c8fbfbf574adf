import type { Logger } from '@stockpot/core'
import { type ErrorCode, isRefusal } from '@stockpot/core'
import type { Context } from 'hono'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { challengeFor } from './oauth/discovery.ts'
import type { Env } from './request.ts'

const statuses: Record<ErrorCode, ContentfulStatusCode> = {
  invalid: 400,
  unauthorized: 401,
  insufficient_scope: 403,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  unavailable: 503,
}

interface Failure {
  status: ContentfulStatusCode
  error: { code: ErrorCode | 'internal'; message: string; details?: Record<string, unknown> }
}

/** What the client may know of an error, whose headers this sets. Of an error that is no refusal, only the log learns. */
export function failureOf(c: Context<Env>, error: unknown, logger: Logger): Failure {
  const request = { method: c.req.method, path: c.req.path }
  if (!isRefusal(error)) {
    logger.error({ err: error, ...request }, 'A request failed')
    return { status: 500, error: { code: 'internal', message: 'The server failed. Its log says why.' } }
  }
  const { code, message, details } = error
  if (code === 'unavailable' && error.cause) logger.warn({ err: error, ...request }, 'A request was turned away')
  if (code === 'rate_limited' || details?.retry_after) c.header('Retry-After', String(details?.retry_after ?? 60))
  if (code === 'unauthorized' || code === 'insufficient_scope') c.header('WWW-Authenticate', challengeFor(c, error))
  return { status: statuses[code], error: { code, message, details } }
}
