import type { Sql } from '../../driver.ts'

/** Format 1 did not count a canvas's file cards as links. */
export async function migrateCanvases(sql: Sql): Promise<void> {
  await sql.run(
    `UPDATE files SET stale = 1, hash = ''
      WHERE kind = 'document' AND proposed = 0 AND deleted_at IS NULL AND lower(path) LIKE '%.canvas'`,
  )
}
