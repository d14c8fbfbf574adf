// Tells what git wrote into a work tree from what an editor saved there. It reads the repository and runs nothing,
// since git may be on another machine, or outside this container.
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'

/** A lock that is older belongs to a commit message being written, or to a git that died. */
const LOCK_MS = 5000
/** Git writes the index at most this long after the files. */
const INDEX_FOLLOWS_MS = 1000

/** A command leaves its other traces at most this long after them. */
const TRACES_FOLLOW_MS = 60_000

interface Repository {
  /** The top of the work tree. */
  top: string
  /** Holds this work tree's index. */
  own: string
  /** Holds what all work trees share: objects and refs. */
  common: string
}

export class Git {
  private readonly repositories = new Map<string, Repository | undefined>()
  private readonly indexes = new Map<Repository, Buffer[]>()

  constructor(
    private readonly root: string,
    /** Whether git held its lock when a file was last written, if a watcher saw that. */
    private readonly wasLocked: (name: string, gitFolder: string) => boolean | undefined = () => undefined,
  ) {}

  /** What it has read is good for one round of sync. */
  clearCache(): void {
    this.repositories.clear()
    this.indexes.clear()
  }

  /** Whether git is in the middle of changing the work tree that holds a file. */
  isBusy(name: string): boolean {
    const repository = this.repositoryOf(dirname(join(this.root, name)))
    const lock = repository && stat(join(repository.own, 'index.lock'))
    return lock !== undefined && Math.abs(Date.now() - lock.mtimeMs) < LOCK_MS
  }

  /** The repository whose work tree holds a folder. */
  repositoryAbove(folder: string): Repository | undefined {
    return this.repositoryOf(join(this.root, folder))
  }

  /** The time of day at which the index of a file's work tree was written, or zero. */
  indexTime(name: string): number {
    const repository = this.repositoryOf(dirname(join(this.root, name)))
    return (repository && stat(join(repository.own, 'index'))?.mtimeMs) ?? 0
  }

  ranSince(name: string, time: number): boolean {
    return this.indexTime(name) >= time
  }

  /**
   * Git wrote a file if it had these bytes before the file did, and was changing the work tree at that moment. That the
   * index has changed since is not enough: `git add` and `git status` change it after an editor's save.
   */
  writerOf(name: string, bytes: Uint8Array): 'git' | 'editor' | 'either' {
    const file = join(this.root, name)
    const repository = this.repositoryOf(dirname(file))
    const written = stat(file)?.mtimeMs
    const index = repository && stat(join(repository.own, 'index'))
    if (!repository || written === undefined || !index || index.mtimeMs < written) return 'editor'
    if (!this.hadBytes(repository, bytes, written, index.mtimeMs)) return 'editor'
    const locked = this.wasLocked(name, repository.own)
    if (locked || hasTraces(repository, written)) return 'git'
    if (locked === false) return 'editor'
    // The index is the lock file renamed, so it was born when git took the lock.
    return index.birthtimeMs > 0 && index.birthtimeMs <= written ? 'git' : 'either'
  }

  private hadBytes(repository: Repository, bytes: Uint8Array, written: number, indexed: number): boolean {
    const ids = blobIds(bytes)
    const [loose] = ids.flatMap((id) => stat(join(repository.common, 'objects', id.slice(0, 2), id.slice(2))) ?? [])
    // Git touches an object that it is given again, so only its birth tells.
    if (loose) return (loose.birthtimeMs || loose.mtimeMs) <= written
    if (this.indexesOf(repository).some((known) => ids.some((id) => known.includes(id, 0, 'hex')))) return true
    // Behind a filter such as git-crypt, the objects hold other bytes than the files.
    return indexed - written < INDEX_FOLLOWS_MS && read(join(repository.top, '.gitattributes')).includes('filter=')
  }

  /** The index and the packs' indexes, which hold the ids of objects as raw bytes. */
  private indexesOf(repository: Repository): Buffer[] {
    const known = this.indexes.get(repository)
    if (known) return known
    const packs = join(repository.common, 'objects', 'pack')
    const names = stat(packs) ? readdirSync(packs).filter((name) => name.endsWith('.idx')) : []
    const indexes = [join(repository.own, 'index'), ...names.map((name) => join(packs, name))].map(read)
    this.indexes.set(repository, indexes)
    return indexes
  }

  private repositoryOf(folder: string): Repository | undefined {
    if (!this.repositories.has(folder)) {
      const above = dirname(folder)
      this.repositories.set(folder, repositoryAt(folder) ?? (above === folder ? undefined : this.repositoryOf(above)))
    }
    return this.repositories.get(folder)
  }
}

/** Whether a checkout, stash, reset, merge or rebase ended just after a time. A commit leaves none of these traces. */
function hasTraces({ own, common }: Repository, time: number): boolean {
  const timeOf = (file: string): number => stat(file)?.mtimeMs ?? 0
  // The stash is the one ref that lies directly in `refs`.
  const times = [join(own, 'AUTO_MERGE'), join(own, 'MERGE_HEAD'), join(common, 'refs')].map(timeOf)
  const reflog = join(own, 'logs', 'HEAD')
  for (const [, seconds] of `${read(reflog)}`.matchAll(/> (\d+) [+-]\d{4}\t(?!commit)/g))
    times.push(Math.min(Number(seconds) * 1000 + 999, timeOf(reflog)))
  return times.some((trace) => trace >= time && trace < time + TRACES_FOLLOW_MS)
}

/** In a linked work tree or a submodule, `.git` is a file that names the folder. */
function repositoryAt(top: string): Repository | undefined {
  const entry = join(top, '.git')
  const stats = stat(entry)
  if (!stats) return undefined
  const own = stats.isDirectory() ? entry : resolve(top, `${read(entry)}`.replace(/^gitdir:/, '').trim())
  return { top, own, common: resolve(own, `${read(join(own, 'commondir'))}`.trim()) }
}

/** The ids that git may know these bytes by: with either hash, and with CRLF stored as LF. */
function blobIds(bytes: Uint8Array): string[] {
  const withLf = Buffer.from(Buffer.from(bytes).toString('latin1').replaceAll('\r\n', '\n'), 'latin1')
  return (withLf.length === bytes.length ? [bytes] : [bytes, withLf]).flatMap((blob) =>
    ['sha1', 'sha256'].map((hash) => createHash(hash).update(`blob ${blob.length}\0`).update(blob).digest('hex')),
  )
}

function stat(file: string): Stats | undefined {
  try {
    return statSync(file)
  } catch {
    return undefined
  }
}

function read(file: string): Buffer {
  try {
    return readFileSync(file)
  } catch {
    return Buffer.alloc(0)
  }
}
