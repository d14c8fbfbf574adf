/** A timer that fires at the earliest time of `performance.now()` that it was given. */
export class WakeupTimer {
  private dueAt = Infinity
  private timer: NodeJS.Timeout | undefined
  private wake: (() => void) | undefined

  schedule(at: number): void {
    if (at >= this.dueAt) return
    this.dueAt = at
    this.arm()
  }

  /** Resolves when it is due, and is then unset. */
  wait(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve
      this.arm()
    })
  }

  private arm(): void {
    const { wake } = this
    if (!wake || this.dueAt === Infinity) return
    clearTimeout(this.timer)
    this.timer = setTimeout(
      () => {
        this.dueAt = Infinity
        this.wake = undefined
        wake()
      },
      Math.max(0, this.dueAt - performance.now()),
    )
  }
}
