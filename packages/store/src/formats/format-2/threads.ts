import type { Sql } from '../../driver.ts'
import { postgresDialect } from '../../postgres/dialect.ts'

export async function migrateThreads(sql: Sql): Promise<void> {
  const statements = [
    `CREATE TABLE threads (
        document BIGINT NOT NULL, number BIGINT NOT NULL, id TEXT NOT NULL UNIQUE, suggestion TEXT,
        status TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (document, number))`,
    'CREATE INDEX threads_by_status ON threads (status, document, number)',
    'CREATE UNIQUE INDEX threads_by_suggestion ON threads (suggestion)',
    `CREATE TABLE events (
        sequence BIGINT NOT NULL, number BIGINT NOT NULL, recipient TEXT NOT NULL, sender TEXT NOT NULL,
        document BIGINT NOT NULL, at BIGINT NOT NULL, change_set TEXT, reason TEXT, body TEXT NOT NULL,
        PRIMARY KEY (sequence, number))`,
    'CREATE INDEX events_by_recipient ON events (recipient, sequence, number)',
    'CREATE INDEX events_by_document ON events (document)',
    'CREATE INDEX events_by_change_set ON events (change_set) WHERE change_set IS NOT NULL',
  ]
  for (const statement of statements) await sql.run(statement)
  // Format 1 took the comments of Relay Comments for text. The next query derives those documents again.
  const position = sql.dialect === postgresDialect ? 'position(? IN bytes)' : 'instr(bytes, ?)'
  await sql.run(
    `UPDATE files SET stale = 1, hash = '' WHERE kind = 'document' AND proposed = 0 AND deleted_at IS NULL
      AND id IN (SELECT file FROM contents WHERE ${position} > 0)`,
    [Buffer.from('<<}}')],
  )
}
