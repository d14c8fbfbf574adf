import type { Sql } from '../driver.ts'
import { underFolders } from './files.ts'

/** A place in the change feed. */
export interface Place {
  sequence: number
  id: number
}

/** The change feed as a reader sees it who is limited to folders. */
export class VisibleChanges {
  constructor(private readonly sql: Sql) {}

  /**
   * The files in these folders, and those that have left them, in feed order from just after a place. A file that has
   * left keeps the place of its leaving, whatever happens to it later.
   */
  after(folders: readonly string[], { sequence, id }: Place, limit: number): Promise<Place[]> {
    const { condition, values } = underFolders(folders)
    return this.sql.all<Place>(
      `SELECT sequence, id FROM (
          SELECT sequence, id FROM files WHERE sequence >= ? AND ${condition}
          UNION ALL
          SELECT max(sequence) AS sequence, file AS id FROM former_paths
            WHERE sequence >= ? AND ${condition}
            AND NOT EXISTS (SELECT 1 FROM files WHERE files.id = former_paths.file AND ${condition})
            GROUP BY file
        ) AS places WHERE (sequence, id) > (?, ?) ORDER BY sequence, id LIMIT ?`,
      [sequence, ...values, sequence, ...values, ...values, sequence, id, limit],
    )
  }

  /** The keys of the paths at which anything has changed since a sequence number. */
  async pathsAfter(sequence: number): Promise<string[]> {
    const rows = await this.sql.all<{ path_key: string }>(
      `SELECT path_key FROM files WHERE sequence > ? AND path_key IS NOT NULL
        UNION ALL SELECT path_key FROM former_paths WHERE sequence > ?`,
      [sequence, sequence],
    )
    return rows.map((row) => row.path_key)
  }

  /** Lists the files in a folder again, for readers who have just come to see it. */
  async repeat(folder: string, sequence: number): Promise<void> {
    const { condition, values } = underFolders([folder])
    await this.sql.run(`UPDATE files SET sequence = ? WHERE ${condition}`, [sequence, ...values])
  }
}
