import { join } from 'node:path'
import { isRefusal, Queue, StockpotError } from '@stockpot/core'
import type { Driver, Sql, Value } from '../driver.ts'
import { Connection } from './connection.ts'
import { DATABASE_FILE, INTAKE_FILE, sizeOf, tablesFound, whileAttached } from './data-folder.ts'
import { sqliteDialect } from './dialect.ts'
import { shareFolder } from './folder-lock.ts'
import { Intake } from './intake.ts'
import { checkFolder } from './preflight.ts'

/** The copy stays in memory up to this size. SQLite moves the rest to a nameless file among the temporary ones. */
const MEMORY_MB = 256

/**
 * A private copy of a stopped store, for getting a library out of a folder that cannot be written. The copy is migrated
 * and takes the intake's keystrokes as any store does, and is gone once it is closed. Its search index is empty.
 */
export class CopyDriver implements Driver {
  readonly dialect = sqliteDialect
  readonly bus = undefined
  private readonly turns = new Queue()

  private constructor(private readonly copy: Connection) {}

  static async open(folder: string): Promise<CopyDriver> {
    const release = shareFolder(folder)
    const copy = new Connection('')
    try {
      await checkFolder(folder)
      copy.exec(`PRAGMA cache_size = -${MEMORY_MB * 1024}; PRAGMA journal_mode = MEMORY`)
      for (const file of [DATABASE_FILE, INTAKE_FILE].map((name) => join(folder, name)))
        if (sizeOf(file) > 0) await whileAttached(copy, file, () => copyTables(copy))
      return new CopyDriver(copy)
    } catch (error) {
      copy.close()
      throw error
    } finally {
      release()
    }
  }

  all<Row>(statement: string, values?: readonly Value[]): Promise<Row[]> {
    return this.copy.all(statement, values)
  }

  run(statement: string, values?: readonly Value[]): Promise<number> {
    return this.transaction((sql) => sql.run(statement, values))
  }

  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.turns.run(async () => {
      await this.copy.run('BEGIN')
      try {
        const result = await work(this.copy)
        await this.copy.run('COMMIT')
        return result
      } finally {
        if (this.copy.inTransaction) await this.copy.run('ROLLBACK')
      }
    })
  }

  snapshot<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.transaction(work)
  }

  survey<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.transaction(work)
  }

  migration<T>(work: (sql: Sql, tables: string[]) => Promise<T>): Promise<T> {
    return this.transaction(async (sql) => {
      const tables = await sql.all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'")
      const result = await work(
        sql,
        tables.map(({ name }) => name),
      )
      await new Intake(this.copy).file(sql)
      return result
    })
  }

  readonly appendKeystrokes = refuse
  readonly numberFrom = refuse
  readonly findDamage = refuse
  readonly checkHealth = refuse

  close(): Promise<void> {
    return this.turns.run(() => this.copy.close())
  }
}

async function refuse(): Promise<never> {
  throw new StockpotError('unavailable', 'This is a copy of a store that cannot be written. It can only be read out.')
}

async function copyTables(copy: Connection): Promise<void> {
  const schema = await copy.all<{ sql: string }>(
    "SELECT sql FROM found.sqlite_schema WHERE sql IS NOT NULL AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'search_*'",
  )
  for (const { sql } of schema) await copy.run(sql)
  for (const name of await tablesFound(copy)) {
    if (/^(sqlite_|search($|_))/.test(name)) continue
    const table = `"${name.replaceAll('"', '""')}"`
    await copy.run(`INSERT INTO main.${table} SELECT * FROM found.${table}`).catch((error) => {
      if (!isRefusal(error) || !error.details?.unwritable) throw error
      const cause = `The store cannot be written, and a copy of over ${MEMORY_MB} MB found no room among the temporary files`
      throw new StockpotError('unavailable', `${cause}. Set TMPDIR (TMP on Windows) to a folder that has room.`)
    })
  }
}
