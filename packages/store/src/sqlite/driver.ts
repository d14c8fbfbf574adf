import { statfs } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { StockpotError } from '@stockpot/core/errors'
import { Queue } from '@stockpot/core/queue'
import { type Appended, type Driver, isLocked, isUnwritable, type Keystrokes, type Sql, type Value } from '../driver.ts'
import { writeProbe } from '../tables/health.ts'
import { giveWay } from '../turns.ts'
import { Chores } from './chores.ts'
import { Connection } from './connection.ts'
import { DATABASE_FILE, INTAKE_FILE, INTAKE_IF_DAMAGED } from './data-folder.ts'
import { sqliteDialect } from './dialect.ts'
import { FilingTimer } from './filing-timer.ts'
import { Intake } from './intake.ts'
import { takeFolder } from './preflight.ts'
import { rewrite, rewriteSmall } from './scrub.ts'
import { WAL_BYTES, Wal } from './wal.ts'

const LOCK_PATIENCE_MS = 5000
/** A small write may fit in what a log has left on a full disk, so a health check asks for this much room. */
const ROOM_BYTES = 256 * 1024
// FULL flushes every commit to the disk, so that what someone has seen survives a power cut too.
// On macOS it takes fullfsync as well, or the flush stops at the drive's cache.
const DURABLE = 'PRAGMA synchronous = FULL; PRAGMA fullfsync = ON'
const WRITING = `PRAGMA journal_mode = WAL; ${DURABLE}; PRAGMA journal_size_limit = ${WAL_BYTES}`
/** The index keeps the words of removed documents until its segments are merged. */
const MERGE_INDEX = "INSERT INTO search (search) VALUES ('optimize')"
const readsLog = /\b(files|updates)\b/
const noneLocked: Appended = { locked: new Set() }

/** The embedded store. Readers have their own connections, so they never see what a writer has not committed. */
export class SqliteDriver implements Driver {
  readonly dialect = sqliteDialect
  readonly bus = undefined
  private readonly file: string
  private readonly connections: Connection[] = []
  private readonly writer: Connection
  private readonly reader: Connection
  private readonly snapshotReader: Connection
  private readonly surveyor: Connection
  private readonly writes = new Queue()
  private readonly snapshots = new Queue()
  private readonly surveys = new Queue()
  private readonly intake: Intake
  private readonly wal: Wal
  private readonly filing = new FilingTimer(() => this.fileUnasked())
  private scrubbing = false
  private refusedWrite = false
  private closed = false

  private constructor(
    folder: string,
    private readonly unlock: () => void,
  ) {
    this.file = join(folder, DATABASE_FILE)
    this.wal = new Wal(this.file, DURABLE)
    const connect = (settings: string, connection = new Connection(this.file)): Connection => {
      this.connections.push(connection)
      connection.exec(settings)
      return connection
    }
    try {
      this.writer = connect(`${WRITING}; PRAGMA wal_autocheckpoint = 0`)
      const intake = new Connection(join(folder, INTAKE_FILE), INTAKE_IF_DAMAGED)
      this.intake = new Intake(connect(`${WRITING}; PRAGMA wal_autocheckpoint = 200`, intake))
      this.reader = connect('PRAGMA query_only = ON')
      this.snapshotReader = connect('PRAGMA query_only = ON')
      this.surveyor = connect('PRAGMA query_only = ON')
    } catch (error) {
      this.release()
      throw error
    }
  }

  static async open(folder: string): Promise<SqliteDriver> {
    return new SqliteDriver(folder, await takeFolder(folder))
  }

  async all<Row>(statement: string, values?: readonly Value[]): Promise<Row[]> {
    await giveWay()
    const read = async (sql: Sql): Promise<Row[]> => {
      this.refuseClosed()
      return sql.all(statement, values)
    }
    return this.intake.waiting && readsLog.test(statement)
      ? this.onceFiled(read, () => read(this.reader))
      : read(this.reader)
  }

  run(statement: string, values?: readonly Value[]): Promise<number> {
    return this.transaction((sql) => sql.run(statement, values))
  }

  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const deadline = performance.now() + LOCK_PATIENCE_MS
    return this.writes.run(async () => {
      await this.fileIntake(deadline)
      return this.write(deadline, work)
    })
  }

  async appendKeystrokes(group: Keystrokes): Promise<Appended> {
    // While another program locks the database nothing can be filed, so taking the first would stop reading too.
    const bytes = await this.patiently(performance.now() + LOCK_PATIENCE_MS, () => {
      if (!this.intake.waiting && !this.writer.inTransaction && !this.scrubbing)
        for (const step of ['BEGIN IMMEDIATE', 'ROLLBACK']) this.writer.runNow(step)
      return this.intake.take(group)
    }).catch(this.noteRefusal)
    this.filing.set(bytes)
    return noneLocked
  }

  snapshot<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.onceFiled(work, () => this.snapshots.run(() => this.within(this.snapshotReader, 'BEGIN', 0, work)))
  }

  survey<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.onceFiled(work, () => this.surveys.run(() => this.within(this.surveyor, 'BEGIN', 0, work)))
  }

  migration<T>(work: (sql: Sql, tables: string[]) => Promise<T>): Promise<T> {
    return this.writes.run(() =>
      this.write(performance.now() + LOCK_PATIENCE_MS, async (sql) => {
        const tables = await sql.all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'")
        return work(
          sql,
          tables.map(({ name }) => name),
        )
      }),
    )
  }

  async numberFrom(sql: Sql, table: string, _column: string, first: number): Promise<void> {
    await sql.run('DELETE FROM sqlite_sequence WHERE name = ?', [table])
    await sql.run('INSERT INTO sqlite_sequence (name, seq) VALUES (?, CAST(? AS INTEGER))', [table, first - 1])
  }

  async findDamage(): Promise<string[]> {
    // It has a thread to itself, so that checkpoints do not wait for it.
    const chores = new Chores(this.file, 'PRAGMA query_only = ON')
    const outcome = await chores
      .run<{ integrity_check: string }>('PRAGMA integrity_check')
      .finally(() => chores.close())
    if ('error' in outcome) return [outcome.error]
    return outcome.rows.map((row) => row.integrity_check).filter((finding) => finding !== 'ok')
  }

  async checkHealth(): Promise<void> {
    // Typing commits meanwhile, and a supervisor must not restart us halfway.
    if (this.scrubbing) return
    const disk = await statfs(dirname(this.file))
    if (disk.blocks > 0 && disk.bavail * disk.bsize < ROOM_BYTES)
      throw new StockpotError('unavailable', `The disk that holds ${this.file} is full. Free some space.`)
    await this.transaction((sql) => writeProbe(sql, this.refusedWrite ? ROOM_BYTES : undefined))
    this.refusedWrite = false
  }

  async scrub(): Promise<void> {
    const isDue = async (): Promise<boolean> =>
      (await this.all('SELECT id FROM library WHERE scrub_due = 1')).length > 0
    const scrub = async (): Promise<void> => {
      if (!(await isDue())) return
      const deadline = (): number => performance.now() + LOCK_PATIENCE_MS
      await this.fileIntake(deadline())
      await rewriteSmall(this.intake.connection)
      this.scrubbing = true
      await rewrite(this.writer, DURABLE, [MERGE_INDEX]).finally(() => {
        this.scrubbing = false
      })
      await this.write(deadline(), (sql) => sql.run('UPDATE library SET scrub_due = 0'))
    }
    // A survey would keep the log from being emptied.
    if (await isDue()) await this.surveys.run(() => this.writes.run(scrub))
  }

  async close(): Promise<void> {
    const close = async (): Promise<void> => {
      if (this.closed) return
      // If either fails, the other files stay beside the database, and the next start reads them.
      if (this.filing.isSet) await this.fileIntake(0).catch(() => {})
      await this.wal.close()
      // SQLite does this when its last connection closes, but the binding keeps one open until its statements have been
      // garbage-collected.
      for (const writer of [this.writer, this.intake.connection])
        await writer.all('PRAGMA wal_checkpoint(TRUNCATE)').catch(() => {})
      this.release()
    }
    await this.surveys.run(() => this.writes.run(() => this.snapshots.run(close)))
  }

  /** Runs `read` once the log has every keystroke. Where they cannot be filed, as on a full disk, `work` still sees them. */
  private async onceFiled<T>(work: (sql: Sql) => Promise<T>, read: () => Promise<T>): Promise<T> {
    if (!this.intake.waiting) return read()
    const deadline = performance.now() + LOCK_PATIENCE_MS
    const unfiled = await this.writes.run(() =>
      this.fileIntake(deadline).catch(async (error) => {
        if (this.closed || isLocked(error)) throw error
        try {
          this.writer.exec('BEGIN IMMEDIATE')
          await this.intake.preview(this.writer)
          return { result: await work(this.writer) }
        } finally {
          if (this.writer.inTransaction) this.writer.exec('ROLLBACK')
        }
      }),
    )
    return unfiled ? unfiled.result : read()
  }

  /** A failure is reported by whoever next needs the log. */
  private fileUnasked(): void {
    this.writes.run(() => this.fileIntake(0)).catch(() => this.closed || this.filing.set(0))
  }

  private async fileIntake(deadline: number): Promise<undefined> {
    this.refuseClosed()
    this.intake.drop(this.intake.waiting ? await this.write(deadline, (sql) => this.intake.file(sql)) : undefined)
  }

  private async write<T>(deadline: number, work: (sql: Sql) => Promise<T>): Promise<T> {
    const result = await this.within(this.writer, 'BEGIN IMMEDIATE', deadline, async (sql) => {
      const done = await work(sql)
      await this.wal.flushAhead()
      return done
    }).catch(this.noteRefusal)
    // Writers wait for a checkpoint, or the log would never be found empty and begun again.
    if (this.wal.claimCheckpoint())
      void this.writes.run(() => (this.closed ? undefined : this.wal.checkpoint(this.writer)))
    return result
  }

  private async within<T>(
    connection: Connection,
    begin: string,
    deadline: number,
    work: (sql: Sql) => Promise<T>,
  ): Promise<T> {
    await this.patiently(deadline, () => connection.runNow(begin))
    try {
      const sql = whileInTransaction(connection)
      const result = await work(sql)
      await sql.run('COMMIT')
      return result
    } finally {
      if (connection.inTransaction) connection.exec('ROLLBACK')
    }
  }

  /** SQLite's own busy timeout would block the event loop while it waits. */
  private async patiently<T>(deadline: number, attempt: () => T): Promise<T> {
    for (;;) {
      this.refuseClosed()
      try {
        return attempt()
      } catch (error) {
        if (!isLocked(error) || performance.now() >= deadline) throw error
        await sleep(20)
      }
    }
  }

  private readonly noteRefusal = (error: unknown): never => {
    this.refusedWrite ||= isUnwritable(error)
    throw error
  }

  private refuseClosed(): void {
    if (this.closed) throw new StockpotError('unavailable', 'Stockpot has been closed. Try again once it is running.')
  }

  private release(): void {
    this.closed = true
    this.filing.clear()
    for (const connection of this.connections.toReversed()) connection.close()
    this.unlock()
  }
}

/** A transaction's statements. Each gives way to typing, so that no transaction holds that up however long it is. */
function whileInTransaction(connection: Connection): Sql {
  const step = async <T>(statement: () => T): Promise<T> => {
    await giveWay()
    // After a full disk or an I/O error SQLite may roll back by itself, and would then commit each later statement alone.
    if (connection.inTransaction) return statement()
    throw new StockpotError('unavailable', 'The store gave up on this change, and wrote none of it. Try again.')
  }
  return {
    dialect: connection.dialect,
    all: (statement, values) => step(() => connection.allNow(statement, values)),
    run: (statement, values) => step(() => connection.runNow(statement, values)),
  }
}
