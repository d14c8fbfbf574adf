import type { Logger } from '@stockpot/core'
import { StockpotError } from '@stockpot/core'
import type { Store } from '@stockpot/store'

/** Anyone may ask, so an answer is given again for this long, and asking more often writes no more. */
const FRESH_MS = 500
/** A commit that waits for a standby never fails by itself. */
const PATIENCE_MS = 3000

/** Whether a write can commit, found out by committing one. There is never more than one under way. */
export class Health {
  private answer: Promise<void> | undefined
  private freshUntil = 0
  private healthy = true

  constructor(
    private readonly store: Store,
    private readonly logger: Logger,
  ) {}

  check(): Promise<void> {
    if (!this.answer || performance.now() >= this.freshUntil) this.answer = this.probe()
    return this.answer
  }

  private async probe(): Promise<void> {
    const { store, logger } = this
    this.freshUntil = Infinity
    const written = store.driver.checkHealth().finally(() => {
      this.freshUntil = performance.now() + FRESH_MS
    })
    let timer: NodeJS.Timeout | undefined
    const overdue = new Promise<never>((_, reject) => {
      const message = `A write has not committed in ${PATIENCE_MS / 1000} seconds. Check the disk, other programs' locks, and any synchronous standby.`
      timer = setTimeout(() => reject(new StockpotError('unavailable', message)), PATIENCE_MS)
    })
    try {
      await Promise.race([written, overdue])
      if (!this.healthy) logger.info({}, 'The store takes writes again')
      this.healthy = true
    } catch (error) {
      if (this.healthy) logger.error({ err: error }, 'The health check fails')
      this.healthy = false
      throw error
    } finally {
      clearTimeout(timer)
    }
  }
}
