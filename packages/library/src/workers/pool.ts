import { StockpotError } from '@stockpot/core'
import type { Job } from './messages.ts'
import type { Worker } from './worker.ts'

/** A few workers that take jobs in the order given. The one that worked last goes first, so that the others can end. */
export class Pool {
  private readonly free: Worker[]
  private readonly waiting: ((worker: Worker) => void)[] = []
  private closed = false

  constructor(private readonly workers: readonly Worker[]) {
    this.free = [...workers]
  }

  /** A job whose `signal` aborts while it waits is not started. */
  async run(job: Job, hasDeadline: boolean, signal: AbortSignal | undefined): Promise<unknown> {
    const worker = this.free.pop() ?? (await new Promise<Worker>((resolve) => this.waiting.push(resolve)))
    try {
      signal?.throwIfAborted()
      if (this.closed) throw new StockpotError('unavailable', 'The server is stopping. Try again once it is running.')
      return await worker.run(job, hasDeadline)
    } finally {
      const next = this.waiting.shift()
      if (next) next(worker)
      else this.free.push(worker)
    }
  }

  async close(): Promise<void> {
    this.closed = true
    await Promise.all(this.workers.map((worker) => worker.close()))
  }
}
