import { type Dialect, insertAll, type Sql, type Value } from './driver.ts'

/** More rows than this are not kept for one table. */
const MOST_HELD = 1024

interface Held {
  table: string
  rows: Map<unknown, Value[]>
}

/**
 * A transaction whose inserts wait until a statement names their table, or until it ends, and then go in together. No
 * statement can tell: the schema has no view, trigger or foreign key through which it could reach a table unnamed.
 */
export class HeldRows implements Sql {
  readonly dialect: Dialect
  private readonly held = new Map<string, Held>()
  private inserting: Promise<void> | undefined

  constructor(private readonly sql: Sql) {
    this.dialect = sql.dialect
  }

  all<Row>(statement: string, values?: readonly Value[]): Promise<Row[]> {
    return this.release(statement)?.then(() => this.sql.all<Row>(statement, values)) ?? this.sql.all(statement, values)
  }

  run(statement: string, values?: readonly Value[]): Promise<number> {
    return this.release(statement)?.then(() => this.sql.run(statement, values)) ?? this.sql.run(statement, values)
  }

  hold(statement: string, row: Value[], key: unknown = row): Promise<void> | undefined {
    let held = this.held.get(statement)
    if (!held) {
      held = { table: statement.split(/\s/, 3)[2] as string, rows: new Map() }
      void this.release(held.table)
      this.held.set(statement, held)
    }
    return held.rows.set(key, row).size < MOST_HELD ? this.inserting : this.release(statement)
  }

  /** Inserts the rows of the tables that a statement names, or of all. Undefined if there is nothing to wait for. */
  release(statement?: string): Promise<void> | undefined {
    for (const [insert, { table, rows }] of this.held) {
      if (statement?.includes(table) === false) continue
      this.held.delete(insert)
      const inserting = Promise.resolve(this.inserting).then(() => insertAll(this.sql, insert, [...rows.values()]))
      this.inserting = inserting
      // A failure stays, so that it is thrown at every later statement and at the end.
      const done = (): void => {
        if (this.inserting === inserting) this.inserting = undefined
      }
      inserting.then(done, () => {})
    }
    return this.inserting
  }
}
