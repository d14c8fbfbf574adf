import type { Dialect, Sql } from '../driver.ts'

async function sequenceFrom(sql: Sql, statement: string): Promise<number> {
  const [{ sequence }] = (await sql.all(statement)) as [{ sequence: number }]
  return sequence
}

export const sqliteDialect: Dialect = {
  serial: 'INTEGER PRIMARY KEY AUTOINCREMENT',
  key: 'INTEGER PRIMARY KEY',
  bytes: 'BLOB',
  clustered: 'WITHOUT ROWID',
  // A transaction holds the whole database.
  forUpdate: '',
  lock: async () => {},
  async nextFileIds(sql, count) {
    const statement = `SELECT max(coalesce(max(id), 0),
      coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'files'), 0)) AS sequence FROM files`
    const last = await sequenceFrom(sql, statement)
    return Array.from({ length: count }, (_, index) => last + 1 + index)
  },
  nextSequence: (sql) => sequenceFrom(sql, 'UPDATE library SET sequence = sequence + 1 RETURNING sequence'),
  settledSequence: (sql) => sequenceFrom(sql, 'SELECT sequence FROM library'),
  ownSchema: [
    "CREATE VIRTUAL TABLE search USING fts5(title, body, content='', contentless_delete=1, tokenize='ascii')",
  ],

  async index(sql, document, title, body) {
    await sql.run('INSERT OR REPLACE INTO search (rowid, title, body) VALUES (CAST(? AS INTEGER), ?, ?)', [
      document,
      title,
      body,
    ])
  },

  async unindex(sql, document) {
    await sql.run('DELETE FROM search WHERE rowid = CAST(? AS INTEGER)', [document])
  },

  match({ words, all }) {
    const query = words.map((word, index) => `"${word}"${index === words.length - 1 ? '*' : ''}`)
    return {
      statement: 'SELECT rowid AS document, bm25(search, 8, 1) AS rank FROM search WHERE search MATCH ?',
      values: [query.join(all ? ' AND ' : ' OR ')],
    }
  },
}
