import { type Principal, requireScope } from '@stockpot/core'
import type { StoreLocation } from '@stockpot/store'
import type { Features } from '../features.ts'
import { costOfValue } from './costs.ts'
import type { Notice } from './messages.ts'
import { Pool } from './pool.ts'
import { type Method, methodsOf, type Route } from './routes.ts'
import { Worker, type WorkerListener } from './worker.ts'

/** The pattern worker holds every text in memory, which is worth keeping between an agent's calls. */
const pools = {
  write: { size: 2, idleMs: 20_000 },
  read: { size: 2, idleMs: 60_000 },
  pattern: { size: 1, idleMs: 300_000 },
}

/** The one entry to routed calls. It brings derived data up to date, and sends costly work to a worker. */
export class Router {
  private readonly pools = new Map<string, Pool>()

  constructor(
    private readonly features: Features,
    location: StoreLocation,
  ) {
    const { store, committer, events, limits } = features
    const listener: WorkerListener = {
      notice: (notice) => this.hear(notice),
      exclusively: async (work) => {
        await committer.settled()
        return store.driver.exclusively ? store.driver.exclusively(work) : work()
      },
      interrupted: () => events.emit('gap'),
    }
    const settings = { location, limits, parentPid: process.pid }
    // A private copy of a store exists in this process alone.
    for (const [name, { size, idleMs }] of 'copy' in location && location.copy ? [] : Object.entries(pools))
      this.pools.set(name, new Pool(Array.from({ length: size }, () => new Worker(settings, idleMs, listener))))
    for (const [name, method] of methodsOf(features)) method.replace((...args) => this.call(name, method, args))
  }

  async close(): Promise<void> {
    await Promise.all([...this.pools.values()].map((pool) => pool.close()))
  }

  private async call(name: string, { route, run }: Method, given: unknown[]): Promise<unknown> {
    const { committer, limits } = this.features
    if (route.fresh) await this.refresh(route, given[0] as Principal | { principal: Principal })
    const signal = given.find((arg) => arg instanceof AbortSignal)
    const args = given.map((arg) => (arg === signal ? undefined : arg))
    const pool = this.pools.get(route.pool)
    if (!pool || costOfValue(args) + ((await route.cost?.(...args)) ?? 0) <= limits.mainThreadBytes)
      return run(...given)
    await committer.settled()
    return pool.run({ name, args }, !route.unhurried, signal)
  }

  private async refresh({ fresh, pool }: Route, asker: Principal | { principal: Principal }): Promise<void> {
    const { maintenance, store } = this.features
    requireScope('principal' in asker ? asker.principal : asker, pool === 'write' ? 'recipes:write' : 'recipes:read')
    if (fresh === 'always') await maintenance.refresh()
    else if (fresh === 'if-possible' || !store.driver.isBusy) await maintenance.refreshIfPossible()
  }

  private hear(notice: Notice): void {
    const { events, logger } = this.features
    if ('event' in notice) Reflect.apply(events.emit, events, [notice.event, ...notice.args])
    else logger[notice.level](notice.fields, notice.message)
  }
}
