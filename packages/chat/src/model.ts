// The one place that talks to the model.
import type Anthropic from '@anthropic-ai/sdk'
import { type Limits, limitVariable, StockpotError } from '@stockpot/core'
import type { Message } from './history.ts'

export const DEFAULT_MODEL = 'claude-sonnet-5-6' satisfies Anthropic.Model
const LONGEST_RETRY_WAIT_S = 5

export const NO_KEY =
  'The assistant has no model yet. Set ANTHROPIC_API_KEY where the server runs, and start it again (docs/assistant.md).'

export function keyIn(environment: Record<string, string | undefined>): string | undefined {
  return environment.ANTHROPIC_API_KEY?.trim() || undefined
}

interface Prompt {
  system: string
  tools: Anthropic.Tool[]
  messages: Message[]
}

type ModelLimits = Pick<Limits, 'chatReplyTokens' | 'chatSilenceMs'>

export class Model {
  private constructor(
    private readonly client: Promise<Anthropic>,
    readonly name: string,
    private readonly limits: ModelLimits,
  ) {}

  /** Undefined without a key. Given one, the SDK looks for no other credential. */
  static from(environment: Record<string, string | undefined>, limits: ModelLimits): Model | undefined {
    const apiKey = keyIn(environment)
    if (!apiKey) return undefined
    const baseURL = environment.ANTHROPIC_BASE_URL?.trim() || undefined
    // The SDK sends the key as a bearer token. A compatible endpoint may know only the older header.
    const defaultHeaders = baseURL ? { 'x-api-key': apiKey } : {}
    // The SDK is over a third of the server's code, so only a server with a key loads it.
    const client = import('@anthropic-ai/sdk').then(
      (sdk) => new sdk.Anthropic({ apiKey, baseURL, defaultHeaders, fetch: withoutLongWaits, logLevel: 'off' }),
    )
    client.catch(() => {})
    return new Model(client, environment.STOCKPOT_MODEL?.trim() || DEFAULT_MODEL, limits)
  }

  /** A slow reply may take any time, as long as some of it keeps coming. Pings do not count: the SDK drops them. */
  async reply(
    { system, tools, messages }: Prompt,
    onText: (text: string) => void,
    signal: AbortSignal,
  ): Promise<Anthropic.Message> {
    const request = {
      model: this.name,
      max_tokens: this.limits.chatReplyTokens,
      system: cachedToEnd([{ type: 'text', text: system } as const]),
      tools: cachedToEnd(tools),
      messages: cachedHistory(messages),
    }
    const client = await this.client
    const { chatSilenceMs } = this.limits
    const silent = new AbortController()
    const timer = setTimeout(() => silent.abort(), chatSilenceMs)
    try {
      return await client.messages
        .stream(request, { signal: AbortSignal.any([signal, silent.signal]) })
        .on('streamEvent', () => timer.refresh())
        .on('text', onText)
        .finalMessage()
    } catch (error) {
      if (!silent.signal.aborted) throw error
      const fault = `The model sent nothing for ${chatSilenceMs / 1000} seconds (${limitVariable('chatSilenceMs')})`
      throw new StockpotError('unavailable', `${fault}. Ask again; if it lasts, check the model's server.`)
    } finally {
      clearTimeout(timer)
    }
  }
}

/**
 * Each request sends all that came before it again. The mark on the latest result serves the next turn. The mark on the
 * question serves the next question, by when the turns after it have lost their thinking and no longer match.
 */
function cachedHistory(messages: Message[]): Message[] {
  const question = messages.findLastIndex(({ role, content }) => role === 'user' && typeof content === 'string')
  return messages.map(({ role, content }, index) => {
    if (index !== question && index !== messages.length - 1) return { role, content }
    return { role, content: cachedToEnd(typeof content === 'string' ? [{ type: 'text', text: content }] : content) }
  })
}

function cachedToEnd<T>(items: readonly T[]): T[] {
  return items.map((item, index) =>
    index === items.length - 1 ? { ...item, cache_control: { type: 'ephemeral' } } : item,
  )
}

/** The SDK waits as long as Retry-After says, even for hours. A person is better told at once. */
async function withoutLongWaits(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init)
  const wait = response.headers.get('retry-after')
  if (response.ok || wait === null || Number(wait) <= LONGEST_RETRY_WAIT_S) return response
  const headers = new Headers(response.headers)
  headers.set('x-should-retry', 'false')
  return new Response(response.body, { status: response.status, headers })
}
