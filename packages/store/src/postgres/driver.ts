import { setTimeout as sleep } from 'node:timers/promises'
import type { Logger } from '@stockpot/core'
import { StockpotError } from '@stockpot/core'
import { type Appended, type Driver, isLocked, type Keystrokes, type Sql, type Value } from '../driver.ts'
import { writeProbe } from '../tables/health.ts'
import { type Address, addressesOf } from './address.ts'
import { PostgresBus } from './bus.ts'
import { findDamage } from './damage.ts'
import { postgresDialect } from './dialect.ts'
import { isCollision } from './errors.ts'
import { type AtLock, appendKeystrokes } from './keystrokes.ts'
import { Pool } from './pool.ts'

const OLDEST_VERSION = 13
const ATTEMPTS = 8
/** The first half of our advisory locks' keys. The second is the schema, so that two stores can share a database. */
const locks = { migration: 0x53_74_6f_01, nodes: 0x53_74_6f_02 }

// Settings last for one transaction, so that they hold behind a pooler too. The timeouts free the locks of a node that
// has frozen or vanished, whether the server is waiting to hear from it or to write to it.
const BOUNDED = `SET LOCAL statement_timeout = '30s'; SET LOCAL idle_in_transaction_session_timeout = '10s';
  SET LOCAL tcp_user_timeout = '10s'`
// Long enough to queue behind another node's keystrokes, so that neither starves the other.
const IMPATIENT = "SET LOCAL lock_timeout = '30ms'"
const UNHURRIED = "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '10min'"
const DURABLE = `SELECT set_config('synchronous_commit', 'on', true)
  WHERE current_setting('synchronous_commit') NOT IN ('on', 'remote_apply')`
const WRITE = `BEGIN ISOLATION LEVEL READ COMMITTED; ${DURABLE}`
const READ = 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY'

/** The shared store. Each kind of work has its own connections, so that writers waiting for a lock starve nobody else. */
export class PostgresDriver implements Driver {
  readonly dialect = postgresDialect
  readonly bus: PostgresBus
  private readonly pools: Record<'reads' | 'writes' | 'keystrokes' | 'unhurried', Pool>

  private constructor(
    { pooled, direct }: ReturnType<typeof addressesOf>,
    reads: Pool,
    private readonly schema: number,
    logger: Logger | undefined,
  ) {
    const [writes, keystrokes, unhurried] = [new Pool(pooled, 4), new Pool(pooled, 1), new Pool(pooled, 1, 0)]
    this.pools = { reads, writes, keystrokes, unhurried }
    const greeting = `SELECT pg_advisory_lock_shared(${locks.nodes}, ${schema})`
    this.bus = new PostgresBus({ pooled, direct, schema, greeting, logger })
  }

  static async open(databaseUrl: string, logger?: Logger): Promise<PostgresDriver> {
    const addresses = addressesOf(databaseUrl)
    const reads = new Pool(addresses.pooled, 4)
    try {
      const schema = await reads.use((sql) => checkDatabase(sql, addresses.pooled, logger))
      return new PostgresDriver(addresses, reads, schema, logger)
    } catch (error) {
      await reads.close()
      throw error
    }
  }

  all<Row>(statement: string, values?: readonly Value[]): Promise<Row[]> {
    return this.pools.reads.use((sql) => sql.all(statement, values))
  }

  run(statement: string, values?: readonly Value[]): Promise<number> {
    return this.transaction((sql) => sql.run(statement, values))
  }

  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return untilClear(() => this.pools.writes.use((session) => session.within(`${WRITE}; ${BOUNDED}`, work)))
  }

  async appendKeystrokes(group: Keystrokes): Promise<Appended> {
    const append = (atLock: AtLock, settings: string): Promise<Appended> =>
      untilClear(() =>
        this.pools.keystrokes.use((session) =>
          session.within(`${WRITE}; ${settings}`, (sql) => appendKeystrokes(sql, group, atLock)),
        ),
      )
    try {
      return await append('', `${BOUNDED}; ${IMPATIENT}`)
    } catch (error) {
      if (!isLocked(error)) throw error
      return append('SKIP LOCKED', BOUNDED)
    }
  }

  snapshot<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.pools.reads.use((session) => session.within(`${READ}; ${BOUNDED}`, work))
  }

  survey<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.pools.unhurried.use((session) => session.within(`${READ}; ${UNHURRIED}`, work))
  }

  migration<T>(work: (sql: Sql, tables: string[]) => Promise<T>): Promise<T> {
    const begin = `${WRITE}; ${UNHURRIED}; SELECT pg_advisory_xact_lock(${locks.migration}, ${this.schema})`
    return this.pools.unhurried.use((session) =>
      session.within(begin, async (sql) => {
        const statement = 'SELECT tablename FROM pg_tables WHERE schemaname = current_schema()'
        const tables = (await sql.all<{ tablename: string }>(statement)).map(({ tablename }) => tablename)
        return work(sql, tables)
      }),
    )
  }

  async excludeNodes(sql: Sql): Promise<boolean> {
    const statement = `SELECT pg_try_advisory_xact_lock(${locks.nodes}, ${this.schema}) AS alone`
    // The server takes a moment to notice that a node has just left.
    for (let attempt = 0; attempt < 20; attempt++) {
      if ((await sql.all<{ alone: boolean }>(statement))[0]?.alone) return true
      await sleep(100)
    }
    return false
  }

  async numberFrom(sql: Sql, table: string, column: string, first: number): Promise<void> {
    await sql.run(`ALTER TABLE ${table} ALTER ${column} RESTART WITH ${first}`)
  }

  findDamage(): Promise<string[] | undefined> {
    return findDamage((work) => this.survey(work))
  }

  async checkHealth(): Promise<void> {
    this.bus.checkHealth()
    // A probe that waits for a standby keeps its lock, so later ones give up, and cannot use up the server's connections.
    const begin = `${WRITE}; ${BOUNDED}; SET LOCAL lock_timeout = '2s'`
    await this.pools.reads.use((session) => session.within(begin, (sql) => writeProbe(sql)))
  }

  async close(): Promise<void> {
    await Promise.all([this.bus.close(), ...Object.values(this.pools).map((pool) => pool.close())])
  }
}

/** Runs a transaction again for as long as it is rolled back only because of another one. */
async function untilClear<T>(transaction: () => Promise<T>): Promise<T> {
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    try {
      return await transaction()
    } catch (error) {
      if (!isCollision(error)) throw error
      await sleep(Math.random() * 20 * attempt)
    }
  }
  throw new StockpotError('unavailable', 'Other changes kept colliding with this one. Nothing was written: try again.')
}

/** Refuses a database that cannot keep our promises. Resolves to the number of the schema that holds the store. */
async function checkDatabase(sql: Sql, { name }: Address, logger: Logger | undefined): Promise<number> {
  type Facts = { version: number; encoding: string; fsync: string; standby: boolean; schema: number | null }
  const [{ version, encoding, fsync, standby, schema }] = (await sql.all<Facts>(
    `SELECT current_setting('server_version_num')::int / 10000 AS version, current_setting('fsync') AS fsync,
      current_setting('server_encoding') AS encoding, pg_is_in_recovery() AS standby,
      (SELECT oid::int FROM pg_namespace WHERE nspname = current_schema()) AS schema`,
  )) as [Facts]
  const unfit = (why: string): StockpotError => new StockpotError('unavailable', `PostgreSQL at ${name} ${why}`)
  if (version < OLDEST_VERSION) throw unfit(`is version ${version}. Upgrade it to ${OLDEST_VERSION} or later.`)
  if (encoding !== 'UTF8') throw unfit(`has the encoding ${encoding}. Create the database with ENCODING 'UTF8'.`)
  if (standby) throw unfit('is a standby. Point the database URL at the primary.')
  if (schema === null) throw unfit('has no schema that this user may use. Give Stockpot a database that its user owns.')
  if (fsync !== 'on') logger?.warn({}, 'PostgreSQL runs with fsync off, so a power cut can lose or damage the library')
  return schema
}
