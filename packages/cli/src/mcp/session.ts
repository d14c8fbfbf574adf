import { StockpotError } from '@stockpot/core'
import type { Target } from '../target.ts'

const SESSION_HEADER = 'mcp-session-id'

/** As much of JSON-RPC as a bridge reads. */
export interface Message {
  id?: unknown
  method?: string
  params?: { clientInfo?: { name?: unknown; title?: unknown } }
  result?: { protocolVersion?: string }
}

/** An MCP session over Streamable HTTP. Stockpot answers in plain JSON and opens no stream, so none is read here. */
export class McpSession {
  private headers: Record<string, string> = {}
  private renewal: Promise<void> | undefined

  constructor(
    private readonly target: Target,
    private readonly initialize: Message,
  ) {}

  /** Resolves to the answer to `initialize`. */
  async begin(): Promise<Message[]> {
    const response = await this.post(this.initialize, {})
    const replies = await this.repliesIn(response, this.initialize)
    const id = response.headers.get(SESSION_HEADER)
    const version = replies[0]?.result?.protocolVersion
    this.headers = { ...(id && { [SESSION_HEADER]: id }), ...(version && { 'mcp-protocol-version': version }) }
    return replies
  }

  /** A stdio client cannot be told that its session has expired, so a new one is started in its place. */
  async send(message: Message): Promise<Message[]> {
    const { headers } = this
    const response = await this.post(message, headers)
    if (response.status !== 404 || !headers[SESSION_HEADER]) return this.repliesIn(response, message)
    await response.body?.cancel()
    if (this.headers === headers) this.renewal ??= this.renew()
    await this.renewal
    return this.repliesIn(await this.post(message, this.headers), message)
  }

  /** A session that cannot be ended expires by itself. */
  async end(): Promise<void> {
    if (!this.headers[SESSION_HEADER]) return
    await this.target.fetch('/mcp', { method: 'DELETE', headers: this.headers }).catch(() => {})
  }

  private async renew(): Promise<void> {
    try {
      await this.begin()
      await this.post({ jsonrpc: '2.0', method: 'notifications/initialized' }, this.headers)
    } finally {
      this.renewal = undefined
    }
  }

  private post(message: object, headers: Record<string, string>): Promise<Response> {
    return this.target.fetch('/mcp', {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
      body: JSON.stringify(message),
    })
  }

  private async repliesIn(response: Response, sent: Message): Promise<Message[]> {
    if (response.status === 202) return []
    const body = (await response.json().catch(() => null)) as (Message & { error?: { message?: string } }) | null
    if (response.ok && body && body.id === sent.id) return [body]
    const said =
      body?.error?.message ?? `${this.target.name} did not answer as Stockpot does (status ${response.status}).`
    throw new StockpotError(response.status === 401 ? 'unauthorized' : 'unavailable', said)
  }
}
