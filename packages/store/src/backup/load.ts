import { StockpotError } from '@stockpot/core'
import type { Driver, Sql } from '../driver.ts'
import { FORMAT, migrations } from '../migrations.ts'
import { randomName } from '../random-name.ts'
import { Tables } from '../store.ts'
import { backedUp, leftOut } from './dump.ts'
import type { BackupReader, Page } from './format.ts'

const ROWS_A_STATEMENT = 64
/** Ids were given out after the backup was made, and bookmarks and editors still hold them. New ones start past those. */
const SKIPPED_IDS = 100_000
const serials = [
  { table: 'files', column: 'id', sinceFormat: 1 },
  { table: 'suggestions', column: 'number', sinceFormat: 1 },
  { table: 'file_changes', column: 'number', sinceFormat: 2 },
]

/**
 * Fills an empty store from a backup, all or nothing. The tables are made as the backup's release had them, and then
 * migrated like any old store. `finish` runs last, in the same transaction.
 */
export async function load<T>(
  driver: Driver,
  reader: BackupReader,
  finish: (tables: Tables) => Promise<T>,
): Promise<T> {
  const { format } = await reader.heading()
  if (format > FORMAT) {
    const message = `This backup has format ${format}, from a newer release of Stockpot; this release reads up to format ${FORMAT}.`
    throw new StockpotError('invalid', `${message} Upgrade Stockpot, and restore it then.`)
  }
  return driver.migration(async (sql, tables) => {
    if (tables.includes('library')) await clear(driver, sql, tables)
    for (const migration of migrations.slice(0, format)) await migration(sql)
    await sql.run('DELETE FROM library')
    await insertAll(sql, reader)
    for (const { table, column } of serials.filter(({ sinceFormat }) => sinceFormat <= format)) {
      const [row] = await sql.all<{ last: number | null }>(`SELECT max(${column}) AS last FROM ${table}`)
      await driver.numberFrom(sql, table, column, (row?.last ?? 0) + 1 + SKIPPED_IDS)
    }
    for (const migration of migrations.slice(format)) await migration(sql)
    const libraries = await sql.run('UPDATE library SET format = ?, epoch = ?', [FORMAT, randomName(4)])
    if (libraries !== 1) throw reader.damaged('it holds no library')
    // On PostgreSQL the change feed's counter is in no table, so it is not in a backup.
    await sql.run(`UPDATE library SET sequence = (SELECT max(sequence) FROM (SELECT sequence FROM library
      UNION ALL SELECT sequence FROM files UNION ALL SELECT sequence FROM former_paths) AS used)`)
    return finish(new Tables(sql))
  })
}

/** A store that has only been started once, and so has its owner and nothing else, counts as empty. */
async function clear(driver: Driver, sql: Sql, tables: readonly string[]): Promise<void> {
  const [used] = await sql.all(
    `SELECT format FROM library
      WHERE format > ? OR EXISTS (SELECT id FROM files) OR (SELECT count(*) FROM principals) > 1`,
    [FORMAT],
  )
  if (used) {
    const message =
      'This store is not empty, and a restore never overwrites. Restore into a new data folder or database.'
    throw new StockpotError('conflict', message)
  }
  if ((await driver.excludeNodes?.(sql)) === false) {
    throw new StockpotError('conflict', 'A node is running on this database. Stop every node, and restore then.')
  }
  for (const table of tables)
    if (leftOut.includes(table) || Object.hasOwn(backedUp, table)) await sql.run(`DROP TABLE ${table}`)
}

async function insertAll(sql: Sql, reader: BackupReader): Promise<void> {
  let failure: unknown
  for await (const page of reader.pages()) {
    if (![page.table, ...page.columns].every((name) => /^[a-z_]+$/.test(name)))
      throw reader.damaged('a name is garbled')
    // A row that the database refuses may be damage, which only the checksum at the end can tell.
    failure ??= await insert(sql, page).catch((error) => error)
  }
  if (failure) throw failure
}

async function insert(sql: Sql, { table, columns, rows }: Page): Promise<void> {
  const places = `(${columns.map(() => '?').join()})`
  for (let start = 0; start < rows.length; start += ROWS_A_STATEMENT) {
    const some = rows.slice(start, start + ROWS_A_STATEMENT)
    await sql.run(`INSERT INTO ${table} (${columns.join()}) VALUES ${some.map(() => places).join()}`, some.flat())
  }
}
