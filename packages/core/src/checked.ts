import type { z } from 'zod'
import { messageOf, quote, StockpotError } from './errors.ts'
import { checkJson } from './json.ts'
import type { Limits } from './limits.ts'

/** The value as the schema reads it, or a refusal that names its first faults. */
export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const faults = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${quote(path.join('.'))}: ${message}` : message))
  throw new StockpotError('invalid', `The ${what} is not as expected. ${faults.join('. ')}.`)
}

/** A request's JSON body, as the schema reads it. None counts as `{}`. */
export function checkedBody<Schema extends z.ZodType>(
  limits: Limits,
  schema: Schema,
  bytes: Uint8Array,
): z.output<Schema> {
  checkJson(limits, bytes, 'the body')
  return checked(schema, parseJson(bytes), 'body')
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes)
    return text.trim() === '' ? {} : JSON.parse(text)
  } catch (error) {
    throw new StockpotError('invalid', `The body is not JSON in UTF-8: ${messageOf(error).toWellFormed()}.`)
  }
}
