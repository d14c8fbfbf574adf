// JSON-RPC messages, to a server's /mcp and back.
import { StockpotError } from '@stockpot/core'
import type { Target } from '../target.ts'

const REVISION = 'io.modelcontextprotocol/protocolVersion'
const CLIENT_INFO = 'io.modelcontextprotocol/clientInfo'

interface ClientInfo {
  name?: unknown
  title?: unknown
}

/** As much of JSON-RPC as a bridge reads. */
export interface Message {
  id?: unknown
  method?: string
  params?: {
    clientInfo?: ClientInfo
    name?: unknown
    uri?: unknown
    requestId?: unknown
    _meta?: { [REVISION]?: unknown; [CLIENT_INFO]?: ClientInfo }
  }
  result?: { protocolVersion?: string }
  error?: { code?: unknown; message?: string }
}

/** From 2026-07-28 on, each request names its revision. */
export function revisionOf({ params }: Message): string | undefined {
  const revision = params?._meta?.[REVISION]
  return typeof revision === 'string' ? revision : undefined
}

export function clientNameIn({ params }: Message): string {
  const { title, name } = params?.clientInfo ?? params?._meta?.[CLIENT_INFO] ?? {}
  return String(title ?? name ?? '')
}

export function post(
  target: Target,
  message: object,
  headers: Record<string, string>,
  signal?: AbortSignal,
): Promise<Response> {
  return target.fetch('/mcp', {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify(message),
    signal,
  })
}

export async function repliesIn(target: Target, response: Response, sent: Message): Promise<Message[]> {
  if (response.status === 202) return []
  const replies = await messagesIn(response).catch(() => [])
  const last = replies.at(-1)
  // Some of the protocol's own errors come with a status of 400 or 404.
  const isAnswer = response.ok || typeof last?.error?.code === 'number'
  if (isAnswer && last && last.id === sent.id) return replies
  const said = last?.error?.message ?? `${target.name} did not answer as Stockpot does (status ${response.status}).`
  throw new StockpotError(response.status === 401 ? 'unauthorized' : 'unavailable', said)
}

/** Stockpot's only stream answers `subscriptions/listen`. It has one line a message, and ends at once. */
async function messagesIn(response: Response): Promise<Message[]> {
  const text = await response.text()
  if (!response.headers.get('content-type')?.startsWith('text/event-stream')) return [JSON.parse(text)]
  return text.split('\n').flatMap((line) => (line.startsWith('data: ') ? JSON.parse(line.slice('data: '.length)) : []))
}
