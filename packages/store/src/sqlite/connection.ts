// With statement-worker.ts, all that names the SQLite binding. It has the interface of node:sqlite, which can replace it on Node 22.
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite'
import { messageOf, StockpotError } from '@stockpot/core'
import { type Sql, type Value, withoutNul } from '../driver.ts'
import { sqliteDialect } from './dialect.ts'

const IF_DAMAGED = 'Run `stockpot doctor`, or restore a backup.'

const troubles: [RegExp, 'locked' | 'unwritable' | 'damaged', (file: string, ifDamaged: string) => string][] = [
  [/is locked|is busy/, 'locked', (file) => `Another program has locked ${file}. Close it, and try again.`],
  [/disk is full/, 'unwritable', (file) => `The disk that holds ${file} is full. Free some space, and try again.`],
  [
    /disk I\/O/,
    'unwritable',
    (file) => `The disk that holds ${file} refused a read or a write. Check that it is sound and not full.`,
  ],
  [
    /malformed|not a database|no such (table|column)/,
    'damaged',
    (file, ifDamaged) => `${file} is damaged. ${ifDamaged}`,
  ],
  [/readonly|unable to open/, 'unwritable', cannotWrite],
]

export function cannotWrite(file: string): string {
  return `${file} cannot be opened for writing. Check its owner and permissions.`
}

/** What SQLite threw, as something to act on. Any other error is a fault of ours, and is passed on as it is. */
export function explain(cause: unknown, file: string, ifDamaged = IF_DAMAGED): unknown {
  const trouble = troubles.find(([pattern]) => pattern.test(messageOf(cause)))
  if (!trouble) return cause
  const [, kind, describe] = trouble
  return new StockpotError('unavailable', describe(file, ifDamaged), { [kind]: true }, { cause })
}

export class Connection implements Sql {
  readonly dialect = sqliteDialect
  private readonly database: DatabaseSyncInstance
  private readonly statements = new Map<string, StatementSyncInstance>()

  constructor(
    readonly file: string,
    private readonly ifDamaged = IF_DAMAGED,
  ) {
    this.database = this.explained(() => new DatabaseSync(file))
  }

  async all<Row>(statement: string, values?: readonly Value[]): Promise<Row[]> {
    return this.allNow(statement, values)
  }

  async run(statement: string, values?: readonly Value[]): Promise<number> {
    return this.runNow(statement, values)
  }

  allNow<Row>(statement: string, values: readonly Value[] = []): Row[] {
    return this.explained(() => this.prepared(statement).all(...values.map(bindable)) as Row[])
  }

  runNow(statement: string, values: readonly Value[] = []): number {
    return this.explained(() => Number(this.prepared(statement).run(...values.map(bindable)).changes))
  }

  exec(statements: string): void {
    this.explained(() => this.database.exec(statements))
  }

  get inTransaction(): boolean {
    return this.database.isOpen && this.database.isTransaction
  }

  close(): void {
    this.statements.clear()
    if (this.database.isOpen) this.database.close()
  }

  private prepared(statement: string): StatementSyncInstance {
    let prepared = this.statements.get(statement)
    if (!prepared) {
      // SQLite plans for the value of a bare parameter after LIMIT, and so would prepare the statement again at each run.
      prepared = this.database.prepare(statement.replaceAll('LIMIT ?', 'LIMIT ? + 0'))
      this.statements.set(statement, prepared)
    }
    return prepared
  }

  private explained<T>(work: () => T): T {
    try {
      return work()
    } catch (cause) {
      throw explain(cause, this.file, this.ifDamaged)
    }
  }
}

// The binding stores a zero-length array as NULL unless it has memory behind it.
const noBytes = new Uint8Array(new ArrayBuffer(1), 0, 0)

function bindable(value: Value): Value {
  return value instanceof Uint8Array && value.length === 0 ? noBytes : withoutNul(value)
}
