import type { Limits, Logger } from '@stockpot/core'
import { defaultLimits } from '@stockpot/core'
import { Sockets } from '@stockpot/relay'
import type { Store, StoreLocation } from '@stockpot/store'
import { openStore } from '@stockpot/store'
import { Apps } from './access/apps.ts'
import { Credentials } from './access/credentials.ts'
import { Principals } from './access/principals.ts'
import { SignIns } from './access/sign-ins.ts'
import { Health } from './admin/health.ts'
import { Metrics } from './admin/metrics.ts'
import { Operations } from './admin/operations.ts'
import { Features } from './features.ts'
import { Fetcher } from './fetching/fetcher.ts'
import { Feed } from './files/feed.ts'
import { KeyValueStore } from './key-value-store.ts'
import { Router } from './workers/router.ts'
export type LibraryOptions = StoreLocation & { logger: Logger; limits?: Limits }

/**
 * The one API over documents. Every call of a feature takes the principal that it acts as and enforces its scopes and
 * folders, so that no tool, route or socket can forget to. Here are the parts that only the main process has.
 */
export class Library extends Features {
  readonly feed: Feed
  readonly fetcher: Fetcher
  readonly credentials: Credentials
  readonly principals: Principals
  readonly signIns: SignIns
  readonly apps: Apps
  readonly sockets: Sockets
  readonly operations: Operations
  private readonly router: Router
  private closing: Promise<void> | undefined

  private constructor(location: StoreLocation, store: Store, secret: string, limits: Limits, logger: Logger) {
    super(store, secret, limits, logger)
    const { committer, events } = this
    this.fetcher = new Fetcher(limits)
    this.router = new Router(this, location)
    this.sockets = new Sockets(store, committer, this.replicas, this.updates, events, limits, logger)
    const health = new Health(store, logger)
    const metrics = new Metrics(store, events, this.sockets, health)
    this.operations = new Operations(store, committer, logger, health, metrics, this.doctor)
    this.feed = new Feed(store, this.maintenance, events)
    const rightsChanged = (): Promise<void> => this.sockets.rightsChanged()
    this.credentials = new Credentials(store, rightsChanged)
    this.principals = new Principals(store, limits, rightsChanged)
    this.signIns = new SignIns(store, rightsChanged)
    this.apps = new Apps(store, limits, rightsChanged)
  }

  static async open({ logger, limits = defaultLimits, ...location }: LibraryOptions): Promise<Library> {
    const store = await openStore(location, logger)
    try {
      const library = new Library(location, store, (await store.library.read()).secret, limits, logger)
      await library.credentials.owner()
      await library.sockets.start()
      await library.maintenance.start()
      return library
    } catch (error) {
      await store.close()
      throw error
    }
  }

  /** Whether this process made the store. */
  get isNew(): boolean {
    return this.store.isNew
  }

  keyValueStore<T>(name: string): KeyValueStore<T> {
    return new KeyValueStore(this.store, name)
  }

  /** Stores and delivers what has arrived, closes the sockets, and lets go of the store. */
  close(): Promise<void> {
    this.closing ??= (async () => {
      this.feed.close()
      const operations = this.operations.close()
      await this.sockets.close()
      await this.maintenance.close()
      await this.router.close()
      await operations
      this.queries.close()
      this.replicas.clear()
      await this.store.close()
    })()
    return this.closing
  }
}
