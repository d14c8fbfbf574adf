import type { Sql } from '../../driver.ts'

export async function migrateImporting(sql: Sql): Promise<void> {
  await sql.run(
    `CREATE TABLE proposed_pictures (document BIGINT PRIMARY KEY, principal TEXT NOT NULL,
      extension TEXT NOT NULL, bytes ${sql.dialect.bytes} NOT NULL)`,
  )
  await sql.run('ALTER TABLE files ADD COLUMN recipe BIGINT NOT NULL DEFAULT 0')
  // Format 1 listed no Markdown file as a recipe, and split the words of several scripts in another way. The next query
  // derives these again. A suggested new file, or one in the trash, is derived when it becomes real.
  await sql.run("UPDATE files SET stale = 1, hash = '' WHERE kind = 'document' AND proposed = 0 AND deleted_at IS NULL")
}
