import type { Driver, Sql } from '../../driver.ts'

export async function migrateReverts(sql: Sql, driver?: Driver): Promise<void> {
  const { serial, key, bytes } = sql.dialect
  const statements = [
    `ALTER TABLE versions ADD COLUMN ids ${bytes}`,
    `CREATE TABLE file_changes (
        number ${serial}, file BIGINT NOT NULL, revision BIGINT NOT NULL, at BIGINT NOT NULL, principal TEXT NOT NULL,
        author TEXT, suggestion TEXT, standing BIGINT NOT NULL, body TEXT NOT NULL)`,
    'CREATE INDEX file_changes_by_file ON file_changes (file, revision)',
    'CREATE INDEX file_changes_by_time ON file_changes (at)',
    'CREATE INDEX file_changes_by_suggestion ON file_changes (suggestion) WHERE suggestion IS NOT NULL',
    `CREATE TABLE authorship (document ${key}, revision BIGINT NOT NULL, body TEXT NOT NULL)`,
    // What format 1 left in the log is as unknown as what it had compacted.
    "INSERT INTO authorship SELECT id, revision, '{}' FROM files WHERE kind = 'document'",
  ]
  for (const statement of statements) await sql.run(statement)
  // So are the keystrokes that a crash left in the intake, each of which will be a revision.
  for (const { document } of await sql.all<{ document: number }>('SELECT document FROM authorship')) {
    const buffered = driver?.bufferedUpdates?.(document).length ?? 0
    if (buffered > 0)
      await sql.run('UPDATE authorship SET revision = revision + ? WHERE document = ?', [buffered, document])
  }
}
