import type { Driver, Sql } from '../driver.ts'
import { postgresDialect } from '../postgres/dialect.ts'
import { migrateAttachments } from './format-2/attachments.ts'
import { migrateCanvases } from './format-2/canvases.ts'
import { migrateCredentials } from './format-2/credentials.ts'
import { migrateImporting } from './format-2/importing.ts'
import { migrateLimits } from './format-2/limits.ts'
import { migrateReverts } from './format-2/reverts.ts'
import { migrateShapes } from './format-2/shapes.ts'
import { migrateThreads } from './format-2/threads.ts'

export async function toFormat2(sql: Sql, driver?: Driver): Promise<void> {
  await migrateCredentials(sql)
  await migrateLimits(sql)
  await migrateAttachments(sql)
  await migrateImporting(sql)
  await migrateShapes(sql)
  await migrateCanvases(sql)
  await migrateThreads(sql)
  await migrateReverts(sql, driver)
  await sql.run('ALTER TABLE files ADD COLUMN purged BIGINT NOT NULL DEFAULT 0')
  // Set from when rows are deleted for good until the database's files have been rewritten without them.
  await sql.run('ALTER TABLE library ADD COLUMN scrub_due BIGINT NOT NULL DEFAULT 0')
  await sql.run(`CREATE TABLE health (id ${sql.dialect.key}, bytes ${sql.dialect.bytes} NOT NULL)`)
  await sql.run('CREATE INDEX former_paths_by_sequence ON former_paths (sequence)')
  if (sql.dialect === postgresDialect) await sql.run('CREATE SEQUENCE changes OWNED BY library.sequence')
}
