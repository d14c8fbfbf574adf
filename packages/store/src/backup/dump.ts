import type { Sql, Value } from '../driver.ts'
import type { Page } from './format.ts'

/** A page is read in one piece, and on SQLite nothing else runs meanwhile. */
const PAGE = { rows: 512, bytes: 512 * 1024 }

/** `search` is rebuilt by a restore, and `health` holds only what the last health check wrote. */
export const leftOut = ['search', 'health']

/**
 * What a backup holds: every other table. Each has the columns that order its rows, and an expression for how
 * large a row may be. One with no key is small, and is read whole.
 */
export const backedUp: Record<string, { key?: string; size?: string }> = {
  library: {},
  files: { key: 'id' },
  formats: { key: 'document', size: 'length(body)' },
  former_paths: { key: 'path_key, file' },
  updates: { key: 'document, revision', size: 'length(bytes)' },
  snapshots: { key: 'document', size: 'length(bytes)' },
  set_aside: {},
  contents: { key: 'file', size: 'length(bytes)' },
  chunks: { key: 'file, number', size: 'length(bytes)' },
  links: { key: 'document, name_key' },
  recipes: { key: 'document' },
  proposed_pictures: { key: 'document', size: 'length(bytes)' },
  suggestions: { key: 'number', size: 'length(body)' },
  change_sets: { key: 'id' },
  threads: { key: 'document, number', size: 'length(body)' },
  events: { key: 'sequence, number', size: 'length(body)' },
  versions: { key: 'document, revision', size: 'length(bytes) + coalesce(length(ids), 0)' },
  file_changes: { key: 'number', size: 'length(body)' },
  authorship: { key: 'document', size: 'length(body)' },
  principals: { key: 'id' },
  secrets: { key: 'hash' },
  entries: { key: 'ledger, name', size: 'length(body)' },
}

type Row = Record<string, Value>

/** Every row of the store that `sql` sees. */
export async function* dump(sql: Sql): AsyncGenerator<Page> {
  for (const [table, { key, size = '0' }] of Object.entries(backedUp)) {
    const pages = key ? pagesOf(sql, table, key, size) : [await sql.all<Row>(`SELECT * FROM ${table}`)]
    for await (const rows of pages) {
      if (rows[0]) yield { table, columns: Object.keys(rows[0]), rows: rows.map((row) => Object.values(row)) }
    }
  }
}

async function* pagesOf(sql: Sql, table: string, key: string, size: string): AsyncGenerator<Row[]> {
  const columns = key.split(', ')
  let after: Value[] = []
  const next = <T>(what: string, limit: number): Promise<T[]> => {
    const where = after.length > 0 ? `WHERE (${key}) > (${after.map(() => '?').join()})` : ''
    return sql.all<T>(`SELECT ${what} FROM ${table} ${where} ORDER BY ${key} LIMIT ?`, [...after, limit])
  }
  for (;;) {
    const sizes = await next<{ size: number }>(`${size} AS size`, PAGE.rows)
    if (sizes.length === 0) return
    for (const count of cut(sizes)) {
      const rows = await next<Row>('*', count)
      yield rows
      after = columns.map((column) => rows.at(-1)?.[column] as Value)
    }
  }
}

/** How many of these rows go in each page. */
function* cut(rows: readonly { size: number }[]): Generator<number> {
  let [count, bytes] = [0, 0]
  for (const { size } of rows) {
    count++
    bytes += size
    if (bytes < PAGE.bytes) continue
    yield count
    ;[count, bytes] = [0, 0]
  }
  if (count > 0) yield count
}
