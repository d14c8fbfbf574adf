import { signal } from '@preact/signals-core'
import { isRefusal, messageOf, type Page, StockpotError } from '@stockpot/core'
import type { Identity, Server } from '../live/server.ts'
import type { StockpotOptions } from './public-types.ts'

type Query = Record<string, string | number>

const LONGEST_WAIT_MS = 30_000

/** A server that is reached with a bearer token, which is renewed when the server says that it has ended. */
export class TokenServer implements Server {
  token: string | undefined
  /** What the server last said of the token. */
  readonly identity = signal<Identity>()
  /** Why the page gave no token when it was last asked. */
  readonly noToken = signal<string>()
  private renewing: Promise<void> | undefined

  constructor(
    readonly url: string,
    private readonly source: StockpotOptions['token'],
  ) {}

  async identify(): Promise<Identity | null> {
    try {
      const { principal, store } = await this.get<Identity>('/api/session')
      this.identity.value = { principal, store }
      return this.identity.value
    } catch (error) {
      if (isRefusal(error, 'unauthorized')) return null
      throw error
    }
  }

  get<T>(path: string, query: Query = {}): Promise<T> {
    const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]))
    return this.call(search.size > 0 ? `${path}?${search}` : path)
  }

  post<T>(path: string, body: unknown = {}): Promise<T> {
    return this.call(path, JSON.stringify(body))
  }

  async list<T>(path: string, key: string, query: Query): Promise<T[]> {
    const page = await this.get<Page & Record<string, T[]>>(path, { ...query, limit: 1000 })
    const rest = page.next_cursor ? await this.list<T>(path, key, { ...query, cursor: page.next_cursor }) : []
    return (page[key] ?? []).concat(rest)
  }

  private async call<T>(path: string, body?: string): Promise<T> {
    if (this.token === undefined) await this.renew()
    const { token } = this
    return this.send<T>(path, body).catch(async (error) => {
      if (!isRefusal(error, 'unauthorized') || typeof this.source === 'string') throw error
      if (this.token === token) await this.renew()
      return this.send<T>(path, body)
    })
  }

  /** Requests that fail together share one new token. */
  private renew(): Promise<void> {
    const { source } = this
    const fetchToken = async (): Promise<void> => {
      const token = typeof source === 'string' ? source : await source()
      if (typeof token !== 'string' || !/^[!-~]+$/.test(token)) throw new Error('what it gave is not a token')
      this.token = token
      this.noToken.value = undefined
    }
    this.renewing ??= fetchToken()
      .catch((cause) => {
        const message = `This page got no token: ${messageOf(cause)}`
        // Without a network it is only to be expected.
        this.noToken.value = navigator.onLine ? message : undefined
        throw new StockpotError('unavailable', message, undefined, { cause })
      })
      .finally(() => {
        this.renewing = undefined
      })
    return this.renewing
  }

  private async send<T>(path: string, body: string | undefined): Promise<T> {
    // A browser does not tell a page whether the server is away or has refused its origin.
    const unreachable = (cause: unknown): never => {
      const message = `${this.url} cannot be reached, or does not allow pages of ${location.origin} (--allow-origin).`
      throw new StockpotError('unavailable', message, undefined, { cause })
    }
    const response = await fetch(this.url + path, {
      method: body === undefined ? 'GET' : 'POST',
      body,
      headers: { authorization: `Bearer ${this.token}`, ...(body && { 'content-type': 'application/json' }) },
      credentials: 'omit',
      signal: AbortSignal.timeout(LONGEST_WAIT_MS),
    }).catch(unreachable)
    const answer = await response.json().catch(unreachable)
    if (response.ok) return answer
    if (!answer?.error?.code || answer.error.code === 'internal') unreachable(response.status)
    throw new StockpotError(answer.error.code, answer.error.message, answer.error.details)
  }
}
