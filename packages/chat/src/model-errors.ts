// What a failed call of the model means.
import { APIConnectionError, APIError } from '@anthropic-ai/sdk/core/error'
import { isRefusal, messageOf, quote } from '@stockpot/core'

/** In mid-stream an error has a type and no status. */
const statuses: Record<string, number> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  request_too_large: 413,
  rate_limit_error: 429,
  overloaded_error: 529,
}

interface ModelError {
  status: number
  message: string
}

type ErrorBody = { error?: { message?: unknown; details?: { error_code?: unknown } } } | undefined

function refusalIn(error: unknown): ModelError | undefined {
  if (!(error instanceof APIError)) return undefined
  const said = (error.error as ErrorBody)?.error
  const message = messageOf(said?.message ?? error)
  // A spend limit comes as a 400 or a 429, though the request is sound and a minute's wait will not help.
  const isSpent =
    said?.details?.error_code === 'enforced_spend_limit_reached' || /usage limits|credit balance/i.test(message)
  return { status: isSpent ? 402 : (error.status ?? statuses[error.type ?? ''] ?? 500), message }
}

export function isTooLong(error: unknown): boolean {
  const { status, message = '' } = refusalIn(error) ?? {}
  return status === 413 || (status === 400 && /too long|context.(length|limit|size|window)/i.test(message))
}

/** Whether the request itself was at fault, so that sending it again would fail again. */
export function isBadRequest(error: unknown): boolean {
  return [400, 413, 422].includes(refusalIn(error)?.status ?? 0)
}

/** The cause and the way out, for the person who asked. */
export function explain(error: unknown, model: string): string {
  if (isRefusal(error)) return error.message
  if (error instanceof APIConnectionError) {
    return 'The connection to the model failed. Try again; if it lasts, check the network and ANTHROPIC_BASE_URL on the server.'
  }
  const refusal = refusalIn(error)
  if (!refusal) return 'The connection to the model broke before its answer was complete. Try again.'
  if (isTooLong(error)) return 'That is more than the model can take in at once. Ask for less at a time.'
  const said = quote(refusal.message, 300)
  switch (refusal.status) {
    case 401:
      return "The model's provider refused the API key. Check ANTHROPIC_API_KEY on the server."
    case 402:
      return `The account with the model's provider cannot spend more: ${said}. Ask the owner to check its billing and limits.`
    case 403:
      return `The API key may not use ${quote(model)}: ${said}. Check ANTHROPIC_API_KEY and STOCKPOT_MODEL on the server.`
    case 404:
      return `The model ${quote(model)} was not found. Check STOCKPOT_MODEL and ANTHROPIC_BASE_URL on the server.`
    case 429:
      return "The model's rate limit was reached. Wait a minute, and try again."
    case 529:
      return 'The model is overloaded right now. Try again in a moment.'
    default:
      return refusal.status >= 500
        ? "The model's provider had a fault. Try again in a moment."
        : `The model's provider refused the request: ${said}.`
  }
}
