import { PassThrough, type Readable } from 'node:stream'
import type { Logger } from '@stockpot/core'
import { isRefusal, type Principal, Queue, requireScope, StockpotError } from '@stockpot/core'
import type { Committer } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import { writeBackup } from './backup.ts'
import type { Diagnosis, Doctor } from './doctor.ts'
import type { Health } from './health.ts'
import type { Metrics } from './metrics.ts'

/** What an operator does to the library as a whole. */
export class Operations {
  /** Each job reads the whole store, so they take turns. */
  private readonly jobs = new Queue()
  private readonly closing = new AbortController()

  constructor(
    private readonly store: Store,
    private readonly committer: Committer,
    private readonly logger: Logger,
    private readonly health: Health,
    private readonly meters: Metrics,
    private readonly checker: Doctor,
  ) {}

  /** A backup file, as it is being made. The stream fails if it cannot be finished. */
  backup(principal: Principal): Readable {
    requireOperator(principal)
    const { logger } = this
    const file = new PassThrough()
    this.jobs
      .run(() => this.committer.settled().then(() => writeBackup(this.store, file, this.closing.signal)))
      .then(
        () => logger.info({ by: principal.name }, 'Made a backup'),
        (error) => {
          logger[isRefusal(error) ? 'error' : 'warn']({ err: error }, 'A backup was not finished')
          file.destroy(error)
        },
      )
    return file
  }

  /** Checks the store, and rebuilds all that is derived. */
  doctor(principal: Principal): Promise<Diagnosis> {
    requireOperator(principal)
    return this.jobs.run(() => this.checker.examine(principal, this.closing.signal))
  }

  /** This node's figures, in Prometheus's text format. */
  metrics(principal: Principal): Promise<string> {
    requireOperator(principal)
    return this.meters.text()
  }

  /** Rejects unless a write can commit. */
  checkHealth(): Promise<void> {
    return this.health.check()
  }

  /** Breaks off the jobs that are under way. */
  close(): Promise<void> {
    this.closing.abort(new StockpotError('unavailable', 'The server is stopping. Try again once it is running.'))
    return this.jobs.run(() => {})
  }
}

function requireOperator(principal: Principal): void {
  requireScope(principal, 'admin')
  if (principal.folders === null) return
  const message = 'This covers the whole library, and your credential is limited to folders. Use one that is not.'
  throw new StockpotError('forbidden', message)
}
