import type { Sql } from '../../driver.ts'

export async function migrateShapes(sql: Sql): Promise<void> {
  await sql.run('ALTER TABLE files ADD COLUMN other_shapes TEXT')
  // These may only seem empty. The others are left until their next change, since deriving moves `updated_at`.
  await sql.run("UPDATE files SET stale = 1 WHERE kind = 'document' AND size = 0 AND deleted_at IS NULL")
}
