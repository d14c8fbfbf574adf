import { statfs } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { Queue, StockpotError } from '@stockpot/core'
import type { WriteLock } from '../driver.ts'
import { type Appended, type Driver, isLocked, isUnwritable, type Keystrokes, type Sql, type Value } from '../driver.ts'
import { writeProbe } from '../tables/health.ts'
import { Connection } from './connection.ts'
import { findSqliteDamage } from './damage.ts'
import { DATABASE_FILE, INTAKE_FILE, INTAKE_IF_DAMAGED } from './data-folder.ts'
import { sqliteDialect } from './dialect.ts'
import { FilingTimer } from './filing-timer.ts'
import { Intake } from './intake.ts'
import { takeFolder } from './preflight.ts'
import { rewrite, rewriteSmall } from './scrub.ts'
import { DURABLE, inTransaction, LOCK_PATIENCE_MS, WRITING, whenUnlocked } from './transactions.ts'
import { Wal } from './wal.ts'

/** A small write may fit in what a log has left on a full disk, so a health check asks for this much room. */
const ROOM_BYTES = 256 * 1024
/** The index keeps the words of removed documents until its segments are merged. */
const MERGE_INDEX = "INSERT INTO search (search) VALUES ('optimize')"
/** For a new store. Rows hold whole notes, which would leave much of a smaller page empty. */
const PAGE_BYTES = 16_384
/** Filing writes a page for each document, on the main thread, so many documents take several transactions. */
const FILED_TOGETHER = 256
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
  private readonly filing = new FilingTimer(() => void this.fileUnasked())
  private slowWrites = 0
  /** A store that was only opened, perhaps to be refused, is closed as it was found. */
  private tookKeystrokes = false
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
      this.writer = connect(`PRAGMA page_size = ${PAGE_BYTES}; ${WRITING}; PRAGMA wal_autocheckpoint = 0`)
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
    this.refuseClosed()
    return this.reader.all(statement, values)
  }

  run(statement: string, values?: readonly Value[]): Promise<number> {
    return this.transaction((sql) => sql.run(statement, values))
  }

  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const deadline = performance.now() + LOCK_PATIENCE_MS
    return this.writes.run(async () => {
      // The binding is synchronous, so a queue of transactions would otherwise run with no socket served in between.
      await setImmediate()
      await this.fileIntake(deadline)
      return this.write(deadline, work)
    })
  }

  readonly exclusively: WriteLock = (work) =>
    this.writeSlowly(async () => {
      await this.fileIntake(performance.now() + LOCK_PATIENCE_MS)
      return work().finally(() => this.checkpointIfDue())
    })

  get isBusy(): boolean {
    return this.slowWrites > 0
  }

  async appendKeystrokes(group: Keystrokes): Promise<Appended> {
    this.refuseClosed()
    const deadline = performance.now() + LOCK_PATIENCE_MS
    this.filing.set(await whenUnlocked(deadline, () => this.intake.take(group)).catch(this.noteRefusal))
    this.tookKeystrokes = true
    return noneLocked
  }

  bufferedUpdates(document: number): Uint8Array[] {
    return this.intake.updatesOf(document)
  }

  async flush(): Promise<void> {
    const deadline = performance.now() + LOCK_PATIENCE_MS
    if (this.intake.waiting) await this.writes.run(() => this.fileIntake(deadline))
  }

  snapshot<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.snapshots.run(() => this.read(this.snapshotReader, work))
  }

  /** Where keystrokes cannot be filed, as on a full disk, `work` sees them in a transaction that is rolled back. */
  async survey<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    try {
      await this.flush()
    } catch (error) {
      if (this.closed || isLocked(error)) throw error
      return this.writeSlowly(async () => {
        try {
          this.writer.exec('BEGIN IMMEDIATE')
          await this.intake.file(this.writer)
          return await work(this.writer)
        } finally {
          if (this.writer.inTransaction) this.writer.exec('ROLLBACK')
        }
      })
    }
    return this.surveys.run(() => this.read(this.surveyor, work))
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

  findDamage(): Promise<string[]> {
    return findSqliteDamage(this.file)
  }

  async checkHealth(): Promise<void> {
    // Typing commits during long work, and a supervisor must not restart us halfway through it.
    if (this.isBusy && !this.refusedWrite) return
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
      await rewrite(this.writer, DURABLE, [MERGE_INDEX])
      await this.write(deadline(), (sql) => sql.run('UPDATE library SET scrub_due = 0'))
    }
    // A survey would keep the log from being emptied.
    if (await isDue()) await this.surveys.run(() => this.writeSlowly(scrub))
  }

  async close(): Promise<void> {
    const close = async (): Promise<void> => {
      if (this.closed) return
      // If either fails, the other files stay beside the database, and the next start reads them.
      if (this.tookKeystrokes) await this.fileIntake(0).catch(() => {})
      await this.wal.close()
      // SQLite does this when its last connection closes, but the binding keeps one open until its statements have been
      // garbage-collected.
      for (const writer of [this.writer, this.intake.connection])
        await writer.all('PRAGMA wal_checkpoint(TRUNCATE)').catch(() => {})
      this.release()
    }
    await this.surveys.run(() => this.writes.run(() => this.snapshots.run(close)))
  }

  /** A failure is reported by whoever next needs the log. */
  private async fileUnasked(): Promise<void> {
    try {
      for (let left = this.intake.waiting; left > 0; left -= FILED_TOGETHER)
        await this.writes.run(() => setImmediate().then(() => this.fileIntake(0, FILED_TOGETHER)))
    } catch {
      if (!this.closed) this.filing.set(0)
    }
  }

  private async fileIntake(deadline: number, most?: number): Promise<undefined> {
    const { intake } = this
    this.refuseClosed()
    intake.drop(intake.waiting ? await this.write(deadline, (sql) => intake.file(sql, most)) : undefined)
  }

  private read<T>(connection: Connection, work: (sql: Sql) => Promise<T>): Promise<T> {
    this.refuseClosed()
    return inTransaction(connection, 'BEGIN', 0, work)
  }

  private async write<T>(deadline: number, work: (sql: Sql) => Promise<T>): Promise<T> {
    this.refuseClosed()
    const result = await inTransaction(this.writer, 'BEGIN IMMEDIATE', deadline, work).catch(this.noteRefusal)
    this.checkpointIfDue()
    return result
  }

  private writeSlowly<T>(work: () => Promise<T>): Promise<T> {
    this.slowWrites++
    return this.writes.run(work).finally(() => this.slowWrites--)
  }

  /** Writers wait for a checkpoint, or the log would never be found empty and begun again. */
  private checkpointIfDue(): void {
    if (this.wal.claimCheckpoint()) void this.writeSlowly(async () => this.closed || this.wal.checkpoint(this.writer))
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
