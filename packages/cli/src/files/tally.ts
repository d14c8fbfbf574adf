import { isRefusal, messageOf } from '@stockpot/core'
import { type ProgressBar, progressBar } from '../terminal/progress.ts'
import { oneLine } from '../terminal/text.ts'

/** Counts files as they pass, shows progress, and names each one that fails. */
export class Tally {
  failures = 0
  private done = 0
  private readonly bar: ProgressBar

  constructor(
    label: string,
    private readonly total: number,
  ) {
    this.bar = progressBar(label)
  }

  advance(files = 1): void {
    this.done += files
    this.bar.show(this.done, this.total)
  }

  say(line: string): void {
    this.bar.end()
    console.log(oneLine(line))
  }

  warn(line: string): void {
    this.bar.end()
    console.error(oneLine(line))
  }

  fail(name: string, message: string): void {
    this.failures++
    this.warn(`Skipped ${name}: ${message}`)
  }

  /** Does one file's work. A fault of that file is reported, and one that would hit every file is thrown. */
  async attempt(name: string, work: () => Promise<void>): Promise<void> {
    try {
      await work()
    } catch (error) {
      if (!isFaultOfOneFile(error)) throw error
      this.fail(name, messageOf(error))
    }
    this.advance()
  }

  end(): void {
    this.bar.end()
  }
}

function isFaultOfOneFile(error: unknown): boolean {
  if (isRefusal(error)) return ['invalid', 'forbidden', 'not_found', 'conflict', 'too_large'].includes(error.code)
  return error instanceof Error && 'syscall' in error && (error as NodeJS.ErrnoException).code !== 'ENOSPC'
}
