import type { Problems } from './problems.ts'
import type { Reporter, SyncAction } from './reporter.ts'

/** Reports what a round has done, and knows whether that calls for another. */
export class Progress {
  private steps = { done: 0, total: 0 }
  private requested = false

  constructor(
    private readonly reporter: Reporter,
    private readonly problems: Problems,
  ) {}

  /** Whether this round has done something that the next may build on. */
  get needsRound(): boolean {
    return this.requested
  }

  startRound(): void {
    this.requested = false
  }

  requestRound(): void {
    this.requested = true
  }

  expect(total: number): void {
    this.steps = { done: 0, total }
  }

  advance(steps = 1): void {
    if (steps === 0) return
    this.steps.done += steps
    this.reporter.progress?.(this.steps.done, this.steps.total)
  }

  did(action: SyncAction, name: string): void {
    if (action !== 'fetched') this.requestRound()
    this.problems.clear(name)
    this.reporter.did(action, name)
  }
}
