import { setMaxListeners } from 'node:events'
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
import { EventLog } from './events/event-log.ts'
import { EventSignal } from './events/signal.ts'
import { Features } from './features.ts'
import { Fetcher } from './fetching/fetcher.ts'
import { Feed } from './files/feed.ts'
import { Importer } from './importing/importer.ts'
import { ImportProposals } from './importing/proposals.ts'
import { KeyValueStore } from './key-value-store.ts'
import { Pictures } from './pictures/pictures.ts'
import { Shares } from './sharing/shares.ts'
import { ThreadQuestions } from './threads/questions.ts'
import { WebhookSender } from './webhooks/sender.ts'
import { Webhooks } from './webhooks/webhooks.ts'
import { Router } from './workers/router.ts'
export type LibraryOptions = StoreLocation & { logger: Logger; limits?: Limits }

/**
 * The one API over documents. Every call of a feature takes the principal that it acts as and enforces its scopes and
 * folders, so that no tool, route or socket can forget to. Here are the parts that only the main process has.
 */
export class Library extends Features {
  readonly feed: Feed
  readonly fetcher: Fetcher
  readonly importer: Importer
  readonly importProposals: ImportProposals
  readonly credentials: Credentials
  readonly principals: Principals
  readonly signIns: SignIns
  readonly apps: Apps
  readonly eventSignal: EventSignal
  readonly eventLog: EventLog
  readonly threadQuestions: ThreadQuestions
  readonly webhooks: Webhooks
  readonly pictures: Pictures
  readonly shares: Shares
  readonly sockets: Sockets
  readonly operations: Operations
  private readonly router: Router
  private readonly stop = new AbortController()
  private sending: Promise<void> | undefined
  private closing: Promise<void> | undefined

  private constructor(location: StoreLocation, store: Store, secret: string, limits: Limits, logger: Logger) {
    super(store, secret, limits, logger)
    const { committer, events } = this
    this.fetcher = new Fetcher(limits)
    this.importer = new Importer(this.imports, this.fetcher, limits)
    this.importProposals = new ImportProposals(store, this.imports, this.suggestions, this.fetcher, limits)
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
    this.eventSignal = new EventSignal(store.bus, events)
    this.eventLog = new EventLog(store, this.eventSignal)
    this.webhooks = new Webhooks(store, limits, this.fetcher, this.eventSignal)
    this.pictures = new Pictures(store, this.writer)
    this.shares = new Shares(store, this.recipes, this.pictures)
    this.threadQuestions = new ThreadQuestions(store, this.principals)
  }

  static async open({ logger, limits = defaultLimits, ...location }: LibraryOptions): Promise<Library> {
    const store = await openStore(location, logger)
    try {
      const library = new Library(location, store, (await store.library.read()).secret, limits, logger)
      await library.credentials.owner()
      await library.sockets.start()
      await library.maintenance.start()
      // What is done to a private copy is thrown away, so it must tell nobody.
      if (!('copy' in location && location.copy)) library.sendWebhooks()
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

  /** Says that much is about to be written, so that a worker can start meanwhile. */
  expectWrites(): void {
    this.router.prepareWriter()
  }

  keyValueStore<T>(name: string): KeyValueStore<T> {
    return new KeyValueStore(this.store, name)
  }

  /** Stores and delivers what has arrived, closes the sockets, and lets go of the store. */
  close(): Promise<void> {
    this.closing ??= (async () => {
      this.feed.close()
      this.eventLog.close()
      this.stop.abort()
      await this.sending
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

  private sendWebhooks(): void {
    setMaxListeners(0, this.stop.signal)
    this.sending = new WebhookSender(this.store, this.fetcher, this.eventSignal, this.logger).run(this.stop.signal)
  }
}
