import { randomBytes } from 'node:crypto'
import type { Sql } from '../driver.ts'

/** The write of a health check. Its bytes are new each time, since SQLite skips a write that changes nothing. */
export async function writeProbe(sql: Sql, bytes = 8): Promise<void> {
  const statement = 'INSERT INTO health (id, bytes) VALUES (1, ?) ON CONFLICT (id) DO UPDATE SET bytes = excluded.bytes'
  await sql.run(statement, [randomBytes(bytes)])
}
