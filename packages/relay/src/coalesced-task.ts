import { Queue } from '@stockpot/core'

/** A task that runs once at a time. All who ask for it meanwhile share the next run. */
export class CoalescedTask {
  private readonly queue = new Queue()
  private readonly stopping = new AbortController()
  private next: Promise<void> | undefined

  constructor(
    private readonly task: (signal: AbortSignal) => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  run(): Promise<void> {
    const { signal } = this.stopping
    this.next ??= this.queue.run(async () => {
      this.next = undefined
      if (!signal.aborted) await this.task(signal).catch(this.onError)
    })
    return this.next
  }

  /** Resolves once the run that is under way has ended. No other starts. */
  stop(): Promise<void> {
    this.stopping.abort()
    return this.run()
  }
}
