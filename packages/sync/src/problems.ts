import { isRefusal, messageOf, type StockpotError } from '@stockpot/core'
import type { Disk, DiskFile } from './disk.ts'
import { concernsOneFile } from './failures.ts'
import type { Reporter } from './reporter.ts'
import type { Problem } from './scan.ts'

/** Reports what goes wrong with single files, so that sync can go on with the others. */
export class Problems {
  private readonly reported = new Map<string, string>()
  /** Files that the library would not take, with their stamps. They are sent again once they change. */
  private readonly refusals = new Map<string, string>()

  constructor(
    private readonly reporter: Reporter,
    private readonly disk: Disk,
  ) {}

  /** Does something to one file. If that fails it is reported. */
  async attempt<T>(name: string, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work()
    } catch (error) {
      if (!concernsOneFile(error)) throw error
      if (isRefusal(error)) this.refused(name, error)
      else if (error.code === 'ENOENT') this.disk.hint()
      else this.report({ name, message: `It cannot be written (${messageOf(error)}).`, failed: true })
      return undefined
    }
  }

  refused(name: string, { code, message }: Pick<StockpotError, 'code' | 'message'>): void {
    // A conflict is a race with someone else, and the next round sees the winner.
    const racing = code === 'conflict' || code === 'not_found'
    const file = this.disk.files.get(name)
    if (file && !racing) this.refusals.set(name, file.stamp)
    this.report({ name, message, failed: file !== undefined && !racing })
  }

  wasRefused({ name, stamp }: DiskFile): boolean {
    return this.refusals.get(name) === stamp
  }

  /** For a lasting problem, which is reported once. */
  report(problem: Problem & { failed?: boolean }): void {
    if (this.reported.get(problem.name) === problem.message) return
    this.reported.set(problem.name, problem.message)
    this.reporter.problem(problem)
  }

  clear(name: string): void {
    this.reported.delete(name)
  }

  /** For an event, which is reported each time. */
  warn(problem: Problem): void {
    this.reporter.problem(problem)
  }

  notice(message: string): void {
    this.reporter.notice(message)
  }
}
