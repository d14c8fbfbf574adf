import type { Events } from '@stockpot/documents'
import type { Bus } from '@stockpot/store'

const CHANNEL = 'events'
/** A hint between nodes may be lost. */
const POLL_MS = 2000
const RETRY_MS = 5000

/** Tells those who wait that events may have been stored, by any node. They look for themselves. */
export class EventSignal {
  /** Goes up with each signal. Read it before looking, and pass it to `after`, to miss none. */
  count = 0
  private readonly waiters = new Set<() => void>()
  private subscription: Promise<unknown> | undefined

  constructor(
    private readonly bus: Bus | undefined,
    events: Events,
  ) {
    events.on('notified', () => this.announce()).on('gap', () => this.announce())
  }

  announce(): void {
    this.bus?.publish(CHANNEL, '')
    this.wake()
  }

  /** Resolves at the first signal after `count`, after `ms` at the latest, or on an abort. It may resolve for nothing. */
  async after(count: number, ms: number, signal: AbortSignal): Promise<void> {
    this.subscription ??= this.bus?.subscribe(CHANNEL, () => this.wake()).catch(() => {})
    if (count !== this.count || signal.aborted) return
    await new Promise<void>((resolve) => {
      const end = (): void => {
        clearTimeout(timer)
        this.waiters.delete(end)
        signal.removeEventListener('abort', end)
        resolve()
      }
      // What waits here for ever must not keep a host program alive.
      const timer = setTimeout(end, this.bus ? Math.min(ms, POLL_MS) : ms).unref()
      this.waiters.add(end)
      signal.addEventListener('abort', end)
    })
  }

  /** Runs `step` at every signal, and when the milliseconds that it gives have passed, until it gives none. Never rejects. */
  async repeat(
    stop: AbortSignal,
    onError: (error: unknown) => void,
    step: () => Promise<number | undefined>,
  ): Promise<void> {
    while (!stop.aborted) {
      const { count } = this
      const ms = await step().catch((error) => {
        if (!stop.aborted) onError(error)
        return RETRY_MS
      })
      if (ms === undefined) return
      if (ms > 0) await this.after(count, ms, stop)
    }
  }

  private wake(): void {
    this.count++
    for (const end of this.waiters) end()
  }
}
