import type { Sql } from '../../driver.ts'
import { Contents } from '../../tables/contents.ts'

/** Format 1 kept an attachment as one value, of which neither database can read a part without reading all before it. */
export async function migrateAttachments(sql: Sql): Promise<void> {
  await sql.run(`CREATE TABLE chunks (
    file BIGINT NOT NULL, number BIGINT NOT NULL, bytes ${sql.dialect.bytes} NOT NULL, PRIMARY KEY (file, number))`)
  for (const { id } of await sql.all<{ id: number }>("SELECT id FROM files WHERE kind = 'attachment'")) {
    const [row] = await sql.all<{ bytes: Uint8Array }>('DELETE FROM contents WHERE file = ? RETURNING bytes', [id])
    if (row) await new Contents(sql).put(id, row.bytes)
  }
}
