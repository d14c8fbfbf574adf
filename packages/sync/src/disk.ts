import { hash } from 'node:crypto'
import { closeSync, constants, fstatSync, lstatSync, open, readFile, realpathSync, type Stats } from 'node:fs'
import { join, sep } from 'node:path'
import { promisify } from 'node:util'
import {
  folderOf,
  GIT_IGNORE_FILE,
  IGNORE_FILE,
  type Ignore,
  joinPath,
  makeIgnore,
  nameOf,
  normalizePath,
} from '@stockpot/core'
import { Git } from './git.ts'
import { GitIgnore, type RuleHistories } from './git-ignore.ts'
import { readIgnoreFile } from './ignore-file.ts'
import { describeFormerlyIgnored, type LeftOut } from './left-out.ts'
import { localPath } from './local-paths.ts'
import { faultOf, type Problem, placeholderFor, scanFolder } from './scan.ts'
import { Watcher } from './watcher.ts'

/** What tells a file's bytes, and the file itself, from others. */
export interface Fingerprint {
  /** SHA-256 of the bytes. */
  content: string
  size: number
  /** Changes with every write. Empty for a file so new that a second write might get the same times. */
  stamp: string
  /** Survives a rename. Empty where the file system cannot tell a file from a later one with its inode. */
  identity: string
}

export interface DiskFile extends Omit<Fingerprint, 'content'> {
  name: string
  path: string
  /** When it was last written, as a time of `performance.now()`. */
  since: number
  /** The time of day that the file system gives for that. */
  modified: number
  /** Known once it has been read. */
  content?: string
  /** Whether `stamp` will show the next write. */
  aged: boolean
}

/** FAT keeps times in steps of two seconds. */
const COARSEST_CLOCK_MS = 2500

const openFile = promisify(open)
const readOpenFile = promisify(readFile)

export function hashOf(content: Uint8Array | string): string {
  return hash('sha256', content)
}

export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino}:${size}:${mtimeMs}:${ctimeMs}`
}

export function identityOf({ ino, birthtimeMs }: Stats): string {
  return birthtimeMs > 0 ? `${ino}:${birthtimeMs}` : ''
}

export function fingerprintOf({ size, stamp, aged, identity, content = '' }: DiskFile): Fingerprint {
  return { content, size, identity, stamp: aged ? stamp : '' }
}

/** The files of a folder as they were last seen, kept up to date from a watcher's hints. */
export class Disk {
  files = new Map<string, DiskFile>()
  /** What the last walk had to skip. */
  problems: Problem[] = []
  leftOut: LeftOut[] = []
  /** The NFC paths of files that iCloud has taken off this device. */
  evicted = new Set<string>()
  ignore: Ignore = makeIgnore([])
  /** When the last walk ended, and how long it took. */
  walked = { at: 0, took: 0 }
  readonly watcher: Watcher | undefined
  /** The folders' own spellings, by their NFC paths. */
  private folders = new Map<string, string>()
  private gitIgnore: GitIgnore | undefined
  private hints: Set<string> | 'everything' = 'everything'

  constructor(
    readonly root: string,
    /** `excluded` is a folder to leave out. With `changed`, the folder is watched, unless `poll`. */
    private readonly options: {
      excluded?: string
      changed?: () => void
      poll?: boolean
      ruleHistories?: RuleHistories
    } = {},
  ) {
    const isFolder = (name: string): boolean => this.folders.has(name.normalize('NFC'))
    if (options.changed && !options.poll) this.watcher = new Watcher(root, (name) => this.hint(name), isFolder)
  }

  hint(name?: string): void {
    if (name === undefined || name === IGNORE_FILE || this.changesWalk(name)) this.hints = 'everything'
    else if (this.ignore(name) && this.ignore(name, true)) return
    else if (this.hints !== 'everything') this.hints.add(name)
    this.options.changed?.()
  }

  private changesWalk(name: string): boolean {
    if (nameOf(name) !== GIT_IGNORE_FILE && !placeholderFor(name)) return false
    return folderOf(name) === '' || !this.ignore(folderOf(name), true)
  }

  /** Resolves to whether it walked the whole folder. */
  async refresh(everything = false): Promise<boolean> {
    const { hints } = this
    this.hints = new Set()
    const mustWalk = everything || hints === 'everything' || this.gitIgnore?.isStale()
    if (!mustWalk && [...hints].every((name) => this.look(name))) return false
    await this.walk().catch((error) => {
      this.hints = 'everything'
      throw error
    })
    return true
  }

  /** Looks at one name again. False if it is, or was, more than a plain file, so that only a walk can tell. */
  look(name: string): boolean {
    const folder = folderOf(name)
    const known = this.files.get(name)
    this.files.delete(name)
    if (this.folders.has(name.normalize('NFC')) || this.problems.some((problem) => problem.name === name)) return false
    try {
      const stats = lstatSync(join(this.root, name), { throwIfNoEntry: false })
      if (!stats || this.ignore(name, stats.isDirectory())) return true
      if (!stats.isFile() || faultOf(name, stats)) return false
      this.files.set(name, describe(name, normalizePath(name), stats, known, performance.now()))
      return (folder === '' || this.folders.has(folder.normalize('NFC'))) && this.isSpelled(name)
    } catch {
      return false
    }
  }

  /** Where case and Unicode form are ignored, the old name of a renamed file still finds it. */
  private isSpelled(name: string): boolean {
    if (process.platform === 'linux') return true
    return realpathSync.native(join(this.root, name)).split(sep).join('/').endsWith(`/${name}`)
  }

  /** A file's bytes, or undefined if it has been written since it was seen. */
  async read(file: DiskFile, checked?: Set<string>): Promise<Uint8Array | undefined> {
    let descriptor: number | undefined
    try {
      const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = constants
      descriptor = await openFile(localPath(this.root, file.name, checked), O_RDONLY | O_NOFOLLOW | O_NONBLOCK)
      const bytes = await readOpenFile(descriptor)
      if (stampOf(fstatSync(descriptor)) === file.stamp) {
        file.content = hashOf(bytes)
        return bytes
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error
    } finally {
      if (descriptor !== undefined) closeSync(descriptor)
    }
    this.hint(file.name)
    return undefined
  }

  /** The local name for a library path. It reuses folders that are spelled in another Unicode form. */
  nameFor(path: string): string {
    if (path === '') return ''
    return this.folders.get(path) ?? joinPath(this.nameFor(folderOf(path)), nameOf(path))
  }

  /** The library paths of the folders that hold no synced file. */
  emptyFolders(): Set<string> {
    const empty = new Set(this.folders.keys())
    for (const { path } of this.files.values()) {
      for (let folder = folderOf(path); empty.delete(folder); ) folder = folderOf(folder)
    }
    return empty
  }

  /** What a person should know of the last walk, beyond its `problems`. */
  warnings(): Problem[] {
    const failure = this.watcher?.failure
    const message = `The system will not watch all of this folder (${failure}), so saves take a few seconds to be seen.`
    const heldBack = this.leftOut
      .filter(({ reason }) => reason === 'formerly-git')
      .map((entry) => ({ name: entry.name, message: describeFormerlyIgnored(entry) }))
    return failure ? [{ name: '.', message }, ...heldBack] : heldBack
  }

  close(): void {
    this.watcher?.close()
  }

  private async walk(): Promise<void> {
    const start = performance.now()
    const { watcher } = this
    const { excluded, ruleHistories } = this.options
    const listed = await readIgnoreFile(this.root)
    watcher?.watchGit(new Git(this.root).repositoryAbove('')?.own)
    this.gitIgnore = new GitIgnore(this.root, ruleHistories)
    const rules = makeIgnore(listed, this.gitIgnore.reasonFor)
    this.ignore = (path, isFolder) =>
      excluded && `${path}/`.startsWith(`${excluded}/`) ? 'built-in' : rules(path, isFolder)
    if (watcher) watcher.failure = undefined
    const scan = await scanFolder(this.root, this.ignore, (name) => watcher?.watch(name))
    const known = this.files
    const now = performance.now()
    // The time of day may jump, so it only tells the age of what was written before sync started.
    const writtenAt = ({ ctimeMs }: Stats): number =>
      this.walked.at > 0 ? now : now - Math.max(0, Date.now() - ctimeMs)
    this.files = new Map(
      scan.files.map(({ name, path, stats }) => [name, describe(name, path, stats, known.get(name), writtenAt(stats))]),
    )
    this.folders = new Map(scan.folders.map((name) => [name.normalize('NFC'), name]))
    this.problems = scan.problems
    this.leftOut = scan.leftOut
    this.evicted = new Set(scan.evicted.map((name) => name.normalize('NFC')))
    const folders = new Set(['', ...scan.folders])
    watcher?.forget((folder) => !folders.has(folder))
    this.walked = { at: performance.now(), took: performance.now() - start }
  }
}

function describe(name: string, path: string, stats: Stats, known: DiskFile | undefined, writtenAt: number): DiskFile {
  const stamp = stampOf(stats)
  if (known?.stamp === stamp && known.aged) return known
  const since = known?.stamp === stamp ? known.since : writtenAt
  const identity = identityOf(stats)
  return {
    name,
    path,
    size: stats.size,
    stamp,
    identity,
    since,
    modified: stats.mtimeMs,
    aged: performance.now() - since > COARSEST_CLOCK_MS,
  }
}
