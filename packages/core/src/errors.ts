/** Why a request failed. These are mapped once each to HTTP statuses, close codes, tool results and exit codes. */
export type ErrorCode =
  | 'invalid'
  | 'unauthorized'
  | 'insufficient_scope'
  | 'forbidden'
  | 'not_found'
  | 'conflict'
  | 'too_large'
  | 'rate_limited'
  | 'unavailable'

/** A failure that the caller can act on. Its message names the value, the cause and the way out. */
export class StockpotError extends Error {
  override readonly name = 'StockpotError'

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Facts for programs, such as the missing scope or the valid categories. */
    readonly details?: Record<string, unknown>,
    options?: ErrorOptions,
  ) {
    super(message, options)
  }
}

export function isRefusal(error: unknown, code?: ErrorCode): error is StockpotError {
  return error instanceof StockpotError && (code === undefined || error.code === code)
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** A user's text inside a message: quoted, on one line, and cut when it is long. */
export function quote(text: string, most = 80): string {
  return JSON.stringify(text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text)
}

/** For `catch`: a refusal with this code becomes undefined, and any other error goes on. */
export function ignoring(code: ErrorCode): (error: unknown) => undefined {
  return (error) => {
    if (!isRefusal(error, code)) throw error
  }
}
