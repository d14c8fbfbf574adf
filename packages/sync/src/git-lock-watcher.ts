import { existsSync, type FSWatcher, watch } from 'node:fs'
import { join } from 'node:path'

/** Notes which files are written while git holds its lock. Linux reports the events of all watchers in order. */
export class GitLockWatcher {
  private readonly watcher: FSWatcher
  private readonly written = new Map<string, boolean>()
  private locked: boolean

  constructor(readonly gitFolder: string) {
    this.locked = existsSync(join(gitFolder, 'index.lock'))
    this.watcher = watch(gitFolder, (event, name) => {
      // Making, removing and renaming a file are all reported as a rename.
      if (event === 'rename' && name === 'index.lock') this.locked = !this.locked
      else if (event === 'rename' && name === 'index') this.locked = false
    }).on('error', () => this.close())
  }

  noteWrite(name: string): void {
    this.written.set(name, this.locked)
  }

  wasLocked(name: string, gitFolder: string): boolean | undefined {
    return gitFolder === this.gitFolder ? this.written.get(name) : undefined
  }

  close(): void {
    this.watcher.close()
  }
}
