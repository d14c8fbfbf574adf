// What a worker and its parent say to each other.
import { type ErrorCode, isRefusal, type Limits, type Logger, messageOf, StockpotError } from '@stockpot/core'
import type { StoreLocation } from '@stockpot/store'

export interface WorkerSettings {
  location: StoreLocation
  limits: Limits
  parentPid: number
}

/** One call of a routed method, such as `moves.moveFolder`. */
export interface Job {
  name: string
  args: unknown[]
}

/** An event of the worker's, or a line for the log. */
export type Notice = { event: string; args: unknown[] } | { level: keyof Logger; fields: object; message: string }

interface EncodedError {
  message: string
  stack?: string
  refusal?: { code: ErrorCode; details?: Record<string, unknown> }
}

export type ToWorker = { settings: WorkerSettings } | { job: Job } | { locked: true } | { refused: EncodedError }

/** `lock` asks for the write lock, or gives it back. */
export type FromWorker =
  (({ result: unknown } | { error: EncodedError }) & { rss: number }) | { notice: Notice } | { lock: boolean }

/** Cloning keeps neither an error's class nor its fields. */
export function encodeError(error: unknown): EncodedError {
  if (isRefusal(error)) return { message: error.message, refusal: { code: error.code, details: error.details } }
  return { message: messageOf(error), stack: (error as Error | undefined)?.stack }
}

export function decodeError({ message, stack, refusal }: EncodedError): Error {
  return refusal
    ? new StockpotError(refusal.code, message, refusal.details)
    : Object.assign(new Error(message), { stack })
}
