import { isRefusal, StockpotError } from '@stockpot/core'
import { type Fetch, fetchFrom, Remote } from '@stockpot/sync'
import { locationOf } from './local/locations.ts'
import { LocalRoute } from './local/route.ts'
import type { TargetOptions } from './options.ts'

/** A way to a server. */
interface Route {
  /** The server's address, or where the local store is. */
  name: string
  fetchAs(token: string | undefined): Fetch
  close(): Promise<void>
}

/** The server that a command works on. Local or not, it is reached over HTTP. */
export class Target {
  readonly name: string
  readonly fetch: Fetch
  readonly remote: Remote

  constructor(
    private readonly route: Route,
    token: string | undefined,
  ) {
    this.name = route.name
    this.fetch = route.fetchAs(token)
    this.remote = new Remote(this.fetch)
  }

  /** The same server, with another credential. */
  as(token: string): Target {
    return new Target(this.route, token)
  }

  call<T>(method: string, path: string, body?: object): Promise<T> {
    return this.remote.json(method, path, { body })
  }

  /** Every entry of a list whose pages hold them under `key`. */
  async list<T>(path: string, key: string, query?: Record<string, string | undefined>): Promise<T[]> {
    const entries: T[] = []
    for await (const page of this.remote.pages(path, query)) entries.push(...((page as Record<string, T[]>)[key] ?? []))
    return entries
  }
}

export async function withTarget<T>(
  options: TargetOptions & { onlyReads?: boolean },
  work: (target: Target) => Promise<T>,
): Promise<T> {
  const { url } = options
  const route: Route = url
    ? { name: url, fetchAs: (token) => fetchFrom({ url, token }), close: async () => {} }
    : new LocalRoute(locationOf(options), options.onlyReads)
  try {
    return await work(new Target(route, options.token))
  } catch (error) {
    if (!isRefusal(error, 'unauthorized')) throw error
    throw new StockpotError(error.code, `${route.name}: ${error.message} Give it with --token or STOCKPOT_TOKEN.`)
  } finally {
    await route.close()
  }
}
