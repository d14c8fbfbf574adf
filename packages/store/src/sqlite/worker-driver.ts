import { join } from 'node:path'
import { Queue } from '@stockpot/core'
import type { Driver, Sql, Value, WriteLock } from '../driver.ts'
import { Connection } from './connection.ts'
import { findSqliteDamage } from './damage.ts'
import { DATABASE_FILE, INTAKE_FILE } from './data-folder.ts'
import { sqliteDialect } from './dialect.ts'
import { readIntake } from './intake.ts'
import { inTransaction, LOCK_PATIENCE_MS, WRITING } from './transactions.ts'

/** What a worker needs of the process that holds the data folder. */
export interface Parent {
  exclusively: WriteLock
  /** Throws once that process has died, so that the next one to hold the folder finds no transaction in its way. */
  checkAlive(): void
}

/** A worker's own connections to the embedded store. It writes only while its parent holds every other writer back. */
export class SqliteWorkerDriver implements Driver {
  readonly dialect = sqliteDialect
  readonly bus = undefined
  private readonly reader: Connection
  private readonly writer: Connection
  private readonly intake: Connection
  private readonly turns = new Queue()

  constructor(
    folder: string,
    private readonly parent: Parent,
  ) {
    const connect = (name: string, settings: string): Connection => {
      const connection = new Connection(join(folder, name))
      connection.exec(`PRAGMA busy_timeout = ${LOCK_PATIENCE_MS}; ${settings}`)
      return connection
    }
    this.writer = connect(DATABASE_FILE, `${WRITING}; PRAGMA wal_autocheckpoint = 0`)
    this.reader = connect(DATABASE_FILE, 'PRAGMA query_only = ON')
    this.intake = connect(INTAKE_FILE, 'PRAGMA query_only = ON')
  }

  all<Row>(statement: string, values?: readonly Value[]): Promise<Row[]> {
    return this.reader.all(statement, values)
  }

  run(statement: string, values?: readonly Value[]): Promise<number> {
    return this.transaction((sql) => sql.run(statement, values))
  }

  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const { parent, writer } = this
    return this.turns.run(() =>
      parent.exclusively(() => inTransaction(writer, 'BEGIN IMMEDIATE', 0, work, parent.checkAlive)),
    )
  }

  snapshot<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.turns.run(() => inTransaction(this.writer, 'BEGIN', 0, work))
  }

  bufferedUpdates(document: number): Uint8Array[] {
    return (
      readIntake(this.intake)
        .get(document)
        ?.map(({ bytes }) => bytes) ?? []
    )
  }

  findDamage(): Promise<string[]> {
    return findSqliteDamage(this.reader.file)
  }

  readonly appendKeystrokes = refuse
  readonly survey = refuse
  readonly migration = refuse
  readonly numberFrom = refuse
  readonly checkHealth = refuse

  async close(): Promise<void> {
    for (const connection of [this.intake, this.reader, this.writer]) connection.close()
  }
}

async function refuse(): Promise<never> {
  throw new Error('Only the process that holds the data folder does this')
}
