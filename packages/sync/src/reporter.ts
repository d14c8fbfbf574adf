import type { Problem } from './scan.ts'

/** `sent`, `suggested`, `moved` and `trashed` changed the library; the others changed the folder. */
export type SyncAction = 'sent' | 'suggested' | 'moved' | 'trashed' | 'fetched' | 'renamed' | 'removed'

/** Whoever shows what sync is doing: a terminal, or a server's log. */
export interface Reporter {
  did(action: SyncAction, name: string): void
  /** `failed` marks a file that should have been synced, as against one that is left out by rule. */
  problem(problem: Problem & { failed?: boolean }): void
  notice(message: string): void
  progress?(done: number, total: number): void
  /** Nothing is left to do for now. */
  settled?(files: number): void
  /** Round after round has found files that are still being written. */
  unsettled?(): void
  offline?(message: string, retryMs: number): void
}
