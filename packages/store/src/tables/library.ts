import type { Sql } from '../driver.ts'

export interface LibraryFacts {
  id: string
  epoch: string
  /** Signs receipts. */
  secret: string
  /** The owner's list, or null while it is the default one. */
  categories: string[] | null
}

/** The one row about the store as a whole. */
export class LibraryRow {
  constructor(private readonly sql: Sql) {}

  async read(): Promise<LibraryFacts> {
    type Row = Omit<LibraryFacts, 'categories'> & { categories: string | null }
    const [row] = await this.sql.all<Row>('SELECT id, epoch, secret, categories FROM library')
    const { categories, ...facts } = row as Row
    return { ...facts, categories: categories === null ? null : JSON.parse(categories) }
  }

  /** The next number of the change feed. Take it late: readers of the feed wait until this transaction has ended. */
  nextSequence(): Promise<number> {
    return this.sql.dialect.nextSequence(this.sql)
  }

  /** The number up to which every change has been committed. Later ones may be visible already, with gaps. */
  settledSequence(): Promise<number> {
    return this.sql.dialect.settledSequence(this.sql)
  }

  /** Holds back every other transaction that locks this name, until this one ends. `names` guards paths and slugs. */
  lock(name: 'names' | `suggester ${string}`): Promise<void> {
    return this.sql.dialect.lock(this.sql, name)
  }

  async setCategories(categories: string[]): Promise<void> {
    await this.sql.run('UPDATE library SET categories = ?', [JSON.stringify(categories)])
  }
}
