import { createInterface } from 'node:readline'
import { isRefusal, messageOf } from '@stockpot/core'
import { untilStopped } from '../stop.ts'
import type { Target } from '../target.ts'
import { plain } from '../terminal/text.ts'
import { clientNameIn, type Message, revisionOf } from './messages.ts'
import { McpSession } from './session.ts'
import { StatelessClient } from './stateless.ts'

const PARSE_ERROR = -32700
const INVALID_REQUEST = -32600
const INTERNAL_ERROR = -32603

/**
 * Carries JSON-RPC between stdio and a server's /mcp until stdin ends. It is not the SDK's pair of transports, which
 * leave a request unanswered when its connection breaks. `connect` is given the client's name.
 */
export async function bridge(connect: (client: string) => Promise<Target>): Promise<void> {
  const input = createInterface({ input: process.stdin, crlfDelay: Infinity })
  void untilStopped().then(() => input.close())
  const underWay = new Set<Promise<void>>()
  const stateless = new StatelessClient(connect)
  let session: McpSession | undefined
  const start = (message: Message, replies: Promise<Message[]>): void => {
    const carrying = carry(message, replies).finally(() => underWay.delete(carrying))
    underWay.add(carrying)
  }
  try {
    for await (const line of input) {
      const message = parse(line)
      if (!message) continue
      if (stateless.cancel(message)) continue
      if (revisionOf(message) !== undefined) start(message, stateless.send(message))
      else if (message.method === 'initialize') {
        await session?.end()
        // Without a session there is nothing to stay for, so this failure ends the command.
        session = await begin(message, connect)
      } else if (session) start(message, session.send(message))
      else if (message.method === 'ping') answer(message, { result: {} })
      else refuse(message, INVALID_REQUEST, 'Send "initialize" first, or name the revision in the request\'s _meta.')
    }
  } finally {
    process.stdin.destroy()
    await Promise.all(underWay)
    await session?.end()
  }
}

function parse(line: string): Message | undefined {
  if (line.trim() === '') return undefined
  try {
    const message = JSON.parse(line)
    if (typeof message === 'object' && message !== null && !Array.isArray(message)) return message
    refuse({ id: null, method: '' }, INVALID_REQUEST, 'Send one JSON-RPC message a line.')
  } catch (error) {
    refuse({ id: null, method: '' }, PARSE_ERROR, `That line is not JSON: ${messageOf(error)}`)
  }
  return undefined
}

async function begin(initialize: Message, connect: (client: string) => Promise<Target>): Promise<McpSession> {
  try {
    const session = new McpSession(await connect(clientNameIn(initialize)), initialize)
    for (const reply of await session.begin()) write(reply)
    return session
  } catch (error) {
    refuse(initialize, INTERNAL_ERROR, messageOf(error))
    throw error
  }
}

async function carry(message: Message, replies: Promise<Message[]>): Promise<void> {
  try {
    for (const reply of await replies) write(reply)
  } catch (error) {
    console.error(isRefusal(error) ? `stockpot: ${plain(error.message)}` : error)
    // A tool's failure is a result, so that the model reads it and can try again.
    const content = [{ type: 'text', text: messageOf(error) }]
    const result = { content, isError: true, ...(revisionOf(message) && { resultType: 'complete' }) }
    if (message.method === 'tools/call') answer(message, { result })
    else refuse(message, INTERNAL_ERROR, messageOf(error))
  }
}

function refuse(message: Message, code: number, text: string): void {
  answer(message, { error: { code, message: text } })
}

/** Only a request gets an answer. */
function answer({ id, method }: Message, outcome: object): void {
  if (id !== undefined && method !== undefined) write({ jsonrpc: '2.0', id, ...outcome })
}

function write(message: object): void {
  process.stdout.write(`${JSON.stringify(message)}\n`)
}
