import { existsSync, lstatSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { FileEntry, FileFormat, Modification, StoreIdentity } from '@stockpot/core'
import { isRefusal, KEPT_MS, messageOf, type Origin, type Recent, StockpotError } from '@stockpot/core'
import { Connection, insertAll, lockFolder } from '@stockpot/store'
import type { Fingerprint } from './disk.ts'
import { removeIfEmpty } from './folder-writer.ts'
import type { RuleHistories, RuleHistory } from './git-ignore.ts'

const STATE_FOLDER = '.stockpot'

/** `revision` is zero while the local file is known to lack something. */
type LibrarySide = Pick<FileEntry, 'id' | 'kind' | 'revision' | 'hash' | 'updated_at'>

export function librarySideOf({ id, kind, revision, hash, updated_at }: FileEntry): LibrarySide {
  return { id, kind, revision, hash, updated_at }
}

/** A local file that stands for a file of the library, as the two were when they were last in sync. */
export interface TrackedFile extends Fingerprint, LibrarySide {
  /** Where it is in the folder. Empty once another file has been moved over it. */
  name: string
  format: FileFormat
  /** It has been renamed here, and the library has yet to follow. */
  moved?: true
}

/** A save that may or may not have arrived. It is written down first, and sent until it is answered. */
export interface PendingSave {
  edit: Modification
  origin: Pick<Origin, 'index'> | undefined
  file: Fingerprint
}

export interface Binding {
  store: StoreIdentity
  cursor?: string
  /** What the files hold. Undefined until the first sync has ended, and in a folder whose Markdown has every mark. */
  view?: 'authored' | 'marks'
  /** After a restore: the files that were tracked before it, by name, until each has been reconciled. */
  former?: [name: string, Pick<TrackedFile, 'id' | 'updated_at'>][]
}

interface Records {
  binding: Binding
  tracked: TrackedFile
  recents: Recent[]
  sending: PendingSave
  creating: [path: string, hash: string][]
  rules: [folder: string, RuleHistory][]
}

const VERSION = 1

/** What sync remembers, in an SQLite file. Its lock keeps a second sync out, and cannot outlive the process. */
export class SyncState {
  readonly tracked = new Map<number, TrackedFile>()
  binding: Binding | undefined
  /** The binding's `former`, by name. */
  former: ReadonlyMap<string, Pick<TrackedFile, 'id' | 'updated_at'>> = new Map()
  readonly staging: string
  readonly ruleHistories: RuleHistories = {
    get: (folder) => this.rules.get(folder),
    set: (folder, history) => this.set('rules', 0, [...this.rules.set(folder, history)]),
  }
  private rules = new Map<string, RuleHistory>()
  /** The hashes of new documents' texts that may or may not have arrived, by path. */
  private creating = new Map<string, string>()
  private hasNewCreations = false
  private readonly unwritten = new Map<string, { kind: keyof Records; id: number; value: unknown }>()
  private readonly lastNamed = new Map<string, number>()
  private readonly home: string
  private identity: string | undefined

  private constructor(
    readonly folder: string,
    private readonly database: Connection,
    /** Undefined in a dry run, which takes no lock and writes nothing. */
    private readonly unlock: (() => void) | undefined,
  ) {
    this.home = join(folder, STATE_FOLDER)
    this.staging = join(this.home, 'staging')
  }

  static async open(folder: string, dry = false): Promise<SyncState> {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw new StockpotError(
        'not_found',
        `${folder} is missing, or is not a folder. Mount it or make it, and sync again.`,
      )
    }
    const home = join(folder, STATE_FOLDER)
    const file = join(home, 'sync.db')
    let database: Connection | undefined
    let unlock: (() => void) | undefined
    try {
      if (lstatSync(home, { throwIfNoEntry: false })?.isDirectory() === false) throw new Error('It is not a folder.')
      if (!dry) unlock = lockFolder(home)
      database = new Connection(dry && !existsSync(file) ? ':memory:' : file)
      const state = new SyncState(folder, database, unlock)
      await state.load()
      return state
    } catch (cause) {
      database?.close()
      unlock?.()
      if (isRefusal(cause) && cause.details?.inUse) {
        throw new StockpotError(
          'conflict',
          `Another Stockpot is already syncing ${folder}, and holds its lock. Stop that one first.`,
        )
      }
      const reason = messageOf((cause as Error).cause ?? cause)
      const advice = 'Check its permissions. If it is damaged, delete it: sync then compares both sides afresh.'
      throw new StockpotError('invalid', `Cannot use ${home} (${reason}). ${advice}`, undefined, { cause })
    }
  }

  private async load(): Promise<void> {
    const { database } = this
    // Not a write-ahead log: that needs shared memory, which network drives lack.
    // Rows hold whole notes, which would leave much of a smaller page empty.
    database.exec(
      'PRAGMA busy_timeout = 2000; PRAGMA page_size = 16384; PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON',
    )
    const [{ user_version: version } = { user_version: 0 }] = await database.all<{ user_version: number }>(
      'PRAGMA user_version',
    )
    if (version > VERSION) throw new Error('A newer Stockpot wrote it.')
    if (version === 0) {
      database.exec(`BEGIN; CREATE TABLE records (kind TEXT, id INTEGER, body TEXT, PRIMARY KEY (kind, id));
        PRAGMA user_version = ${VERSION}; COMMIT`)
    }
    this.rules = new Map(await this.get('rules', 0))
    this.creating = new Map(await this.get('creating', 0))
    this.binding = await this.get('binding', 0)
    this.former = new Map(this.binding?.former)
    for (const tracked of await this.all('tracked')) {
      this.tracked.set(tracked.id, tracked)
      this.lastNamed.set(tracked.name, tracked.id)
    }
    if (!this.unlock) return
    if (!existsSync(join(this.home, '.gitignore'))) writeFileSync(join(this.home, '.gitignore'), '*\n')
    await database.run(
      `DELETE FROM records WHERE kind = 'recents' AND id NOT IN (SELECT id FROM records WHERE kind = 'tracked')
        AND body ->> '$[#-1].at' < ?`,
      [Date.now() - KEPT_MS],
    )
    rmSync(this.staging, { recursive: true, force: true })
    mkdirSync(this.staging)
    this.identity = this.identityNow()
  }

  private identityNow(): string | undefined {
    try {
      const { dev, ino } = lstatSync(join(this.home, 'sync.db'))
      return `${dev}:${ino}`
    } catch {
      return undefined
    }
  }

  /** An unmounted folder looks just like an emptied one, but for this. */
  checkMounted(): void {
    if (!this.unlock || this.identityNow() === this.identity) return
    const message = `${this.folder} is missing, unmounted or emptied: its ${STATE_FOLDER} folder is gone.`
    throw new StockpotError('not_found', `${message} Nothing was deleted from the library. Bring the folder back.`, {
      stops: true,
    })
  }

  async get<Kind extends keyof Records>(kind: Kind, id: number): Promise<Records[Kind] | undefined> {
    const unwritten = this.unwritten.get(`${kind} ${id}`)
    if (unwritten) return unwritten.value as Records[Kind] | undefined
    const [row] = await this.database.all<{ body: string }>('SELECT body FROM records WHERE kind = ? AND id = ?', [
      kind,
      id,
    ])
    return row && JSON.parse(row.body)
  }

  /** Those that have been committed. */
  async all<Kind extends keyof Records>(kind: Kind): Promise<Records[Kind][]> {
    const rows = await this.database.all<{ body: string }>('SELECT body FROM records WHERE kind = ?', [kind])
    return rows.map(({ body }) => JSON.parse(body))
  }

  /** Holds until `commit`. Undefined removes. */
  set<Kind extends keyof Records>(kind: Kind, id: number, value: Records[Kind] | undefined): void {
    this.unwritten.set(`${kind} ${id}`, { kind, id, value })
  }

  bind(binding: Binding): void {
    this.binding = binding
    this.former = new Map(binding.former)
    this.set('binding', 0, binding)
  }

  track(tracked: TrackedFile, changes: Partial<TrackedFile> = {}): void {
    Object.assign(tracked, changes)
    this.tracked.set(tracked.id, tracked)
    // A file that is missing gives up its name, or the next file with that name would be taken for a save of it.
    const other = this.tracked.get(this.lastNamed.get(tracked.name) ?? -1)
    if (tracked.name !== '' && other?.name === tracked.name && other !== tracked) this.track(other, { name: '' })
    this.lastNamed.set(tracked.name, tracked.id)
    this.set('tracked', tracked.id, tracked)
  }

  creationAt(path: string): string | undefined {
    return this.creating.get(path)
  }

  /** Undefined once the library has answered. */
  setCreation(path: string, hash: string | undefined): void {
    if (hash === this.creating.get(path)) return
    if (hash === undefined) this.creating.delete(path)
    else this.creating.set(path, hash)
    this.hasNewCreations = true
  }

  /** Its recent texts stay for a while: the document may come back, and an editor may still have it open. */
  forget(id: number): void {
    this.tracked.delete(id)
    for (const kind of ['tracked', 'sending'] as const) this.set(kind, id, undefined)
  }

  /** All that concerns the library. The history of the folder's rules stays. */
  async forgetAll(): Promise<void> {
    this.tracked.clear()
    this.creating.clear()
    const rows = await this.database.all<{ kind: keyof Records; id: number }>('SELECT kind, id FROM records')
    for (const { kind, id } of [...rows, ...this.unwritten.values()])
      if (kind !== 'rules') this.set(kind, id, undefined)
  }

  async commit(): Promise<void> {
    if (this.hasNewCreations) this.set('creating', 0, this.creating.size > 0 ? [...this.creating] : undefined)
    this.hasNewCreations = false
    if (!this.unlock || this.unwritten.size === 0) return
    const { database } = this
    database.exec('BEGIN')
    try {
      const rows: [string, number, string][] = []
      for (const { kind, id, value } of this.unwritten.values()) {
        if (value === undefined) await database.run('DELETE FROM records WHERE kind = ? AND id = ?', [kind, id])
        else rows.push([kind, id, JSON.stringify(value)])
      }
      await insertAll(database, 'REPLACE INTO records VALUES (…)', rows)
      database.exec('COMMIT')
    } finally {
      if (database.inTransaction) database.exec('ROLLBACK')
    }
    this.unwritten.clear()
  }

  /** A folder that never reached a library is left as it was found: it may be a mount point. */
  close(): void {
    const unused = this.unlock && !this.binding && this.identityNow() === this.identity
    this.database.close()
    const own = unused ? ['sync.db', 'sync.db-journal', 'staging', '.gitignore', 'lock'] : []
    this.unlock?.()
    for (const name of own) rmSync(join(this.home, name), { recursive: true, force: true })
    if (unused) removeIfEmpty(this.home)
  }
}
