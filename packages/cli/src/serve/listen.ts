import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { messageOf, StockpotError } from '@stockpot/core'

/** A port that is ours. Until Stockpot is attached, whoever comes is told to come back. */
export interface Listener {
  server: Server
  handTo(stockpot: { attach(server: Server): void }): Server
}

/** Longer than proxies keep an idle connection, so that they never send a request into one that is closing. */
const KEEP_ALIVE_MS = 125_000
/** Room for every editor to come back at once after a restart. */
const BACKLOG = 4096
const REQUEST_START = 'http.server.request.start'

function notYet(_request: IncomingMessage, response: ServerResponse): void {
  const error = { code: 'unavailable', message: 'Stockpot is starting. Try again in a moment.' }
  response.writeHead(503, { 'content-type': 'application/json', 'retry-after': '1' }).end(JSON.stringify({ error }))
}

export async function listen(host: string, port: number): Promise<Listener> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, notYet)
  try {
    await once(server.listen({ host, port, backlog: BACKLOG }), 'listening')
  } catch (cause) {
    throw new StockpotError('unavailable', explain(cause as NodeJS.ErrnoException, host, port), {}, { cause })
  }
  return {
    server,
    handTo: (stockpot) => {
      stockpot.attach(server.off('request', notYet))
      return server
    },
  }
}

function explain(error: NodeJS.ErrnoException, host: string, port: number): string {
  switch (error.code) {
    case 'EADDRINUSE':
      return `Port ${port} on ${host} is already in use. Stop the program that has it, or choose another with --port (0 picks a free one).`
    case 'EACCES':
      return `This user may not listen on port ${port}. Choose one above 1023 with --port.`
    default:
      return `Cannot listen on ${host} (${messageOf(error)}). Give --host one of this machine's addresses, or 0.0.0.0 for all.`
  }
}

/** Shows `watcher` each request before it is answered. A listener would not do: Stockpot keeps its requests from those. */
export function watchRequests(server: Server, watcher: RequestListener): void {
  const onStart = (message: unknown): void => {
    const start = message as { server: Server; request: IncomingMessage; response: ServerResponse }
    if (start.server === server) watcher(start.request, start.response as Parameters<RequestListener>[1])
  }
  subscribe(REQUEST_START, onStart)
  server.once('close', () => unsubscribe(REQUEST_START, onStart))
}

export function urlOf(host: string, server: Server): string {
  return `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`
}

/** The address at which this machine reaches the server. */
export function loopbackUrl(server: Server): string {
  const { address } = server.address() as AddressInfo
  return urlOf({ '0.0.0.0': '127.0.0.1', '::': '::1' }[address] ?? address, server)
}

export async function closeServer(server: Server, stockpot?: { close(): Promise<void> }): Promise<void> {
  server.close()
  try {
    await stockpot?.close()
  } finally {
    server.closeAllConnections()
  }
}
