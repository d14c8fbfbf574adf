// What a database must provide. The tables write their SQL once, against this.
import { StockpotError } from '@stockpot/core'

export type Value = string | number | Uint8Array | null

/** Statements take `?` placeholders. Integers come back as numbers, and bytes as Uint8Array. */
export interface Sql {
  all<Row>(statement: string, values?: readonly Value[]): Promise<Row[]>
  /** Resolves to the number of rows changed. */
  run(statement: string, values?: readonly Value[]): Promise<number>
  /** Keeps a row of `insertAll` or `upsert` for later, in the place of any with the same key. */
  hold?(statement: string, row: Value[], key?: Value): Promise<void> | undefined
  readonly dialect: Dialect
}

/** What editors sent, by document, in order. */
export type Keystrokes = ReadonlyMap<number, readonly { principal: string; bytes: Uint8Array }[]>

export interface Appended {
  /** Documents that a long transaction has locked. Their keystrokes were left out: bring them again. */
  locked: ReadonlySet<number>
  /** Where nodes share the store: the revision that each of the other documents had before. */
  before?: ReadonlyMap<number, number>
}

/** The words of a search, already folded. All are letters and digits only. */
export interface SearchTerms {
  words: string[]
  /** Whether a hit needs every word, or any. The last word also matches as a prefix. */
  all: boolean
}

/** The few things that SQLite and PostgreSQL spell differently. */
export interface Dialect {
  /** A primary key that numbers itself and never repeats. */
  serial: string
  /** An integer primary key that is given. */
  key: string
  bytes: string
  /** Ends a CREATE TABLE whose rows should be stored in key order. */
  clustered: string
  /** Ends a SELECT that locks its rows until the transaction ends. */
  forUpdate: string
  lock(sql: Sql, name: string): Promise<void>
  /** Ids that no file has had, rising. Ask again only once the files that take them have been inserted. */
  nextFileIds(sql: Sql, count: number): Promise<number[]>
  nextSequence(sql: Sql): Promise<number>
  settledSequence(sql: Sql): Promise<number>
  /** Creates the table `search`, and any other that only this database has. */
  ownSchema: string[]
  index(sql: Sql, document: number, title: string, body: string): Promise<void>
  unindex(sql: Sql, document: number): Promise<void>
  /** A SELECT of `document` and `rank`, where a lower rank is a better hit. */
  match(terms: SearchTerms): { statement: string; values: Value[] }
}

/** For a subscriber that keeps something on behalf of other nodes. */
export interface Watcher {
  /** A node has not been heard for some seconds. */
  silent(node: string): void
  /** Messages are flowing again, to this node or from another, and some may have been missed. */
  resumed(): void
}

/** Hints between the nodes that share a store. One may be lost, and none comes back to its sender. */
export interface Bus {
  publish(channel: string, message: string): void
  /** Resolves, once messages are being received or the bus is known to be down, to a function that stops them. */
  subscribe(channel: string, listener: (message: string, node: string) => void, watcher?: Watcher): Promise<() => void>
}

export type WriteLock = <T>(work: () => Promise<T>) => Promise<T>

export interface Driver extends Sql {
  /** All or nothing, and durable once it resolves. `work` may be run again after a deadlock. */
  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T>
  /**
   * Makes keystrokes durable, in their documents' logs, and marks those stale. No transaction holds it up for long. A
   * document in the trash takes them too: they were typed before the typist heard of the delete. A tombstone takes none.
   */
  appendKeystrokes(group: Keystrokes): Promise<Appended>
  /** A document's keystrokes that are durable, but not yet in its log. Ask before reading the log, to miss none. */
  bufferedUpdates?(document: number): Uint8Array[]
  /** Moves all such keystrokes into the log. A transaction does that first by itself. */
  flush?(): Promise<void>
  /** Where there is one writer at a time: holds back every other, while a worker writes through its own connection. */
  exclusively?: WriteLock
  /** Whether a transaction that began now would wait behind long work. */
  readonly isBusy?: boolean
  /** Reads that all see the store at one moment. */
  snapshot<T>(work: (sql: Sql) => Promise<T>): Promise<T>
  /** A snapshot that may last long, and holds nobody up. */
  survey<T>(work: (sql: Sql) => Promise<T>): Promise<T>
  /** A transaction that excludes every other migration. `tables` are those that exist. */
  migration<T>(work: (sql: Sql, tables: string[]) => Promise<T>): Promise<T>
  /** In a migration: whether no node is running on this store. If so, none starts until the migration ends. */
  excludeNodes?(sql: Sql): Promise<boolean>
  /** In a migration: sets the next number that a serial column gives. */
  numberFrom(sql: Sql, table: string, column: string, first: number): Promise<void>
  /** What the database's own integrity check finds. Undefined if it has none. */
  findDamage(): Promise<string[] | undefined>
  /** After `Tombstones.requireScrub`: clears deleted rows out of the database's files. Absent where it cannot be done. */
  scrub?(): Promise<void>
  /** Undefined when one process has the store to itself. */
  readonly bus: Bus | undefined
  /** Commits a small write. Rejects if that fails, or while anything else that the driver needs is down. */
  checkHealth(): Promise<void>
  close(): Promise<void>
}

/** Whether a statement gave up on a lock that someone else holds. */
export function isLocked(error: unknown): boolean {
  return error instanceof StockpotError && error.details?.locked === true
}

/** Whether the data folder takes no writes: its disk is full, read-only or unfit. */
export function isUnwritable(error: unknown): boolean {
  return error instanceof StockpotError && error.details?.unwritable === true
}

/** Neither database can hold NUL in a text column. Users' text is stored as bytes or JSON; this covers lookup keys. */
export function withoutNul(value: Value): Value {
  return typeof value === 'string' && value.includes('\0') ? value.replaceAll('\0', '\ufffd') : value
}

/** Runs a statement that says `IN (…)` or `VALUES (…)` over any number of values, a bounded number at a time. */
export async function allIn<Row>(sql: Sql, statement: string, values: readonly Value[]): Promise<Row[]> {
  const rows: Row[][] = []
  for (let start = 0; start < values.length; start += MOST_AT_ONCE) {
    const batch = values.slice(start, start + MOST_AT_ONCE)
    while (batch.length & (batch.length - 1)) batch.push(batch[0] as Value)
    rows.push(await sql.all<Row>(spelledOut(statement, batch.length, 1), batch))
  }
  return rows.length === 1 ? (rows[0] as Row[]) : rows.flat()
}

/** Runs an `INSERT INTO` that says `VALUES (…)` over any number of rows. */
export async function insertAll(sql: Sql, statement: string, rows: readonly Value[][]): Promise<void> {
  if (sql.hold) {
    for (const row of rows) await sql.hold(statement, row)
    return
  }
  for (let done = 0, count = MOST_ROWS_AT_ONCE; done < rows.length; done += count) {
    while (done + count > rows.length) count /= 2
    const values = ([] as Value[]).concat(...rows.slice(done, done + count))
    await sql.run(spelledOut(statement, count, values.length / count), values)
  }
}

/** As `insertAll`, for a statement that replaces the row that has the same first value. */
export function upsert(sql: Sql, statement: string, row: Value[]): Promise<void> | undefined {
  return sql.hold ? sql.hold(statement, row, row[0]) : insertAll(sql, statement, [row])
}

/** Counts are powers of two up to these, which keeps the number of distinct prepared statements small. */
const MOST_AT_ONCE = 256
const MOST_ROWS_AT_ONCE = 64
const spellings = new Map<string, string[]>()

/** The statement with placeholders for its `(…)`: `count` values, or after VALUES that many rows of `width`. */
function spelledOut(statement: string, count: number, width: number): string {
  const known = spellings.get(statement) ?? []
  spellings.set(statement, known)
  const list = (item: string, times: number): string => Array(times).fill(item).join(',')
  known[count] ??= statement.replace(/(VALUES )?\(…\)/, (_found, values) =>
    values ? `VALUES ${list(`(${list('?', width)})`, count)}` : `(${list('?', count)})`,
  )
  return known[count]
}
