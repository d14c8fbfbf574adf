import { Queue, StockpotError } from '@stockpot/core'
import { isUnwritable } from '@stockpot/store'
import { type Fetch, fetchFrom } from '@stockpot/sync'
import { isInUse, Retry } from './claim.ts'
import { findServer, type ServerAddress } from './discovery.ts'
import { describeLocation, type Location } from './locations.ts'
import type { TemporaryServer } from './temporary-server.ts'

/** The way to a local store: through whoever holds it at the moment of each request, who may be this process. */
export class LocalRoute {
  readonly name: string
  private readonly searches = new Queue()
  private server: TemporaryServer | undefined

  /** For a command that `onlyReads`, a copy will do where the data folder cannot be written. */
  constructor(
    private readonly location: Location,
    private readonly onlyReads = false,
  ) {
    this.name = describeLocation(location)
  }

  /** Without a token, requests are the owner's. */
  fetchAs(token: string | undefined): Fetch {
    return async (path, init) => {
      const retry = new Retry(this.location)
      for (;;) {
        const address = await this.searches.run(() => this.find(retry))
        try {
          return await fetchFrom({ url: address.url, token: token ?? address.token })(path, init)
        } catch (error) {
          // Only a request that never arrived is safe to send again.
          if (!wasRefused(error) || !(await retry.wait())) throw error
        }
      }
    }
  }

  close(): Promise<void> {
    return this.searches.run(async () => this.server?.close())
  }

  private async find(retry: Retry): Promise<ServerAddress> {
    const { location } = this
    for (;;) {
      const address = this.server?.reserve() ?? ('data' in location ? await findServer(location.data) : undefined)
      if (address) return address
      if (await this.open()) continue
      if (!(await retry.wait())) {
        const message = `The data folder ${this.name} is held by a program that does not answer. Let it finish or stop it, or reach it with --url and --token.`
        throw new StockpotError('unavailable', message, { inUse: true })
      }
    }
  }

  private async open(): Promise<boolean> {
    await this.server?.close()
    if (this.server?.isReleasing) return false
    const { TemporaryServer } = await import('./temporary-server.ts')
    try {
      this.server = await TemporaryServer.start(this.location).catch((error) => {
        if (this.onlyReads && isUnwritable(error)) return TemporaryServer.start(this.location, { copy: true })
        throw error
      })
      return true
    } catch (error) {
      if (isInUse(error)) return false
      throw error
    }
  }
}

function wasRefused(error: unknown): boolean {
  return error instanceof Error && ((error as NodeJS.ErrnoException).code === 'ECONNREFUSED' || wasRefused(error.cause))
}
