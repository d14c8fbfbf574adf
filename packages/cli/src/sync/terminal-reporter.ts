import { count } from '@stockpot/core'
import type { Reporter, SyncAction } from '@stockpot/sync'
import { progressBar } from '../terminal/progress.ts'
import { oneLine } from '../terminal/text.ts'

const actions: Record<SyncAction, string> = {
  sent: 'sent',
  suggested: 'sent with suggestions',
  moved: 'moved in the library',
  trashed: "put in the library's trash",
  fetched: 'fetched',
  renamed: 'renamed here',
  removed: 'put in .trash',
}

/** On a terminal, one status line that is redrawn. Elsewhere, a line for each thing that happens. */
export class TerminalReporter implements Reporter {
  failed = false
  private readonly bar = progressBar('Syncing')
  private readonly done = new Map<SyncAction, { files: number; last: string }>()
  private shown: 'nothing' | 'synced' | 'offline' = 'nothing'
  private statusLine = false

  constructor(private readonly server: string) {}

  did(action: SyncAction, name: string): void {
    this.done.set(action, { files: (this.done.get(action)?.files ?? 0) + 1, last: name })
  }

  problem({ name, message, failed = false }: Parameters<Reporter['problem']>[0]): void {
    this.failed ||= failed
    this.notice(`${name}: ${message}`)
  }

  notice(message: string): void {
    this.clear()
    console.error(oneLine(message))
  }

  progress(done: number, total: number): void {
    if (total > 1) this.bar.show(done, total)
  }

  unsettled(): void {
    this.notice('Some files are still being written. They are synced once they have come to rest.')
  }

  settled(files: number): void {
    if (this.shown === 'synced' && this.done.size === 0 && (this.statusLine || !process.stdout.isTTY)) return
    const news = [...this.done].map(
      ([action, { files, last }]) => `${files === 1 ? last : count(files, 'file')} ${actions[action]}`,
    )
    const state = this.failed && this.shown === 'nothing' ? 'Partly in sync' : 'In sync'
    this.status([`${state} with ${this.server}: ${count(files, 'file')}`, ...news].join(', '))
    this.done.clear()
    this.shown = 'synced'
  }

  offline(message: string, retryMs: number): void {
    if (this.shown !== 'offline') this.notice(`${message} Sync keeps trying, and your changes wait in the folder.`)
    if (process.stdout.isTTY) this.status(`Offline, trying again in ${Math.ceil(retryMs / 1000)} s`)
    this.shown = 'offline'
  }

  /** Makes room for other output. The status line stays, as the last thing that was true. */
  clear(): void {
    this.bar.end()
    if (this.statusLine) process.stdout.write('\n')
    this.statusLine = false
  }

  private status(text: string): void {
    this.bar.end()
    const { isTTY, columns } = process.stdout
    const line = oneLine(`${new Date().toTimeString().slice(0, 8)} ${text}`)
    process.stdout.write(isTTY ? `\r\x1b[K${line.slice(0, (columns || 80) - 1)}` : `${line}\n`)
    this.statusLine = isTTY === true
  }
}
