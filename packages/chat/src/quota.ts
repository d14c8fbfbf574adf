import type { Principal } from '@stockpot/core'
import { limitVariable, StockpotError } from '@stockpot/core'
import type { KeyValueStore, Library } from '@stockpot/library'

const DAY_MS = 24 * 60 * 60_000

/** Model calls a day, counted in the store so that neither a restart nor another node gives more. */
export class Quota {
  private readonly turns: KeyValueStore<number>

  constructor(private readonly library: Library) {
    this.turns = library.keyValueStore('chat-turns')
  }

  /** Refuses if none is left. */
  async check(asker: Principal): Promise<void> {
    this.refuseAbove(((await this.turns.get(await this.nameFor(asker)))?.value ?? 0) + 1)
  }

  async spend(asker: Principal): Promise<void> {
    const count = (spent = 0): number => {
      this.refuseAbove(spent + 1)
      return spent + 1
    }
    await this.turns.update(await this.nameFor(asker), count, { ttlMs: DAY_MS })
  }

  /** Anyone can connect any number of apps, so those spend the quota of whoever connected them. */
  private async nameFor(asker: Principal): Promise<string> {
    return `${await this.library.credentials.granterOf(asker)} ${Math.floor(Date.now() / DAY_MS)}`
  }

  private refuseAbove(turns: number): void {
    const limit = 'chatTurnsPerDay'
    const most = this.library.limits[limit]
    if (turns <= most) return
    throw new StockpotError(
      'rate_limited',
      `You have reached the limit of ${most} model calls a day (${limitVariable(limit)}). Ask again after midnight UTC, or ask the owner to raise the limit.`,
      { limit, retry_after: Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 1000) },
    )
  }
}
