import { Queue, StockpotError } from '@stockpot/core'
import { isUnwritable } from '@stockpot/store'
import { type Fetch, fetchFrom } from '@stockpot/sync'
import { isInUse, Patience } from './claim.ts'
import { findHolder, type Holder } from './holder.ts'
import { describeLocation, type Location } from './locations.ts'
import type { Visit } from './visit.ts'

/** The way to a local store: through whoever holds it at the moment of each request, who may be this process. */
export class LocalRoute {
  readonly name: string
  private readonly searches = new Queue()
  private visit: Visit | undefined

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
      const patience = new Patience(this.location)
      for (;;) {
        const holder = await this.searches.run(() => this.find(patience))
        try {
          return await fetchFrom({ url: holder.url, token: token ?? holder.token })(path, init)
        } catch (error) {
          // Only a request that never arrived is safe to send again.
          if (!wasRefused(error) || !(await patience.lasts())) throw error
        }
      }
    }
  }

  close(): Promise<void> {
    return this.searches.run(async () => this.visit?.leave())
  }

  private async find(patience: Patience): Promise<Holder> {
    const { location } = this
    for (;;) {
      const holder = this.visit?.admit() ?? ('data' in location ? await findHolder(location.data) : undefined)
      if (holder) return holder
      if (await this.open()) continue
      if (!(await patience.lasts())) {
        const message = `The data folder ${this.name} is held by a program that does not answer. Let it finish or stop it, or reach it with --url and --token.`
        throw new StockpotError('unavailable', message, { inUse: true })
      }
    }
  }

  private async open(): Promise<boolean> {
    await this.visit?.leave()
    if (this.visit?.isMakingWay) return false
    const { Visit } = await import('./visit.ts')
    try {
      this.visit = await Visit.begin(this.location).catch((error) => {
        if (this.onlyReads && isUnwritable(error)) return Visit.begin(this.location, { copy: true })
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
