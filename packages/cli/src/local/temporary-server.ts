import type { Server } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { OWNER } from '@stockpot/library'
import { createLogger, type OpenStockpot, openStockpot } from '@stockpot/server'
import { closeServer, listen, watchRequests } from '../serve/listen.ts'
import type { ServerAddress } from './discovery.ts'
import { LocalEndpoint, localToken } from './local-endpoint.ts'
import type { Location } from './locations.ts'

const IDLE_MS = 3000
/** Time for the process that asked for the store to open it, before this one opens it again. */
const RELEASE_MS = 1000
const LONGEST_DRAIN_MS = 45_000

/** A command's own server, for a store that nobody serves. Other commands share it. It closes when idle or asked. */
export class TemporaryServer {
  private readonly endpoint: LocalEndpoint
  private readonly idle: NodeJS.Timeout
  private inFlight = 0
  private asked = false
  private closing: Promise<void> | undefined
  private closedAt = Infinity

  private constructor(
    private readonly stockpot: OpenStockpot,
    private readonly server: Server,
    /** Undefined for a private copy, which is shared with nobody, and kept until the command ends. */
    private readonly location: Location | undefined,
    token: string,
  ) {
    // A failure to close is thrown where the command ends, which awaits the same promise.
    const close = (): void => void this.close().catch(() => {})
    this.endpoint = new LocalEndpoint(server, location, token, () => {
      this.asked = true
      close()
    })
    this.idle = setTimeout(() => location && 'data' in location && this.inFlight === 0 && close(), IDLE_MS).unref()
    watchRequests(server, (_request, response) => {
      this.inFlight++
      response.once('close', () => {
        this.inFlight--
        this.idle.refresh()
      })
    })
  }

  static async start(location: Location, { copy = false } = {}): Promise<TemporaryServer> {
    const log = createLogger()
    const logger = { info: (): void => {}, warn: (): void => {}, error: log.error.bind(log) }
    const stockpot = await openStockpot({ ...location, logger }, { copy, temporary: true })
    try {
      const { library } = stockpot
      // Nobody comes through us to a database or a copy, so that token is never written down.
      const token = await ('data' in location && !copy
        ? localToken(library, location.data)
        : library.credentials.issue(OWNER, 'token'))
      const listener = await listen('127.0.0.1', 0)
      return new TemporaryServer(stockpot, listener.handTo(stockpot), copy ? undefined : location, token)
    } catch (error) {
      await stockpot.close()
      throw error
    }
  }

  get isReleasing(): boolean {
    return this.asked && performance.now() < this.closedAt + RELEASE_MS
  }

  reserve(): ServerAddress | undefined {
    return this.endpoint.reserve()
  }

  /** Answers every reserved request, and closes the store. */
  close(): Promise<void> {
    this.closing ??= (async () => {
      clearTimeout(this.idle)
      await this.endpoint.close()
      const { library } = this.stockpot
      library.feed.close()
      const deadline = performance.now() + LONGEST_DRAIN_MS
      while (this.inFlight > 0 && performance.now() < deadline) await sleep(5)
      // If the database has gone, what is left there is the hash of a token that nobody has.
      if (this.location && 'databaseUrl' in this.location)
        await library.credentials.discard(this.endpoint.address.token).catch(() => {})
      await closeServer(this.server, this.stockpot)
      this.closedAt = performance.now()
    })()
    return this.closing
  }
}
