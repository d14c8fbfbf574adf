import type { Peer } from './peer.ts'

/** About what a waiting job takes, beside its message. */
const JOB_OVERHEAD_BYTES = 256

/** Returns a promise only if it is not done yet. */
type Job = () => Promise<void> | undefined

/** Runs one socket's jobs in order: at once if none is under way, and with the socket paused while any waits. */
export class MessageQueue {
  /** Set while a job is under way. */
  working: Promise<void> | undefined
  private readonly backlog: { job: Job; bytes: number }[] = []

  constructor(
    private readonly peer: Peer,
    private readonly onError: (error: unknown) => void,
  ) {}

  run(job: Job, messageBytes = 0): void {
    if (this.working) {
      const bytes = messageBytes + JOB_OVERHEAD_BYTES
      this.backlog.push({ job, bytes })
      this.peer.account.add(bytes)
      this.peer.websocket.pause()
      return
    }
    const unfinished = this.attempt(job)
    if (unfinished) this.working = this.runBacklogAfter(unfinished)
  }

  private async runBacklogAfter(first: Promise<void>): Promise<void> {
    await first
    while (this.backlog.length > 0) {
      for (const { job, bytes } of this.backlog.splice(0)) {
        await this.attempt(job)
        this.peer.account.add(-bytes)
      }
    }
    this.working = undefined
    this.peer.websocket.resume()
  }

  private attempt(job: Job): Promise<void> | undefined {
    try {
      return job()?.catch(this.onError)
    } catch (error) {
      this.onError(error)
      return undefined
    }
  }
}
