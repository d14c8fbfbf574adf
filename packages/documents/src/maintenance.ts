import type { Logger, Principal } from '@stockpot/core'
import { inBatches, isRefusal, Queue } from '@stockpot/core'
import type { FileRow, Store } from '@stockpot/store'
import { LOG_ROW_COST } from '@stockpot/store'
import type { Committer } from './committer.ts'
import type { Events } from './events.ts'
import type { Writer } from './writer.ts'

/** Few enough that a note of ordinary size is still loaded and compacted on the main thread, with no worker to start. */
const LOG_ROWS_BEFORE_COMPACTION = 250
const LOG_BYTES_BEFORE_COMPACTION = 1024 * 1024
const QUIET_MS = 15_000
const EXPIRY_SWEEP_MS = 60_000
const EVENTS_KEPT_MS = 180 * 24 * 60 * 60_000
const CLOSING_MS = 2000
/** Each batch is one transaction, small enough for the main thread unless a single document is not. */
const BATCH = { files: 32, bytes: 48 * 1024 }

const stockpot: Principal = { id: 'stockpot', name: 'Stockpot', kind: 'embedded', scopes: [], folders: null }

/** The work that trails typing: deriving, compacting, and dropping what has expired. */
export class Maintenance {
  private readonly logs = new Map<number, { rows: number; bytes: number; dueAt: number }>()
  private readonly refreshes = new Queue()
  private timer: NodeJS.Timeout | undefined
  private round: Promise<void> | undefined
  private nextSweep = 0
  private closed = false

  constructor(
    private readonly store: Store,
    events: Events,
    private readonly logger: Logger,
    private readonly committer: Committer,
    private readonly writer: Writer,
  ) {
    events.on('commit', ({ document, updates }) => {
      const log = this.logs.get(document) ?? { rows: 0, bytes: 0, dueAt: 0 }
      log.rows += updates.length
      for (const { bytes } of updates) log.bytes += bytes.length
      const long = log.rows >= LOG_ROWS_BEFORE_COMPACTION || log.bytes >= LOG_BYTES_BEFORE_COMPACTION
      log.dueAt = long ? 0 : performance.now() + QUIET_MS
      this.logs.set(document, log)
    })
  }

  async start(): Promise<void> {
    // On a full disk the keystrokes of a crashed run stay where they are, and are still read.
    await this.store.driver.flush?.().catch(() => {})
    for (const document of await this.store.log.uncompacted()) {
      this.logs.set(document, { rows: 0, bytes: 0, dueAt: performance.now() + QUIET_MS })
    }
    this.timer = setInterval(() => {
      this.round ??= this.work().finally(() => {
        this.round = undefined
      })
    }, 1000).unref()
  }

  /**
   * Brings all derived data up to date with every keystroke that has arrived.  Resolves to the
   * number of documents that were behind.
   */
  async refresh(isWanted: (file: FileRow) => boolean = () => true): Promise<number> {
    await this.committer.settled()
    return this.refreshes.run(async () => {
      await this.store.driver.flush?.()
      const stale = (await this.store.files.stale()).filter(isWanted)
      for (const batch of batches(stale)) {
        await this.derive(batch, false).catch((error) => this.isolate(batch, error))
      }
      return stale.length
    })
  }

  /** For lists of files: a library that cannot be written must still be listed, to be exported. */
  refreshIfPossible(isWanted?: (file: FileRow) => boolean): Promise<number> {
    return this.refresh(isWanted).catch((error) => {
      if (isRefusal(error, 'unavailable')) return 0
      throw error
    })
  }

  /** Compacts what it can in a moment, so that the next start finds short logs. */
  async close(): Promise<void> {
    this.closed = true
    clearInterval(this.timer)
    await this.round
    const deadline = performance.now() + CLOSING_MS
    await this.compactAll([...this.logs.keys()], () => performance.now() > deadline)
  }

  private async work(): Promise<void> {
    await this.compactAll(
      [...this.logs].flatMap(([document, { dueAt }]) => (dueAt <= performance.now() ? document : [])),
      () => this.closed,
    )
    if (this.closed) return
    if (performance.now() < this.nextSweep) return
    this.nextSweep = performance.now() + EXPIRY_SWEEP_MS
    const { store, logger } = this
    try {
      await store.entries.removeExpired(Date.now())
      await store.principals.removeExpiredSecrets(Date.now())
      await store.events.removeBefore(Date.now() - EVENTS_KEPT_MS)
    } catch (error) {
      logger.warn({ err: error }, 'Could not remove expired sessions and events')
    }
  }

  private async compactAll(documents: number[], isOver: () => boolean): Promise<void> {
    if (documents.length === 0) return
    const files = await this.store.files.byIds(documents).catch(() => [])
    const weighed = files.map(({ id, size }) => {
      const { rows = 0, bytes = 0 } = this.logs.get(id) ?? {}
      return { id, size: size + bytes + LOG_ROW_COST * rows }
    })
    for (const batch of batches(weighed)) {
      if (isOver()) return
      await this.compact(batch)
    }
  }

  private async compact(documents: number[]): Promise<void> {
    for (const document of documents) this.logs.delete(document)
    try {
      await this.derive(documents, true)
    } catch (error) {
      this.logger.error({ err: error, documents }, 'Could not compact; the logs are kept')
      // They are tried again at different times, so that one bad document does not keep holding the others back.
      for (const [index, document] of documents.entries()) {
        this.logs.set(document, { rows: 0, bytes: 0, dueAt: performance.now() + (4 + index) * QUIET_MS })
      }
    }
  }

  /** Brings these documents up to date in one transaction. */
  derive(documents: number[], compact: boolean): Promise<void> {
    return this.writer.transact(
      stockpot,
      async (transaction) => {
        for (const file of await transaction.lock(documents)) if (compact || file.stale) await transaction.open(file)
      },
      compact,
    )
  }

  /** One document that cannot be loaded must not take every query down. A store that cannot be reached does. */
  private async isolate(documents: number[], error: unknown): Promise<void> {
    if (isRefusal(error, 'unavailable')) throw error
    if (documents.length === 1) {
      this.logger.error({ err: error, document: documents[0] }, 'Could not read a document; run `stockpot doctor`')
      return
    }
    for (const id of documents) await this.derive([id], false).catch((cause) => this.isolate([id], cause))
  }
}

function* batches(files: readonly Pick<FileRow, 'id' | 'size'>[]): Generator<number[]> {
  for (const batch of inBatches(files, BATCH, ({ size }) => size)) yield batch.map(({ id }) => id)
}
