import type { Driver, Sql } from './driver.ts'
import { toFormat1 } from './formats/format-1.ts'
import { toFormat2 } from './formats/format-2.ts'
import { refuseNewerFormat } from './formats/refuse-newer.ts'

/**
 * Migration N takes a store from format N − 1 to format N. A released one is never changed: add another.
 * Times are milliseconds since 1970. Columns named `body` hold JSON.
 */
export const migrations: ((sql: Sql, driver?: Driver) => Promise<void>)[] = [toFormat1, toFormat2]

export const FORMAT = migrations.length

/** Brings a store up to this release's format. Resolves to whether the store is new. */
export function migrate(driver: Driver): Promise<boolean> {
  return driver.migration(async (sql, tables) => {
    const [row] = tables.includes('library') ? await sql.all<{ format: number }>('SELECT format FROM library') : []
    const format = row?.format ?? 0
    refuseNewerFormat(format, FORMAT)
    for (const migration of migrations.slice(format)) await migration(sql, driver)
    if (format < FORMAT) await sql.run('UPDATE library SET format = ?', [FORMAT])
    return format === 0
  })
}
