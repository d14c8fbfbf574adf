import type { EventEmitter } from 'node:events'
import type { IncomingMessage, Server, ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import { Server as TlsServer } from 'node:tls'
import { type Handlers, isWebsocket } from './handlers.ts'

/** Serves Stockpot on a server that may also serve a host program, until `closed`. */
export function attach(server: Server, handlers: Handlers, closed: AbortSignal): void {
  listenFirst(server, 'request', closed, (request, response: ServerResponse) => {
    if (server.listenerCount('request') === 1) return handlers.answer(request, response)
    if (request.method === 'GET' && /^\/(\?|$)/.test(request.url ?? '')) redirectIfMissing(response, '/sign-in')
    return handlers.request(request, response)
  })
  listenFirst(server, 'upgrade', closed, (request, stream: Duplex, head: Buffer) => {
    if (handlers.upgrade(request, stream, head)) return true
    if (server.listenerCount('upgrade') > 1 && (isWebsocket(request) || !handlers.owns(request))) return false
    declineUpgrade(server, request, stream, head)
    return true
  })
}

type Listener = (request: IncomingMessage, ...rest: unknown[]) => unknown

/** Adds a listener ahead of all others, present and future. They do not hear of a request for which it returns true. */
function listenFirst<Rest extends unknown[]>(
  server: EventEmitter,
  event: string,
  closed: AbortSignal,
  take: (request: IncomingMessage, ...rest: Rest) => boolean,
): void {
  const taken = new WeakSet<IncomingMessage>()
  const originals = new WeakMap<Listener, Listener>()
  const first: Listener = (request, ...rest) =>
    !closed.aborted && take(request, ...(rest as Rest)) && taken.add(request)
  const guarded = (listener: Listener): Listener => {
    const guard: Listener = (request, ...rest) => taken.has(request) || listener.call(server, request, ...rest)
    originals.set(guard, listener)
    // As with the wrappers of `once`, this lets the host's `off` and `listeners` see its own function.
    return Object.assign(guard, { listener })
  }
  const arrange = (): void => {
    const others = (server.rawListeners(event) as Listener[]).filter((listener) => listener !== first)
    const own = others.map((listener) => originals.get(listener) ?? listener)
    server.off('newListener', onAdded).removeAllListeners(event)
    for (const listener of closed.aborted ? own : [first, ...own.map(guarded)]) server.on(event, listener)
    if (!closed.aborted) server.on('newListener', onAdded)
  }
  const onAdded = (name: string): unknown => name === event && queueMicrotask(arrange)
  arrange()
  closed.addEventListener('abort', arrange)
}

/** The root is the host's if it wants it. Node has no event before a status is sent, so this one response is wrapped. */
function redirectIfMissing(response: ServerResponse, location: string): void {
  const { writeHead } = response
  response.writeHead = (...args: unknown[]): ServerResponse =>
    Reflect.apply(writeHead, response, args[0] === 404 ? [302, { location }] : args)
}

/**
 * Hands the request back as a plain one, as Node would have treated it had we not listened for upgrades. Java's HTTP
 * client, for one, offers HTTP/2 in this way with every request.
 */
function declineUpgrade(server: Server, request: IncomingMessage, stream: Duplex, head: Buffer): void {
  const { method, url, httpVersion, rawHeaders } = request
  const headers = rawHeaders.flatMap((name, index) =>
    index % 2 === 0 && name.toLowerCase() !== 'upgrade' ? `${name}: ${rawHeaders[index + 1]}` : [],
  )
  const lines = [`${method} ${url} HTTP/${httpVersion}`, ...headers, '', '']
  stream.unshift(Buffer.concat([Buffer.from(lines.join('\r\n'), 'latin1'), head]))
  server.emit(server instanceof TlsServer ? 'secureConnection' : 'connection', stream)
}
