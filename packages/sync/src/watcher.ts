import { type FSWatcher, watch } from 'node:fs'
import { basename, join, sep } from 'node:path'
import { joinPath } from '@stockpot/core'
import { GitLockWatcher } from './git-lock-watcher.ts'

/** macOS and Windows watch a whole tree with one handle. On Linux, Node would fake that with one for every file. */
const WHOLE_TREE = ['darwin', 'win32'].includes(process.platform)

/** The system's own notices of change, which cost nothing while nothing happens. They are hints: some get lost. */
export class Watcher {
  /** Why some folder is not watched, if one is not. */
  failure: string | undefined
  gitLock: GitLockWatcher | undefined
  private readonly watchers = new Map<string, FSWatcher>()

  constructor(
    private readonly root: string,
    /** Takes the name of what changed, or undefined if it could be anything. */
    private readonly changed: (name: string | undefined) => void,
    private readonly isFolder: (name: string) => boolean,
  ) {}

  watch(folder: string): void {
    if (this.watchers.has(folder) || (WHOLE_TREE && folder !== '')) return
    const path = join(this.root, folder)
    try {
      const watcher = watch(path, { recursive: WHOLE_TREE }, (event, name) => {
        // Windows reports the folder of every file that is saved, as well as the file.
        if (WHOLE_TREE && event === 'change' && name !== null && this.isFolder(name.split(sep).join('/'))) return
        // A folder that is itself moved or removed is reported under its own name, and its watcher is then spent.
        const itself = !WHOLE_TREE && name === basename(path)
        if (itself) this.forget((other) => folder === '' || other === folder || other.startsWith(`${folder}/`))
        const changed = itself || name === null ? undefined : joinPath(folder, name.split(sep).join('/'))
        if (changed) this.gitLock?.noteWrite(changed)
        this.changed(changed)
      })
      this.watchers.set(
        folder,
        watcher.on('error', () => this.forget((other) => other === folder)),
      )
    } catch (error) {
      const { code = 'unknown' } = error as NodeJS.ErrnoException
      if (!['ENOENT', 'ENOTDIR', 'EACCES'].includes(code)) this.failure = code
    }
  }

  watchGit(gitFolder: string | undefined): void {
    if (WHOLE_TREE || gitFolder === this.gitLock?.gitFolder) return
    this.gitLock?.close()
    this.gitLock = undefined
    try {
      if (gitFolder) this.gitLock = new GitLockWatcher(gitFolder)
    } catch {
      // Git's writing is then known by the times of its files, as it is while sync is off.
    }
  }

  close(): void {
    this.watchGit(undefined)
    this.forget(() => true)
  }

  forget(which: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.watchers) {
      if (!which(folder)) continue
      watcher.close()
      this.watchers.delete(folder)
    }
  }
}
