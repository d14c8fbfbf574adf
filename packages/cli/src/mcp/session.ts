import type { Target } from '../target.ts'
import { type Message, post, repliesIn } from './messages.ts'

const SESSION_HEADER = 'mcp-session-id'

/** An MCP session over Streamable HTTP. */
export class McpSession {
  private headers: Record<string, string> = {}
  private renewal: Promise<void> | undefined

  constructor(
    private readonly target: Target,
    private readonly initialize: Message,
  ) {}

  /** Resolves to the answer to `initialize`. */
  async begin(): Promise<Message[]> {
    const response = await post(this.target, this.initialize, {})
    const replies = await repliesIn(this.target, response, this.initialize)
    const id = response.headers.get(SESSION_HEADER)
    const version = replies[0]?.result?.protocolVersion
    this.headers = { ...(id && { [SESSION_HEADER]: id }), ...(version && { 'mcp-protocol-version': version }) }
    return replies
  }

  /** A stdio client cannot be told that its session has expired, so a new one is started in its place. */
  async send(message: Message): Promise<Message[]> {
    const { headers } = this
    const response = await post(this.target, message, headers)
    if (response.status !== 404 || !headers[SESSION_HEADER]) return repliesIn(this.target, response, message)
    await response.body?.cancel()
    if (this.headers === headers) this.renewal ??= this.renew()
    await this.renewal
    return repliesIn(this.target, await post(this.target, message, this.headers), message)
  }

  /** A session that cannot be ended expires by itself. */
  async end(): Promise<void> {
    if (!this.headers[SESSION_HEADER]) return
    await this.target.fetch('/mcp', { method: 'DELETE', headers: this.headers }).catch(() => {})
  }

  private async renew(): Promise<void> {
    try {
      await this.begin()
      await post(this.target, { jsonrpc: '2.0', method: 'notifications/initialized' }, this.headers)
    } finally {
      this.renewal = undefined
    }
  }
}
