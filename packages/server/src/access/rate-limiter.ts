import { type Limits, limitVariable, StockpotError } from '@stockpot/core'

const MINUTE_MS = 60_000

/** Counts by key, and starts afresh each minute, so it never holds more than a minute's keys. */
export class RateLimiter {
  private readonly counts = new Map<string, number>()
  private endsAt = 0

  constructor(
    private readonly limits: Limits,
    private readonly limit: keyof Limits,
    private readonly what: string,
  ) {}

  /** Refuses if the limit has been reached. */
  check(key: string): void {
    const now = performance.now()
    if (now >= this.endsAt) {
      this.counts.clear()
      this.endsAt = now + MINUTE_MS
    }
    const { limit, limits, what } = this
    if ((this.counts.get(key) ?? 0) < limits[limit]) return
    const seconds = Math.ceil((this.endsAt - now) / 1000)
    throw new StockpotError(
      'rate_limited',
      `${what}: over the limit of ${limits[limit]} a minute (${limitVariable(limit)}). Try again in ${seconds} s.`,
      { limit, retry_after: seconds },
    )
  }

  /** Counts one, and refuses it if it is past the limit. */
  count(key: string): void {
    this.check(key)
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1)
  }
}
