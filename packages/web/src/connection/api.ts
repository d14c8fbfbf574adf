import { signal } from '@preact/signals'
import type { Page } from '@stockpot/core'
import { type ErrorCode, StockpotError } from '@stockpot/core'
import { plainMessage } from './plain-message.ts'

/** Whether the server answered the last time it was asked. */
export const online = signal(true)

/** Counts the answers that said the credential is no good, or not enough, so that the session can check itself. */
export const refusals = signal(0)

export type Query = Record<string, string | number | undefined>

export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '')
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString()
  return search ? `${path}?${search}` : path
}

function unreachable(cause: unknown): StockpotError {
  online.value = false
  const message = 'Stockpot cannot be reached. Check your connection and that the server is running, then try again.'
  return new StockpotError('unavailable', message, undefined, { cause })
}

interface ErrorBody {
  error?: { code: ErrorCode; message: string; details?: Record<string, unknown> }
}

/** `fetch`, with every failure but an abort thrown as a StockpotError that can be shown as it is. */
export async function request(url: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(url, init).catch((cause) => {
    throw init.signal?.aborted ? cause : unreachable(cause)
  })
  const { error }: ErrorBody = response.ok ? {} : await response.json().catch(() => ({}))
  // A proxy in front of a stopped server answers with a page of its own.
  if (response.status >= 500 && !error) throw unreachable(response.status)
  online.value = true
  if (response.ok) return response
  if ([401, 403].includes(response.status) && url !== '/api/session') refusals.value++
  if (error) throw new StockpotError(error.code, plainMessage(error.message), error.details)
  throw new StockpotError('invalid', `The server answered with status ${response.status}. Reload and try again.`)
}

async function send<T>(method: string, url: string, body?: unknown, signal?: AbortSignal): Promise<T> {
  const content =
    body instanceof Blob
      ? { body, headers: { 'content-type': 'application/octet-stream' } }
      : body !== undefined && { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } }
  // Through its cache a browser would make a second tab's long poll wait for the first tab's.
  const response = await request(url, { method, signal, cache: 'no-store', ...content })
  if (response.status === 204) return undefined as T
  return response.json().catch((cause) => {
    throw signal?.aborted ? cause : unreachable(cause)
  })
}

export const api = {
  get: <T>(path: string, query?: Query, signal?: AbortSignal): Promise<T> =>
    send('GET', withQuery(path, query), undefined, signal),
  post: <T>(path: string, body: unknown = {}, signal?: AbortSignal): Promise<T> => send('POST', path, body, signal),
  put: <T>(path: string, body: unknown): Promise<T> => send('PUT', path, body),
  patch: <T>(path: string, body: unknown): Promise<T> => send('PATCH', path, body),
  delete: <T>(path: string, body?: unknown): Promise<T> => send('DELETE', path, body),

  /** Every page of a list, whose items are in the field `key`. */
  async list<T>(path: string, key: string, query?: Query, signal?: AbortSignal): Promise<T[]> {
    const items: T[] = []
    let cursor: string | undefined
    do {
      const page: Page & Record<string, T[]> = await api.get(path, { ...query, limit: 1000, cursor }, signal)
      items.push(...(page[key] ?? []))
      cursor = page.next_cursor
    } while (cursor)
    return items
  },
}
