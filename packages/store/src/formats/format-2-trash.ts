import type { Sql } from '../driver.ts'

export async function migrateTrash(sql: Sql): Promise<void> {
  await sql.run('ALTER TABLE files ADD COLUMN purged BIGINT NOT NULL DEFAULT 0')
  // Set from when rows are deleted for good until the database's files have been rewritten without them.
  await sql.run('ALTER TABLE library ADD COLUMN scrub_due BIGINT NOT NULL DEFAULT 0')
  await sql.run(`CREATE TABLE health (id ${sql.dialect.key}, bytes ${sql.dialect.bytes} NOT NULL)`)
}
