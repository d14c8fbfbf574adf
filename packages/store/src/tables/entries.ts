import type { Sql } from '../driver.ts'

export interface Entry<T> {
  name: string
  owner: string
  updatedAt: number
  expiresAt: number | null
  value: T
}

type Stored = Omit<Entry<never>, 'value'> & { body: string }

const COLUMNS = 'name, owner, updated_at AS "updatedAt", expires_at AS "expiresAt", body'
const LIVE = '(expires_at IS NULL OR expires_at > ?)'

function toEntry<T>({ body, ...entry }: Stored): Entry<T> {
  return { ...entry, value: JSON.parse(body) }
}

/** JSON values by name, in ledgers: sessions, reads, OAuth state and chats. They live here so that any node has them. */
export class Entries {
  constructor(private readonly sql: Sql) {}

  async get<T>(ledger: string, name: string): Promise<Entry<T> | undefined> {
    const statement = `SELECT ${COLUMNS} FROM entries WHERE ledger = ? AND name = ? AND ${LIVE}`
    return (await this.sql.all<Stored>(statement, [ledger, name, Date.now()])).map(toEntry<T>)[0]
  }

  /** Locks a name until the transaction ends, whether or not it has a value. */
  async lock(ledger: string, name: string): Promise<void> {
    await this.sql.run(
      `INSERT INTO entries (ledger, name, owner, updated_at, expires_at, body) VALUES (?, ?, '', 0, 0, 'null')
        ON CONFLICT (ledger, name) DO UPDATE SET owner = entries.owner`,
      [ledger, name],
    )
  }

  /** An owner's entries, the most recently written first. */
  async of<T>(ledger: string, owner: string): Promise<Entry<T>[]> {
    const statement = `SELECT ${COLUMNS} FROM entries WHERE ledger = ? AND owner = ? AND ${LIVE} ORDER BY updated_at DESC`
    return (await this.sql.all<Stored>(statement, [ledger, owner, Date.now()])).map(toEntry<T>)
  }

  /** A whole ledger in the order of its names, read a few entries at a time, since one may be large. */
  async *every<T>(ledger: string): AsyncGenerator<Entry<T>> {
    const statement = `SELECT ${COLUMNS} FROM entries WHERE ledger = ? AND name > ? AND ${LIVE} ORDER BY name LIMIT 16`
    for (let after: string | undefined = ''; after !== undefined; ) {
      const page: Stored[] = await this.sql.all(statement, [ledger, after, Date.now()])
      yield* page.map(toEntry<T>)
      after = page.at(-1)?.name
    }
  }

  /** Changes a value and nothing else. An entry that has been removed stays so. */
  async rewrite<T>(ledger: string, name: string, value: T): Promise<void> {
    const statement = 'UPDATE entries SET body = ? WHERE ledger = ? AND name = ?'
    await this.sql.run(statement, [JSON.stringify(value), ledger, name])
  }

  async put<T>(ledger: string, { name, owner, updatedAt, expiresAt, value }: Entry<T>): Promise<void> {
    await this.sql.run(
      `INSERT INTO entries (ledger, name, owner, updated_at, expires_at, body) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (ledger, name) DO UPDATE SET owner = excluded.owner, updated_at = excluded.updated_at,
        expires_at = excluded.expires_at, body = excluded.body`,
      [ledger, name, owner, updatedAt, expiresAt, JSON.stringify(value)],
    )
  }

  async remove(ledger: string, name: string): Promise<boolean> {
    return (await this.sql.run('DELETE FROM entries WHERE ledger = ? AND name = ?', [ledger, name])) > 0
  }

  async removeOf(ledger: string, owner: string): Promise<void> {
    await this.sql.run('DELETE FROM entries WHERE ledger = ? AND owner = ?', [ledger, owner])
  }

  async removeExpired(now: number): Promise<void> {
    await this.sql.run('DELETE FROM entries WHERE expires_at <= ?', [now])
  }
}
