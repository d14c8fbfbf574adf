import { resolve as resolvePath } from 'node:path'
import { type Principal, requireScope } from '@stockpot/core'
import type { StoreLocation } from '@stockpot/store'
import type { Features } from '../features.ts'
import { costOfLibrary, costOfValue } from './costs.ts'
import type { Notice } from './messages.ts'
import { Pool } from './pool.ts'
import { type Method, methodsOf, type Route } from './routes.ts'
import { Worker, type WorkerListener } from './worker.ts'

const MOST_IDLE_BYTES = 256 * 1024 * 1024
/**
 * No log is compacted during a write. In one this long, a document that is typed in may come to need two workers: one
 * to read it, and one that waits to compact it.
 */
const LONG_WRITE_MS = 4000
/** How many workers each has, how long one may idle, and how large. The pattern worker keeps every text for the next grep. */
const pools = {
  write: { size: 2, ms: 20_000, mostBytes: MOST_IDLE_BYTES },
  read: { size: 2, ms: 60_000, mostBytes: MOST_IDLE_BYTES },
  pattern: { size: 1, ms: 300_000, mostBytes: Infinity },
}

/** The one entry to routed calls. It brings derived data up to date, and sends costly work to a worker. */
export class Router {
  private readonly pools = new Map<string, Pool>()
  private readonly workers: Worker[]

  constructor(
    private readonly features: Features,
    location: StoreLocation,
  ) {
    const { store, committer, events, limits } = features
    const listener: WorkerListener = {
      notice: (notice) => this.hear(notice),
      exclusively: async (work) => {
        await committer.settled()
        const long = setTimeout(() => this.pools.get('read')?.prepare(2), LONG_WRITE_MS)
        return (store.driver.exclusively?.(work) ?? work()).finally(() => clearTimeout(long))
      },
      interrupted: () => events.emit('gap'),
    }
    // The program may change its working folder before a worker starts.
    const settings = {
      location: 'data' in location ? { data: resolvePath(location.data) } : location,
      limits,
      parentPid: process.pid,
    }
    const make = (length: number): Worker[] => Array.from({ length }, () => new Worker(settings, listener))
    // A read that follows a write finds its worker started.
    const [shared, own] = [make(pools.write.size + pools.read.size), make(pools.pattern.size)]
    this.workers = [...shared, ...own]
    // A private copy of a store exists in this process alone.
    for (const [name, pool] of 'copy' in location && location.copy ? [] : Object.entries(pools))
      this.pools.set(name, new Pool(pool, name === 'pattern' ? own : shared))
    for (const [name, method] of methodsOf(features)) method.replace((...args) => this.call(name, method, args))
  }

  prepareWriter(): void {
    this.pools.get('write')?.prepare()
  }

  async close(): Promise<void> {
    for (const pool of this.pools.values()) pool.close()
    await Promise.all(this.workers.map((worker) => worker.close()))
  }

  private async call(name: string, { route, run }: Method, given: unknown[]): Promise<unknown> {
    const { committer, limits } = this.features
    const relinks = await route.relinks?.(...given)
    const fresh = relinks ? 'always' : route.fresh
    if (fresh) await this.refresh({ ...route, fresh }, given[0] as Principal | { principal: Principal })
    const signal = given.find((arg) => arg instanceof AbortSignal)
    const args = given.map((arg) => (arg === signal ? undefined : arg))
    const pool = this.pools.get(route.pool)
    const linking = relinks ? await costOfLibrary(this.features.store) : 0
    if (!pool || costOfValue(args) + linking + ((await route.cost?.(...args)) ?? 0) <= limits.mainThreadBytes)
      return run(...given)
    await committer.settled()
    const job = pool.run({ name, args }, !route.unhurried, signal)
    // A job that has begun runs on within its limits, but whoever cancels it need not wait.
    return new Promise((resolve, reject) => {
      const cancel = (): void => reject(signal?.reason)
      signal?.addEventListener('abort', cancel)
      job.then(resolve, reject).finally(() => signal?.removeEventListener('abort', cancel))
    })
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
