import type { Page } from '@stockpot/core'
import { type ErrorCode, messageOf, quote, StockpotError } from '@stockpot/core'

export interface Call {
  query?: Record<string, string | number | undefined>
  /** Bytes are sent as they are, anything else as JSON. */
  body?: object
  signal?: AbortSignal
}

/** For answers that are not Stockpot's own, such as a proxy's. */
const codeOfStatus: Record<number, ErrorCode> = {
  401: 'unauthorized',
  403: 'forbidden',
  404: 'not_found',
  413: 'too_large',
  429: 'rate_limited',
}

/** Sends a request for a route and its query, adding the server's address and the credential. */
export type Fetch = (route: string, init: RequestInit & { headers?: Record<string, string> }) => Promise<Response>

export function fetchFrom({ url, token }: { url: string; token?: string }): Fetch {
  const parsed = URL.canParse(url) ? new URL(url) : undefined
  if (!parsed || !['http:', 'https:'].includes(parsed.protocol)) {
    throw new StockpotError('invalid', `${quote(url)} is not a server's address. Give one like http://127.0.0.1:4700.`)
  }
  if (token && !/^[\x20-\x7e]+$/.test(token.trim())) {
    throw new StockpotError('invalid', 'The token holds characters that no token has. Copy it again.')
  }
  const base = parsed.origin + parsed.pathname.replace(/\/$/, '')
  const credential = token ? { authorization: `Bearer ${token.trim()}` } : undefined
  // A redirect is not followed: the token is for this address alone.
  return (route, init) =>
    fetch(base + route, { ...init, headers: { ...credential, ...init.headers }, redirect: 'manual' }).catch((cause) => {
      throw unreachable(base, cause)
    })
}

/** A Stockpot server, over HTTP. Every failure is a StockpotError: `unavailable` when the server cannot be reached. */
export class Remote {
  constructor(private readonly fetch: Fetch) {}

  async json<T>(method: string, route: string, call: Call = {}): Promise<T> {
    const bytes = await bytesOf(await this.open(method, route, call))
    const answer = parseJson(bytes)
    if (answer === undefined) {
      throw new StockpotError('unavailable', 'The answer did not come from a Stockpot server. Check the address.')
    }
    return answer as T
  }

  async bytes(route: string, call: Call = {}): Promise<Uint8Array> {
    return bytesOf(await this.open('GET', route, call))
  }

  /** Every page of a list. */
  async *pages<P extends Page>(route: string, query: Call['query'] = {}): AsyncGenerator<P> {
    let cursor: string | undefined
    do {
      const page: P = await this.json<P>('GET', route, { query: { limit: 1000, ...query, cursor } })
      yield page
      cursor = page.next_cursor
    } while (cursor)
  }

  /** A successful answer, with its body still to be read. */
  async open(method: string, route: string, { query = {}, body, signal }: Call): Promise<Response> {
    const search = new URLSearchParams()
    for (const [name, value] of Object.entries(query)) if (value !== undefined) search.set(name, `${value}`)
    const raw = body instanceof Uint8Array
    const response = await this.fetch(search.size > 0 ? `${route}?${search}` : route, {
      method,
      headers: body && { 'content-type': raw ? 'application/octet-stream' : 'application/json' },
      body: raw ? (body as Uint8Array<ArrayBuffer>) : body && JSON.stringify(body),
      signal,
    })
    if (!response.ok) throw refusalOf(response, await bytesOf(response))
    return response
  }
}

async function bytesOf(response: Response): Promise<Uint8Array> {
  const buffer = await response.arrayBuffer().catch((cause) => {
    throw unreachable('the server', cause)
  })
  return new Uint8Array(buffer)
}

function refusalOf({ status, headers }: Response, bytes: Uint8Array): StockpotError {
  const { error } = (parseJson(bytes) ?? {}) as { error?: Partial<StockpotError> }
  if (typeof error?.code === 'string' && typeof error.message === 'string') {
    return new StockpotError(status >= 500 ? 'unavailable' : error.code, error.message, error.details)
  }
  const location = headers.get('location')
  if (location) return new StockpotError('invalid', `The server redirects to ${quote(location)}. Use that address.`)
  const message = `The server answered with HTTP status ${status}. Check the address, and any proxy in front of it.`
  return new StockpotError(codeOfStatus[status] ?? 'unavailable', message)
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes))
  } catch {
    return undefined
  }
}

function unreachable(server: string, error: unknown): StockpotError {
  // fetch says only "fetch failed", and keeps the reason as its cause.
  const { cause } = error as { cause?: NodeJS.ErrnoException }
  const reason = cause?.code ?? messageOf(cause ?? error)
  const message =
    reason === 'UND_ERR_HEADERS_TIMEOUT'
      ? `${server} has not answered in five minutes, and may still be at work. Look at the library, or try again later.`
      : `Cannot reach ${server} (${reason}). Check the address, and that the server is running.`
  return new StockpotError('unavailable', message, undefined, { cause: error })
}
