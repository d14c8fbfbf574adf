const PAUSE_MS = 1000
const LONGEST_MS = 10_000
/** Filing runs on the main thread, so it must stay short. */
const MOST_BYTES = 512 * 1024

/** Says when to file the intake unasked: once typing pauses, or has gone on for long, or has brought much. */
export class FilingTimer {
  private plan: { timer: NodeJS.Timeout; due: number; bytes: number } | undefined

  constructor(private readonly file: () => void) {}

  set(newBytes: number): void {
    this.plan ??= { timer: setTimeout(this.ring, PAUSE_MS).unref(), due: performance.now() + LONGEST_MS, bytes: 0 }
    this.plan.bytes += newBytes
    if (this.plan.bytes >= MOST_BYTES || performance.now() >= this.plan.due) this.ring()
    else this.plan.timer.refresh()
  }

  clear(): void {
    clearTimeout(this.plan?.timer)
    this.plan = undefined
  }

  private readonly ring = (): void => {
    this.clear()
    this.file()
  }
}
