// Revision 2026-07-28, which only SDK 2 speaks. It has no sessions: each request says who the client is and what it can do.
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js'
import { createMcpHandler, isLegacyRequest, Server } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { showsCards } from './host.ts'
import { answerRequest, methodNames } from './methods.ts'
import { implementation, optionsFor } from './server.ts'
import type { Call } from './tool.ts'

/** Each method checks its own, with the same message in every revision. */
const anyParams = z.looseObject({})

/** Also true of a request that claims this revision and is malformed, so that it gets this revision's error. */
export async function isStateless(request: Request, body: JSONRPCMessage | JSONRPCMessage[]): Promise<boolean> {
  return !(await isLegacyRequest(request, body))
}

/** The SDK checks the headers against the body, and answers `server/discover` and `subscriptions/listen`. */
export function answerStateless(
  request: Request,
  parsedBody: JSONRPCMessage | JSONRPCMessage[],
  call: Call,
  webUrl: string | undefined,
): Promise<Response> {
  const createServer = (): Server => {
    const server = new Server(implementation, optionsFor(call.principal))
    for (const method of methodNames) {
      server.setRequestHandler(method, { params: anyParams }, (params) => {
        const host = { showsCards: showsCards(server.getClientCapabilities()), webUrl }
        return answerRequest({ method, params }, call, host)
      })
    }
    return server
  }
  return createMcpHandler(createServer, { legacy: 'reject' }).fetch(request, { parsedBody })
}
