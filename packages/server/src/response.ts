// Large answers are sent a piece at a time, and count against the memory budget until the client has taken them.
import type { Context, MiddlewareHandler } from 'hono'
import { acceptsGzip, gzipped, SMALLEST_GZIPPED } from './compression.ts'
import { type Reservation, SMALL_BYTES } from './memory-budget.ts'
import type { Env } from './request.ts'

export type Pieces = Iterator<Uint8Array> | AsyncIterator<Uint8Array>

export function* piecesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += SMALL_BYTES) yield bytes.subarray(at, at + SMALL_BYTES)
}

/** Counts what an answer holds until it has been sent. With no room a GET is refused, since it can be sent again. */
export function reserveAnswer(c: Context<Env>, bytes: number): Reservation | undefined {
  const [{ incoming, outgoing }, { budget }] = [c.env, c.var]
  if (bytes <= SMALL_BYTES || outgoing.destroyed) return undefined
  const disconnect = (): void => void incoming.socket.destroy()
  const reservation =
    c.req.method === 'GET' ? budget.tryReserve(bytes, disconnect) : budget.forceReserve(bytes, disconnect)
  if (!reservation) throw budget.refusal()
  outgoing.once('close', reservation.release)
  return reservation
}

/** A body that asks for each piece when the client has taken the last. If one fails, the answer is cut short. */
export function streamOf(c: Context<Env>, pieces: Pieces, reservation?: Reservation): ReadableStream<Uint8Array> {
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    try {
      const { done, value } = await pieces.next()
      if (done) return controller.close()
      reservation?.progress(value.length)
      controller.enqueue(value)
    } catch (err) {
      if (!c.env.outgoing.destroyed) c.var.logger.warn({ err, path: c.req.path }, 'A download was cut short')
      c.env.outgoing.destroy()
    }
  }
  return new ReadableStream({ pull }, { highWaterMark: 0 })
}

/** Compresses and paces JSON. Hono's `compress` takes every answer whose length it is not told, and most are tiny. */
export const sendJson: MiddlewareHandler<Env> = async (c, next) => {
  await next()
  const { headers, status } = c.res
  const isJson = headers.get('content-type') === 'application/json' && !headers.has('content-disposition')
  if (!isJson || headers.has('content-length') || !c.res.body) return
  const json = { plain: new Uint8Array(await c.res.arrayBuffer()) }
  const response = await jsonResponse(c, json, status, new Headers(headers))
  // Otherwise Hono would merge the two responses' headers.
  c.res = undefined
  c.res = response
}

interface EncodedJson {
  plain: Uint8Array<ArrayBuffer>
  gzipped?: Promise<Uint8Array<ArrayBuffer>>
}

const encoded = new WeakMap<object, EncodedJson>()

/** For an object that many requests are answered with: it is encoded and compressed once. */
export function sharedJson(c: Context<Env>, value: object): Promise<Response> {
  const json = encoded.get(value) ?? { plain: Buffer.from(JSON.stringify(value)) }
  encoded.set(value, json)
  return jsonResponse(c, json, 200, new Headers({ 'content-type': 'application/json' }))
}

async function jsonResponse(c: Context<Env>, json: EncodedJson, status: number, headers: Headers): Promise<Response> {
  let bytes = json.plain
  const reservation = reserveAnswer(c, bytes.length)
  if (bytes.length >= SMALLEST_GZIPPED && c.req.path.startsWith('/api/') && acceptsGzip(c)) {
    json.gzipped ??= gzipped(bytes)
    bytes = await json.gzipped
    headers.set('content-encoding', 'gzip')
    headers.append('vary', 'Accept-Encoding')
  }
  headers.set('content-length', String(bytes.length))
  return new Response(reservation ? streamOf(c, piecesOf(bytes), reservation) : bytes, { status, headers })
}
