// JSON-RPC messages in HTTP bodies.
import { MAX_BATCH_SIZE } from '@modelcontextprotocol/sdk/server/requestBody.js'
import { ErrorCode, type JSONRPCMessage, JSONRPCMessageSchema } from '@modelcontextprotocol/sdk/types.js'
import type { Limits } from '@stockpot/core'
import { checkJson, messageOf } from '@stockpot/core'

interface Body {
  messages: JSONRPCMessage[]
  /** Revision 2025-03-26 lets a client send a list of messages, and the answer is then a list. */
  isBatch: boolean
}

/** The messages, or the answer to a body that has none. */
export function readMessages(bytes: Uint8Array, limits: Limits): Body | Response {
  try {
    checkJson(limits, bytes, 'the body')
  } catch (error) {
    return failure(413, ErrorCode.InvalidRequest, messageOf(error))
  }
  let body: unknown
  try {
    body = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes))
  } catch {
    return failure(400, ErrorCode.ParseError, 'The body is not JSON in UTF-8. Send one JSON-RPC message.')
  }
  const given: unknown[] = Array.isArray(body) ? body : [body]
  if (given.length === 0 || given.length > MAX_BATCH_SIZE) {
    const message = `The batch has ${given.length} messages. Send from 1 to ${MAX_BATCH_SIZE}.`
    return failure(400, ErrorCode.InvalidRequest, message)
  }
  const messages = given.map((message) => JSONRPCMessageSchema.safeParse(message).data)
  if (messages.every((message) => message !== undefined)) return { messages, isBatch: Array.isArray(body) }
  const advice = 'A request has jsonrpc "2.0", a string or integer id, a method, and params that are an object.'
  return failure(400, ErrorCode.InvalidRequest, `The body is not a JSON-RPC message. ${advice}`)
}

/** It has no id, since it refuses the HTTP request as a whole. MCP, unlike JSON-RPC, allows no null there. */
export function failure(status: number, code: number, message: string, headers?: Record<string, string>): Response {
  return Response.json({ jsonrpc: '2.0', error: { code, message } }, { status, headers })
}
