// How a socket is closed. docs/websocket.md lists the codes.
import { type ErrorCode, isRefusal } from '@stockpot/core'
import { WebSocket } from 'ws'

const MESSAGE_TOO_BIG = 1009
const MAX_REASON_BYTES = 123

export const closeCodes = {
  goingAway: 1001,
  malformed: 1007,
  reconnect: 1012,
  tryAgainLater: 1013,
  unauthorized: 4401,
  forbidden: 4403,
  notFound: 4404,
  otherDocument: 4409,
  tooLarge: 4413,
} as const

const byError: Partial<Record<ErrorCode, number>> = {
  invalid: closeCodes.malformed,
  unauthorized: closeCodes.unauthorized,
  forbidden: closeCodes.forbidden,
  not_found: closeCodes.notFound,
  conflict: closeCodes.otherDocument,
  too_large: closeCodes.tooLarge,
}

export function closingFor(error: unknown): [code: number, reason: string] {
  if (isRefusal(error)) return [byError[error.code] ?? closeCodes.tryAgainLater, error.message]
  return [closeCodes.tryAgainLater, 'The server failed. Try again.']
}

/** As much of a reason as a close frame holds. The limit that it names is kept, whatever else is cut. */
export function truncateReason(reason: string): string {
  const startOf = (bytes: number): string =>
    reason.slice(0, new TextEncoder().encodeInto(reason, new Uint8Array(bytes)).read)
  const start = startOf(MAX_REASON_BYTES)
  const limit = reason.match(/\(STOCKPOT_LIMIT_[A-Z_]{1,40}\)/g)?.at(-1)
  return !limit || start.includes(limit) ? start : `${startOf(MAX_REASON_BYTES - limit.length - 4)}... ${limit}`
}

/** ws closes an oversized message with 1009, which the stock provider would retry for ever. */
export class RelaySocket extends WebSocket {
  override close(code?: number, reason?: string | Buffer): void {
    if (code !== MESSAGE_TOO_BIG) super.close(code, reason)
    else super.close(closeCodes.tooLarge, 'The message is over the frame limit (STOCKPOT_LIMIT_FRAME_BYTES).')
  }
}
