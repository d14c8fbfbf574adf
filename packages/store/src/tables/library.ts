import type { Sql } from '../driver.ts'

export interface LibraryFacts {
  id: string
  epoch: string
  /** Signs receipts. */
  secret: string
  sequence: number
  /** The owner's list, or null while it is the default one. */
  categories: string[] | null
}

/** The one row about the store as a whole. */
export class LibraryRow {
  constructor(private readonly sql: Sql) {}

  async read(): Promise<LibraryFacts> {
    type Row = Omit<LibraryFacts, 'categories'> & { categories: string | null }
    const [row] = await this.sql.all<Row>('SELECT id, epoch, secret, sequence, categories FROM library')
    const { categories, ...facts } = row as Row
    return { ...facts, categories: categories === null ? null : JSON.parse(categories) }
  }

  /**
   * The next number of the change feed. It locks the row until the transaction ends, so numbers become visible in
   * order, and whoever holds one may check that a path or a slug is free and then take it.
   */
  async nextSequence(): Promise<number> {
    const [row] = await this.sql.all<{ sequence: number }>(
      'UPDATE library SET sequence = sequence + 1 RETURNING sequence',
    )
    return (row as { sequence: number }).sequence
  }

  /** The number up to which every change has been committed. Later ones may be visible already, with gaps. */
  async settledSequence(): Promise<number> {
    return (await this.read()).sequence
  }

  /** Holds back every other transaction that locks this name, until this one ends. */
  async lock(_name: string): Promise<void> {
    await this.nextSequence()
  }

  async setCategories(categories: string[]): Promise<void> {
    await this.sql.run('UPDATE library SET categories = ?', [JSON.stringify(categories)])
  }
}
