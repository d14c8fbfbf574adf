import { Queue } from '@stockpot/core'
import pg from 'pg'
import { type Sql, type Value, withoutNul } from '../driver.ts'
import type { Address } from './address.ts'
import { Connector, checkHost } from './connector.ts'
import { postgresDialect, translate } from './dialect.ts'
import type { Endpoint } from './endpoints.ts'
import { explain } from './errors.ts'

const CONNECT_MS = 5000
/** How long to wait for a turn at a connection, or for an answer. Longer than the server's own statement timeout. */
export const PATIENCE_MS = 35_000

const types = new pg.TypeOverrides()
types.setTypeParser(pg.types.builtins.INT8, Number)

/** It sends no settings when it connects, and names no statements: a transaction pooler would refuse or lose them. */
export class Client extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({
      ...config,
      types,
      fallback_application_name: 'stockpot',
      connectionTimeoutMillis: CONNECT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
    })
    // Without a listener, an error between two queries would end the process. The next query reports it.
    this.on('error', () => {})
  }

  /** `end` waits for the server's goodbye, which a dead one never sends. */
  drop(): void {
    this.connection.stream.destroy()
  }
}

/** One borrowed connection. */
export class PooledClient implements Sql {
  readonly dialect = postgresDialect
  /** Whether the connection is in a state that nobody else should meet. */
  spoiled = false
  private readonly turns = new Queue()

  constructor(
    private readonly client: pg.ClientBase,
    private readonly address: Address,
  ) {}

  async all<Row>(statement: string, values: readonly Value[] = []): Promise<Row[]> {
    return (await this.query(translate(statement), values)).rows
  }

  async run(statement: string, values: readonly Value[] = []): Promise<number> {
    return (await this.query(translate(statement), values)).rowCount ?? 0
  }

  /** Runs `work` between `begin` and a commit. */
  async within<T>(begin: string, work: (sql: Sql) => Promise<T>): Promise<T> {
    try {
      await this.query(begin)
      const result = await work(this)
      // After a failed statement PostgreSQL answers COMMIT with a rollback, and with no error.
      if ((await this.query('COMMIT')).command === 'COMMIT') return result
      throw new Error('The transaction went on after a failed statement, and was rolled back')
    } catch (error) {
      if (!this.spoiled) await this.query('ROLLBACK').catch(() => {})
      throw error
    }
  }

  private query(text: string, values: readonly Value[] = []): Promise<pg.QueryResult> {
    return this.turns.run(() =>
      this.client.query(text, values.map(withoutNul)).catch((error) => {
        // Severity is translated, so a fatal error is told by its class.
        this.spoiled ||= !(error instanceof pg.DatabaseError) || /^(08|25|57P)/.test(error.code ?? '')
        throw explain(error, this.address)
      }),
    )
  }
}

/** Up to `size` connections for one kind of work, opened when they are needed. */
export class Pool {
  private readonly connector: Connector
  private readonly pools = new Map<Endpoint, pg.Pool>()
  private readonly checked = new WeakSet<pg.PoolClient>()

  constructor(
    private readonly address: Address,
    size: number,
    answerMs: number = PATIENCE_MS,
  ) {
    this.connector = new Connector(address)
    for (const endpoint of this.connector.endpoints) {
      const pool = new pg.Pool({
        ...endpoint.config,
        Client,
        max: size,
        connectionTimeoutMillis: PATIENCE_MS,
        query_timeout: answerMs,
        idleTimeoutMillis: 60_000,
      })
      // The pool drops an idle connection that has failed, and opens another when one is next needed.
      this.pools.set(
        endpoint,
        pool.on('error', () => {}),
      )
    }
  }

  async use<T>(work: (session: PooledClient) => Promise<T>): Promise<T> {
    const client = await this.connector.connect((endpoint) => this.borrow(endpoint))
    const session = new PooledClient(client, this.address)
    try {
      return await work(session)
    } finally {
      client.release(session.spoiled)
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.pools.values()].map((pool) => pool.ending || pool.end()))
  }

  private async borrow(endpoint: Endpoint): Promise<pg.PoolClient> {
    const client = await (this.pools.get(endpoint) as pg.Pool).connect()
    if (this.checked.has(client)) return client
    await checkHost(client, endpoint).catch((error) => {
      client.release(true)
      throw error
    })
    this.checked.add(client)
    return client
  }
}
