import { StockpotError } from '@stockpot/core'
import type { Job } from './messages.ts'
import type { Idling, Worker } from './worker.ts'

/** How many jobs a pool runs at once, how long a worker may idle after one, and how large. */
export interface PoolSettings extends Idling {
  size: number
}

/**
 * Runs a few jobs at once, in the order given. Pools may share their `free` workers, if there are enough for them all.
 * The one that worked last goes first, so that the others can end.
 */
export class Pool {
  private readonly waiting: (() => void)[] = []
  private running = 0
  private closed = false

  constructor(
    private readonly settings: PoolSettings,
    private readonly free: Worker[],
  ) {}

  /** A job whose `signal` aborts while it waits is not started. */
  async run(job: Job, hasDeadline: boolean, signal: AbortSignal | undefined): Promise<unknown> {
    if (this.running < this.settings.size) this.running++
    else await new Promise<void>((resolve) => this.waiting.push(resolve))
    const worker = this.free.pop() as Worker
    try {
      signal?.throwIfAborted()
      if (this.closed) throw new StockpotError('unavailable', 'The server is stopping. Try again once it is running.')
      return await worker.run(job, hasDeadline, this.settings)
    } finally {
      this.free.push(worker)
      const next = this.waiting.shift()
      if (next) next()
      else this.running--
    }
  }

  /** Starts the workers that the next jobs will get. */
  prepare(jobs = 1): void {
    if (!this.closed) for (const worker of this.free.slice(-jobs)) worker.prepare(this.settings)
  }

  /** Refuses the jobs that have not begun. */
  close(): void {
    this.closed = true
  }
}
