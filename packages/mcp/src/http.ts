// Streamable HTTP. Each POST gets a server and a transport of its own, and is answered with plain JSON.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js'
import {
  isInitializeRequest,
  type JSONRPCMessage,
  type JSONRPCNotification,
  type JSONRPCRequest,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/sdk/types.js'
import { type Principal, quote, requireScope } from '@stockpot/core'
import type { Library, Reader } from '@stockpot/library'
import { Batch } from './batch.ts'
import { type Host, showsCards } from './host.ts'
import { failure, readMessages } from './messages.ts'
import { createServer } from './server.ts'
import { Sessions } from './sessions.ts'
import { answerStateless, isStateless } from './stateless.ts'
import { toolNamed } from './tools.ts'

const SESSION_HEADER = 'mcp-session-id'
/** Less than a stopping server waits for its answers, so that a cancelled call is still told. */
const CLOSING_MS = 2000
const REFUSED = -32000
const SESSION_NOT_FOUND = -32001

export interface McpRequest extends Pick<Request, 'method' | 'url' | 'headers' | 'signal'> {
  body: Uint8Array
  /** Where the client's person finds the web app, for the links in cards. */
  webUrl?: string
  /** Counts bytes that are held until the answer is ready, and throws if the server has no room for them. */
  reserve(bytes: number): void
}

export interface McpEndpoint {
  /**
   * The caller has checked the credential, the Host, the Origin and the body's size, and has counted one request. It
   * rejects with the refusals that are HTTP's to give: a rate, and an app's scope.
   */
  handle(request: McpRequest, principal: Principal): Promise<Response>
  /** Gives the calls under way a moment to finish. Then it cancels what can be cancelled, and waits for the rest. */
  close(): Promise<void>
}

interface PendingPost {
  session: string
  /** By the id of each request in it. */
  controllers: Map<unknown, AbortController>
  response: Promise<Response>
}

/** `countRequest` is called for each message of a batch after the first, and throws if that is one too many. */
export function createMcpEndpoint(library: Library, countRequest: (principal: Principal) => void): McpEndpoint {
  const sessions = new Sessions(library)
  const running = new Set<PendingPost>()

  /** A cancellation comes in a request of its own. Without a session, its id could be another client's. */
  function cancel({ params }: JSONRPCNotification, { session }: Reader): void {
    if (session === '') return
    for (const pending of running) if (pending.session === session) pending.controllers.get(params?.requestId)?.abort()
  }

  function track({ signal }: McpRequest, pending: PendingPost): Promise<Response> {
    // No answer can be fetched later, so work for a closed request would be wasted.
    if (signal.aborted) abort(pending)
    signal.addEventListener('abort', () => abort(pending), { once: true })
    running.add(pending)
    return pending.response.finally(() => running.delete(pending))
  }

  async function post(request: McpRequest, reader: Reader, host: Host): Promise<Response> {
    const body = readMessages(request.body, library.limits)
    if (body instanceof Response) return body
    const { messages, isBatch } = body
    const requests = messages.filter(isRequest)
    for (const _ of messages.slice(1)) countRequest(reader.principal)
    if (reader.principal.kind === 'app') challenge(reader.principal, requests)

    const controllers: PendingPost['controllers'] = new Map(requests.map(({ id }) => [id, new AbortController()]))
    const signalOf = (id: unknown): AbortSignal => (controllers.get(id) as AbortController).signal
    const [headersOnly, sent] = [withoutBody(request), isBatch ? messages : (messages[0] as JSONRPCMessage)]
    if (await isStateless(headersOnly, sent)) {
      const { principal } = reader
      const { signal } = controllers.get(requests[0]?.id) ?? new AbortController()
      const call = { principal, reader: { principal, session: '' }, library, signal }
      return track(request, {
        session: '',
        controllers,
        response: answerStateless(headersOnly, sent, call, host.webUrl),
      })
    }

    for (const message of messages.filter(isCancellation)) cancel(message, reader)
    const server = createServer(library, reader, {
      signalOf,
      host,
      batch: isBatch ? new Batch(library.limits, request.reserve) : undefined,
    })
    // The SDK never answers a request that is cancelled in its own batch, and would hold the whole batch open.
    const rest = messages.filter((message) => !isCancellation(message))
    let response = await track(request, {
      session: reader.session,
      controllers,
      response: answer(server, headersOnly, rest),
    })
    if (response.status !== 200) return response
    // The SDK takes a lone answer out of its list.
    if (isBatch && controllers.size === 1) response = Response.json([await response.json()])
    const [first] = requests
    const session =
      isInitializeRequest(first) &&
      (await sessions.start(reader.principal, { showsCards: showsCards(first.params.capabilities) }))
    if (session) response.headers.set(SESSION_HEADER, session)
    return response
  }

  return {
    async handle(request, principal) {
      const reader = { principal, session: request.headers.get(SESSION_HEADER) ?? '' }
      const session = reader.session === '' ? {} : await sessions.resume(reader)
      if (!session) {
        return failure(404, SESSION_NOT_FOUND, 'Session not found: it has ended or expired. Initialize a new one.')
      }
      if (request.method === 'POST')
        return post(request, reader, { showsCards: session.showsCards === true, webUrl: request.webUrl })
      if (request.method !== 'DELETE') {
        const message = 'Send MCP messages with POST. This server opens no stream of its own.'
        return failure(405, REFUSED, message, { allow: 'POST, DELETE' })
      }
      const version = request.headers.get('mcp-protocol-version')
      if (version !== null && !SUPPORTED_PROTOCOL_VERSIONS.includes(version)) {
        const known = SUPPORTED_PROTOCOL_VERSIONS.join(', ')
        return failure(400, REFUSED, `${quote(version)} is no protocol version of this server. Use one of: ${known}.`)
      }
      if (reader.session === '') return failure(400, REFUSED, 'Name the session to end in the Mcp-Session-Id header.')
      await sessions.end(reader)
      return new Response(null, { status: 200 })
    },
    async close() {
      const answered = (): Promise<unknown> => Promise.allSettled([...running].map(({ response }) => response))
      await Promise.race([answered(), sleep(CLOSING_MS, undefined, { ref: false })])
      for (const pending of running) abort(pending)
      await answered()
    },
  }
}

function isRequest(message: JSONRPCMessage): message is JSONRPCRequest {
  return 'method' in message && 'id' in message
}

function isCancellation(message: JSONRPCMessage): message is JSONRPCNotification {
  return 'method' in message && !('id' in message) && message.method === 'notifications/cancelled'
}

function abort({ controllers }: PendingPost): void {
  for (const controller of controllers.values()) controller.abort()
}

/**
 * The tool would refuse by itself. But an app can ask its person for more, and MCP's authorization rules tell it so
 * with a 403 that names the scope.
 */
function challenge(app: Principal, requests: readonly JSONRPCRequest[]): void {
  for (const { method, params } of requests) {
    const tool = method === 'tools/call' && toolNamed(params?.name)
    if (tool) requireScope(app, tool.scope)
  }
}

async function answer(server: Server, request: Request, parsedBody: JSONRPCMessage[]): Promise<Response> {
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true })
  await server.connect(transport)
  return transport.handleRequest(request, { parsedBody })
}

/** The request as the SDKs are given it, beside the body that was read already. */
function withoutBody(request: McpRequest): Request {
  // The SDK insists that the client takes event streams too. None is sent, so JSON is enough.
  const headers = new Headers(request.headers)
  if (/application\/json|\*\/\*/.test(headers.get('accept') ?? '*/*')) {
    headers.set('accept', 'application/json, text/event-stream')
  }
  return new Request(request.url, { method: 'POST', headers })
}
