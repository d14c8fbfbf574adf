// What a route knows of its request, and how it reads the rest.
import { buffer } from 'node:stream/consumers'
import type { HttpBindings } from '@hono/node-server'
import type { Logger, Principal } from '@stockpot/core'
import { checked, checkedBody, checkLimit, type Limits, quote, StockpotError } from '@stockpot/core'
import type { Context } from 'hono'
import { z } from 'zod'
import { type MemoryBudget, type Reservation, SMALL_BYTES } from './memory-budget.ts'

export interface Env {
  Bindings: HttpBindings
  Variables: {
    /** Set for every route in app.ts's `apiRoutes`. */
    principal: Principal
    /** This server's address as others reach it, with no closing slash. */
    baseUrl: string
    limits: Limits
    logger: Logger
    budget: MemoryBudget
    /** Released when the route has made its answer. */
    reservations: Reservation[]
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

/** JSON is held as bytes, and twice more as strings of up to two bytes a character. */
export const JSON_COST = 5

/**
 * The body as it arrives, refused as soon as it is known to be past the limit. A large one first waits for room in the
 * budget, where it takes `costOf` the most that it may come to. A stranger's is never large, and takes no room.
 */
export async function* readChunks(
  c: Context<Env>,
  limit: BodyLimit,
  costOf: (size: number) => number,
): AsyncGenerator<Buffer> {
  const [{ incoming }, { limits, budget, reservations, stopping }] = [c.env, c.var]
  const declared = Number(c.req.header('content-length') ?? 0)
  let reservation: Reservation | undefined
  const admit = async (size: number): Promise<void> => {
    if (limit === 'anonymous') {
      if (size <= ANONYMOUS_BYTES) return
      throw new StockpotError('too_large', `This route takes up to ${ANONYMOUS_BYTES} bytes. Send less.`)
    }
    checkLimit(limits, limit, size, "The request's body, in bytes")
    if (reservation || size <= SMALL_BYTES) return
    const isWanted = (): boolean => !stopping.aborted && !incoming.destroyed
    reservation = await budget.reserve(costOf(declared || limits[limit]), () => incoming.destroy(), isWanted)
    reservations.push(reservation)
  }
  await admit(declared)
  let size = 0
  try {
    // Left open on a refusal, since destroying the request would take the answer with it.
    for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
      size += chunk.length
      await admit(size)
      reservation?.progress(chunk.length)
      yield chunk
    }
  } catch (cause) {
    if (cause instanceof StockpotError) throw cause
    throw new StockpotError('invalid', 'The request ended before its body did. Send it again.', undefined, { cause })
  }
  reservation?.pin()
}

/** The whole body. Each byte takes `cost` bytes of the budget. */
export async function readBytes(c: Context<Env>, limit: BodyLimit, cost = 1): Promise<Uint8Array<ArrayBuffer>> {
  const chunks = readChunks(c, limit, (size) => size * cost)
  const declared = Number(c.req.header('content-length'))
  if (!declared) return buffer(chunks) as Promise<Buffer<ArrayBuffer>>
  // Filled in place, since joining the chunks would take twice the room.
  let [bytes, at] = [new Uint8Array(), 0]
  for await (const chunk of chunks) {
    if (at === 0) bytes = new Uint8Array(declared)
    bytes.set(chunk, at)
    at += chunk.length
  }
  return bytes
}

/** The JSON body. None counts as `{}`. */
export async function readBody<Schema extends z.ZodType>(
  c: Context<Env>,
  schema: Schema,
  limit: BodyLimit = 'frameBytes',
): Promise<z.output<Schema>> {
  return checkedBody(c.var.limits, schema, await readBytes(c, limit, JSON_COST))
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
