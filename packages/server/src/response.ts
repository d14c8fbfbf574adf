// Large answers are sent a piece at a time, and count against the memory budget until the client has taken them.
import type { Context, MiddlewareHandler } from 'hono'
import { acceptsGzip, gzipped, SMALLEST_GZIPPED } from './compression.ts'
import { type Reservation, SMALL_BYTES } from './memory-budget.ts'
import type { Env } from './request.ts'

type Pieces = Iterator<Uint8Array> | AsyncIterator<Uint8Array>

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
  const { headers, status, body } = c.res
  if (!body || headers.get('content-type') !== 'application/json' || headers.has('content-disposition')) return
  let bytes = new Uint8Array(await c.res.arrayBuffer())
  const changed = new Headers(headers)
  c.res = undefined
  const reservation = reserveAnswer(c, bytes.length)
  if (bytes.length >= SMALLEST_GZIPPED && c.req.path.startsWith('/api/') && acceptsGzip(c)) {
    bytes = await gzipped(bytes)
    changed.set('content-encoding', 'gzip')
    changed.append('vary', 'Accept-Encoding')
  }
  changed.set('content-length', String(bytes.length))
  c.res = new Response(reservation ? streamOf(c, piecesOf(bytes), reservation) : bytes, { status, headers: changed })
}
