import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv'
import type { Principal } from '@stockpot/core'
import type { Library, Reader } from '@stockpot/library'
import { version } from '../../../package.json'
import type { Batch } from './batch.ts'
import type { Host } from './host.ts'
import { instructionsFor } from './instructions.ts'
import { answerRequest } from './methods.ts'

export const implementation = { name: 'stockpot', title: 'Stockpot', version }

// A server is made for each HTTP request, and would otherwise build a validator of its own each time.
const jsonSchemaValidator = new AjvJsonSchemaValidator()

/** For the requests of one HTTP body. `signalOf` replaces the SDK's own signal for a request. */
interface HttpContext {
  signalOf(id: unknown): AbortSignal
  batch: Batch | undefined
  host: Host
}

export function optionsFor(principal: Principal): { capabilities: Record<string, object>; instructions: string } {
  return { capabilities: { tools: {}, resources: {}, prompts: {} }, instructions: instructionsFor(principal) }
}

/** An MCP server for one agent, in the revisions that begin with `initialize`. It holds no state. */
export function createServer(library: Library, reader: Reader, http?: HttpContext): Server {
  const server = new Server(implementation, { ...optionsFor(reader.principal), jsonSchemaValidator })
  // Not `setRequestHandler`, which reports a client's malformed params as an internal error.
  server.fallbackRequestHandler = (request, { signal }) =>
    answerRequest(
      request,
      { principal: reader.principal, reader, library, signal: http?.signalOf(request.id) ?? signal },
      http?.host ?? { showsCards: false },
      http?.batch,
    )
  return server
}
