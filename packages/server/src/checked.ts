import { quote, StockpotError } from '@stockpot/core'
import type { z } from 'zod'

/** The value as the schema reads it, or a refusal that names its first faults. */
export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const faults = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${quote(path.join('.'))}: ${message}` : message))
  throw new StockpotError('invalid', `The ${what} is not as expected. ${faults.join('. ')}.`)
}
