import type { Sql } from '../../driver.ts'
import { postgresDialect } from '../../postgres/dialect.ts'

/** Format 1 indexed any text of up to this many bytes whole. */
const INDEXED_WHOLE = 100_000

export async function migrateLimits(sql: Sql): Promise<void> {
  await addSuggesters(sql)
  if (sql.dialect === postgresDialect) {
    await sql.run('ALTER TABLE search ADD COLUMN part BIGINT NOT NULL DEFAULT 0')
    await sql.run('ALTER TABLE search DROP CONSTRAINT search_pkey, ADD PRIMARY KEY (document, part)')
  }
  // The next query derives these again. A suggested new file, or one in the trash, is derived when it becomes real.
  await sql.run(
    "UPDATE files SET stale = 1, hash = '' WHERE kind = 'document' AND size > ? AND proposed = 0 AND deleted_at IS NULL",
    [INDEXED_WHOLE],
  )
}

async function addSuggesters(sql: Sql): Promise<void> {
  await sql.run('ALTER TABLE suggestions ADD COLUMN principal TEXT')
  await sql.run('ALTER TABLE suggestions ADD COLUMN ended_at BIGINT')
  // One at a time, since a body may be megabytes long.
  for (const { number } of await sql.all<{ number: number }>('SELECT number FROM suggestions')) {
    for (const { body } of await sql.all<{ body: string }>('SELECT body FROM suggestions WHERE number = ?', [number])) {
      const { principal, outcome } = JSON.parse(body)
      const values = [principal ?? null, outcome?.at ?? null, number]
      await sql.run('UPDATE suggestions SET principal = ?, ended_at = ? WHERE number = ?', values)
    }
  }
  await sql.run('CREATE INDEX suggestions_by_principal ON suggestions (principal, status, ended_at)')
}
