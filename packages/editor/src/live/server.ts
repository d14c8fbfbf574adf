import type { ReadonlySignal } from '@preact/signals-core'
import type { Principal, StoreIdentity } from '@stockpot/core'

/** Who is signed in, and to which store. */
export interface Identity {
  principal: Principal
  store: StoreIdentity
}

/** All that a live document needs from the page that shows it. */
export interface Server {
  /** Such as `https://pot.example`. */
  url: string
  /** Without one, the socket is opened with the page's cookie. `identify` may renew it. */
  token?: string
  /** Asks the server. Null if the credential is no good; it rejects if the server cannot be reached. */
  identify(): Promise<Identity | null>
  /** These reject with a StockpotError, whose code is `unavailable` if the server cannot be reached. */
  get<T>(path: string, query?: Record<string, string | number>): Promise<T>
  post<T>(path: string, body?: unknown): Promise<T>
  /** Every page of a list in the HTTP API, whose items are in the field `key`. */
  list<T>(path: string, key: string, query: Record<string, string | number>): Promise<T[]>
  /** Whether the page's other requests get through. When they do again, the socket is tried at once. */
  reachable?: ReadonlySignal<boolean>
}
