import { allIn, insertAll, type Sql, upsert } from '../driver.ts'
import { type Run, unpackRuns } from './log-runs.ts'

export interface Update {
  principal: string
  /** Whether it came from an editor's socket, rather than from a change that the server planned. */
  typed: boolean
  bytes: Uint8Array
}

export interface LogRow {
  revision: number
  bytes: Uint8Array
  /** A snapshot's state vector. Null for an update. */
  vector: Uint8Array | null
}

export interface SetAside {
  document: number
  revision: number
  error: string
  bytes: Uint8Array
}

/** What an update in the log counts for, in bytes of text. One that waits for a missing update is far slower than a keystroke. */
export const LOG_ROW_COST = 96

export const INSERT_UPDATES = 'INSERT INTO updates (document, revision, principal, typed, bytes) VALUES (…)'

/** The truth about each document: one snapshot of Yjs state, and the updates since. All else is derived from it. */
export class Log {
  constructor(private readonly sql: Sql) {}

  /** Adds one update to a document whose row the caller has locked and will save. */
  async insert(document: number, revision: number, { principal, typed, bytes }: Update): Promise<void> {
    await insertAll(this.sql, INSERT_UPDATES, [[document, revision, principal, Number(typed), bytes]])
  }

  /** What a reader at the revision `after` lacks, in order: the snapshot if that is newer, then updates. */
  async since(document: number, after: number): Promise<LogRow[]> {
    // One statement, so that a compaction cannot fall between the two reads.
    const rows = await this.sql.all<LogRow & Run>(
      `SELECT revision, bytes, vector, 0 AS typed FROM snapshots WHERE document = ? AND revision > ?
       UNION ALL SELECT revision, bytes, NULL, typed FROM updates WHERE document = ? AND revision > ?
       ORDER BY revision`,
      [document, after, document, after],
    )
    const log = unpackRuns(rows, ({ vector }, revision, bytes) => ({ revision, bytes, vector }))
    // A run may have begun before either.
    const known = rows[0]?.vector ? rows[0].revision : after
    return log.filter(({ revision, vector }) => vector || revision > known)
  }

  /** The snapshot, if the log holds nothing else. */
  async ifCompacted(document: number): Promise<{ bytes: Uint8Array; vector: Uint8Array } | undefined> {
    const [snapshot] = await this.sql.all<{ bytes: Uint8Array; vector: Uint8Array }>(
      'SELECT bytes, vector FROM snapshots WHERE document = ? AND NOT EXISTS (SELECT 1 FROM updates WHERE document = ?)',
      [document, document],
    )
    return snapshot
  }

  /** As `Store.costOf`, for what is in the log. */
  async costOf(documents: readonly number[]): Promise<number> {
    const statement = `SELECT CAST(
      coalesce((SELECT length(bytes) FROM snapshots WHERE document = id), 0) +
      coalesce((SELECT sum(length(bytes) + ${LOG_ROW_COST} * CASE typed WHEN 0 THEN 1 ELSE typed END)
        FROM updates WHERE document = id), 0) AS BIGINT) AS cost
      FROM files WHERE id IN (…)`
    return (await allIn<{ cost: number }>(this.sql, statement, documents)).reduce((sum, { cost }) => sum + cost, 0)
  }

  /** Who typed the updates that are still in the log, after one revision and up to another. */
  async typistsBetween(document: number, after: number, upTo: number): Promise<string[]> {
    const statement =
      'SELECT DISTINCT principal FROM updates WHERE document = ? AND revision > ? AND revision <= ? AND typed > 0'
    const rows = await this.sql.all<{ principal: string }>(statement, [document, after, upTo])
    return rows.map(({ principal }) => principal)
  }

  async uncompacted(): Promise<number[]> {
    const rows = await this.sql.all<{ document: number }>('SELECT DISTINCT document FROM updates')
    return rows.map(({ document }) => document)
  }

  /** Replaces everything up to `revision` with one snapshot. */
  async compact(document: number, revision: number, vector: Uint8Array, bytes: Uint8Array): Promise<void> {
    await this.begin(document, revision, vector, bytes)
    await this.sql.run('DELETE FROM updates WHERE document = ? AND revision <= ?', [document, revision])
  }

  /** Stores the snapshot that a log begins with. */
  async begin(document: number, revision: number, vector: Uint8Array, bytes: Uint8Array): Promise<void> {
    await upsert(
      this.sql,
      `INSERT INTO snapshots (document, revision, vector, bytes) VALUES (…) ON CONFLICT (document)
        DO UPDATE SET revision = excluded.revision, vector = excluded.vector, bytes = excluded.bytes`,
      [document, revision, vector, bytes],
    )
  }

  /** Keeps an update that Yjs cannot apply, out of the log's way. */
  async setAside({ document, revision, error, bytes }: SetAside): Promise<void> {
    const statement = 'INSERT INTO set_aside (document, revision, at, error, bytes) VALUES (?, ?, ?, ?, ?)'
    await this.sql.run(statement, [document, revision, Date.now(), error, bytes])
  }

  listSetAside(): Promise<Omit<SetAside, 'bytes'>[]> {
    return this.sql.all('SELECT document, revision, error FROM set_aside ORDER BY at')
  }
}
