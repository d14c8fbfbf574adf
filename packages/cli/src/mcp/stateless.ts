import type { Target } from '../target.ts'
import { clientNameIn, type Message, post, repliesIn, revisionOf } from './messages.ts'

/** Requests in revision 2026-07-28, each of which stands alone. `connect` is given the client's name. */
export class StatelessClient {
  private target: Promise<Target> | undefined
  private readonly running = new Map<unknown, AbortController>()

  constructor(private readonly connect: (client: string) => Promise<Target>) {}

  /** A cancelled request gets no answer. */
  async send(message: Message): Promise<Message[]> {
    // The server has no use for a notification.
    if (message.id === undefined) return []
    const cancelled = new AbortController()
    this.running.set(message.id, cancelled)
    try {
      const target = await this.targetFor(message)
      return await repliesIn(target, await post(target, message, headersFor(message), cancelled.signal), message)
    } catch (error) {
      if (cancelled.signal.aborted) return []
      throw error
    } finally {
      this.running.delete(message.id)
    }
  }

  /** Whether the message cancelled one of these requests. Over HTTP, that is done by closing it. */
  cancel({ method, params }: Message): boolean {
    const request = method === 'notifications/cancelled' ? this.running.get(params?.requestId) : undefined
    request?.abort()
    return request !== undefined
  }

  private targetFor(message: Message): Promise<Target> {
    this.target ??= this.connect(clientNameIn(message)).catch((error) => {
      this.target = undefined
      throw error
    })
    return this.target
  }
}

/** Over HTTP, these parts of the body must be repeated in headers. */
function headersFor(message: Message): Record<string, string> {
  const { method, params } = message
  const name = method === 'resources/read' ? params?.uri : params?.name
  return {
    'mcp-protocol-version': headerValue(revisionOf(message) ?? ''),
    'mcp-method': headerValue(String(method)),
    ...(typeof name === 'string' && { 'mcp-name': headerValue(name) }),
  }
}

function headerValue(text: string): string {
  return /^(?!=\?)[!-~]+$/.test(text) ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`
}
