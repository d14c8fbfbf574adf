import { StockpotError } from '@stockpot/core'
import type { Context } from 'hono'
import type { Env } from './request.ts'

const HEARTBEAT_MS = 10_000

/**
 * Runs `produce` to its end even if nobody listens. Its signal aborts when the server stops, and when the client leaves
 * unless it runs in the `background`.
 */
export function eventStream(
  c: Context<Env>,
  produce: (write: (text: string) => void, signal: AbortSignal) => Promise<void>,
  { background = false } = {},
): Response {
  const [{ outgoing }, { stopping }] = [c.env, c.var]
  const stop = new AbortController()
  let listening = true
  const onLeft = (): void => {
    listening = false
    if (!background) stop.abort()
  }
  const onStopping = (): void =>
    stop.abort(new StockpotError('unavailable', 'The server is stopping. Ask again when it is back.'))
  outgoing.once('close', onLeft)
  stopping.addEventListener('abort', onStopping)
  if (outgoing.destroyed) onLeft()
  if (stopping.aborted) onStopping()

  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      const write = (text: string): void => {
        if (listening) controller.enqueue(Buffer.from(text))
      }
      const sendHeartbeat = (): void => write(': heartbeat\n\n')
      const heartbeat = setInterval(sendHeartbeat, HEARTBEAT_MS)
      // Some proxies hold the headers back until the body starts.
      sendHeartbeat()
      void produce(write, stop.signal).finally(() => {
        clearInterval(heartbeat)
        stopping.removeEventListener('abort', onStopping)
        if (listening) controller.close()
      })
    },
    cancel: onLeft,
  })
  return c.body(body, 200, {
    'Content-Type': 'text/event-stream; charset=utf-8',
    'Cache-Control': 'no-cache, no-store, no-transform',
    'X-Accel-Buffering': 'no',
  })
}
