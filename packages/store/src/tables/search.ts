import type { SearchTerms, Sql } from '../driver.ts'
import { underFolders } from './files.ts'

/** The database's own full-text index, over words that the caller has already folded. */
export class Search {
  constructor(private readonly sql: Sql) {}

  /** Words are separated by one space. */
  put(document: number, title: string, body: string): Promise<void> {
    return this.sql.dialect.index(this.sql, document, title, body)
  }

  remove(document: number): Promise<void> {
    return this.sql.dialect.unindex(this.sql, document)
  }

  /** The best hits first. */
  find(terms: SearchTerms, folders: readonly string[] | null, limit: number): Promise<{ id: number; path: string }[]> {
    const match = this.sql.dialect.match(terms)
    const within = underFolders(folders)
    return this.sql.all(
      `SELECT id, path FROM (${match.statement}) AS hits CROSS JOIN files
        WHERE files.id = hits.document AND ${within.condition} ORDER BY hits.rank, path_key LIMIT ?`,
      [...match.values, ...within.values, limit],
    )
  }
}
