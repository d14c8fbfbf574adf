// What a route knows of its request, and how it reads the rest.
import type { HttpBindings } from '@hono/node-server'
import type { Principal } from '@stockpot/core'
import { checkJson, checkLimit, type Limits, messageOf, quote, StockpotError } from '@stockpot/core'
import type { Context } from 'hono'
import { z } from 'zod'
import { checked } from './checked.ts'

export interface Env {
  Bindings: HttpBindings
  Variables: {
    /** Set for every route in app.ts's `apiRoutes`. */
    principal: Principal
    /** This server's address as others reach it, with no closing slash. */
    baseUrl: string
    limits: Limits
    /** Aborts when the server stops. A stream has a moment to say goodbye, and is then cut. */
    stopping: AbortSignal
  }
}

/** A number in a query. */
export const queryNumber = z
  .string()
  .regex(/^-?\d+(\.\d+)?$/, 'expected a number')
  .transform(Number)

export const pageQuery = z.object({ limit: queryNumber.optional(), cursor: z.string().optional() })

/** One of the limits, or `anonymous` for what may be sent with no credential: a sign-in, a registration or a form. */
type BodyLimit = keyof Limits | 'anonymous'
const ANONYMOUS_BYTES = 128 * 1024

/** The body, refused as soon as it is known to be past the limit. */
export async function readBytes(c: Context<Env>, limit: BodyLimit): Promise<Uint8Array<ArrayBuffer>> {
  const check = (size: number): void => {
    if (limit !== 'anonymous') checkLimit(c.var.limits, limit, size, "The request's body, in bytes")
    else if (size > ANONYMOUS_BYTES)
      throw new StockpotError('too_large', `This route takes up to ${ANONYMOUS_BYTES} bytes. Send less.`)
  }
  check(Number(c.req.header('content-length') ?? 0))
  const chunks: Buffer[] = []
  let size = 0
  try {
    // Left open on a refusal, since destroying the request would take the answer with it.
    for await (const chunk of c.env.incoming.iterator({ destroyOnReturn: false })) {
      size += chunk.length
      check(size)
      chunks.push(chunk)
    }
  } catch (cause) {
    if (cause instanceof StockpotError) throw cause
    throw new StockpotError('invalid', 'The request ended before its body did. Send it again.', undefined, { cause })
  }
  return Buffer.concat(chunks)
}

/** The JSON body. None counts as `{}`. */
export async function readBody<Schema extends z.ZodType>(
  c: Context<Env>,
  schema: Schema,
  limit: BodyLimit = 'frameBytes',
): Promise<z.output<Schema>> {
  const bytes = await readBytes(c, limit)
  checkJson(c.var.limits, bytes, 'the body')
  return checked(schema, parseJson(bytes), 'body')
}

/** The query's parameters, as strings. An empty one counts as not given. */
export function readQuery<Schema extends z.ZodType>(c: Context<Env>, schema: Schema): z.output<Schema> {
  const given = [...new URL(c.req.url).searchParams].filter(([, value]) => value !== '')
  return checked(schema, Object.fromEntries(given), 'query')
}

/** A path parameter that is an integer id. Anything else names nothing. */
export function readId(c: Context<Env>, name = 'id'): number {
  const value = c.req.param(name) ?? ''
  if (/^\d{1,15}$/.test(value)) return Number(value)
  throw new StockpotError('not_found', `Nothing has the ${name} ${quote(value)}. It is a whole number.`)
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes)
    return text.trim() === '' ? {} : JSON.parse(text)
  } catch (error) {
    throw new StockpotError('invalid', `The body is not JSON in UTF-8: ${messageOf(error).toWellFormed()}.`)
  }
}
