import type { Server } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { OWNER } from '@stockpot/library'
import { createLogger, type OpenStockpot, openStockpot } from '@stockpot/server'
import { closeServer, listen, watchRequests } from '../serve/listen.ts'
import { Door, localToken } from './door.ts'
import type { Holder } from './holder.ts'
import type { Location } from './locations.ts'

const IDLE_MS = 3000
/** Time for the one who asked to take the store, before we would take it again. */
const MAKING_WAY_MS = 1000
const LONGEST_DRAIN_MS = 45_000

/** A command's hold on a store that nobody serves. It ends when idle or asked, and shares the store meanwhile. */
export class Visit {
  private readonly door: Door
  private readonly idle: NodeJS.Timeout
  private underWay = 0
  private asked = false
  private leaving: Promise<void> | undefined
  private leftAt = Infinity

  private constructor(
    private readonly stockpot: OpenStockpot,
    private readonly server: Server,
    /** Undefined for a private copy, which is shared with nobody, and kept until the command ends. */
    private readonly location: Location | undefined,
    token: string,
  ) {
    // A failure to close is thrown where the command ends, which awaits the same promise.
    const leave = (): void => void this.leave().catch(() => {})
    this.door = new Door(server, location, token, () => {
      this.asked = true
      leave()
    })
    this.idle = setTimeout(() => location && 'data' in location && this.underWay === 0 && leave(), IDLE_MS).unref()
    watchRequests(server, (_request, response) => {
      this.underWay++
      response.once('close', () => {
        this.underWay--
        this.idle.refresh()
      })
    })
  }

  static async begin(location: Location, { copy = false } = {}): Promise<Visit> {
    const log = createLogger()
    const logger = { info: (): void => {}, warn: (): void => {}, error: log.error.bind(log) }
    const stockpot = await openStockpot({ ...location, logger }, { copy })
    try {
      const { library } = stockpot
      // Nobody comes through us to a database or a copy, so that token is never written down.
      const token = await ('data' in location && !copy
        ? localToken(library, location.data)
        : library.credentials.issue(OWNER, 'token'))
      const listener = await listen('127.0.0.1', 0)
      return new Visit(stockpot, listener.handTo(stockpot), copy ? undefined : location, token)
    } catch (error) {
      await stockpot.close()
      throw error
    }
  }

  get isMakingWay(): boolean {
    return this.asked && performance.now() < this.leftAt + MAKING_WAY_MS
  }

  admit(): Holder | undefined {
    return this.door.admit()
  }

  /** Answers everyone who was admitted, and lets go of the store. */
  leave(): Promise<void> {
    this.leaving ??= (async () => {
      clearTimeout(this.idle)
      await this.door.close()
      const { library } = this.stockpot
      library.feed.close()
      const deadline = performance.now() + LONGEST_DRAIN_MS
      while (this.underWay > 0 && performance.now() < deadline) await sleep(5)
      // If the database has gone, what is left there is the hash of a token that nobody has.
      if (this.location && 'databaseUrl' in this.location)
        await library.credentials.discard(this.door.holder.token).catch(() => {})
      await closeServer(this.server, this.stockpot)
      this.leftAt = performance.now()
    })()
    return this.leaving
  }
}
