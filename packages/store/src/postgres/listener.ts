import pg from 'pg'
import type { Address } from './address.ts'
import { Connector, checkHost } from './connector.ts'
import type { Endpoint } from './endpoints.ts'
import { explain } from './errors.ts'
import { Client, PATIENCE_MS } from './pool.ts'

/** One listening connection, for as long as it lasts. */
export class Listener {
  /** Resolves, to the reason, once the connection is of no more use. */
  readonly ended: Promise<unknown>
  private client: Client | undefined
  private closed = false
  private readonly commands: string[]
  private end: (reason: unknown) => void = () => {}
  private last: Promise<unknown>
  private next: Promise<void> | undefined

  constructor(address: Address, greeting: string, hear: (channel: string, payload: string) => void) {
    this.ended = new Promise((resolve) => {
      this.end = (reason) => resolve(explain(reason, address))
    })
    // A listener that has stopped reading keeps the server's one queue of notifications from being emptied.
    this.commands = ["SET tcp_user_timeout = '30s'", greeting]
    const connect = async (): Promise<void> => {
      const client = await new Connector(address).connect((endpoint) => this.connectTo(endpoint))
      client.on('error', (error) => this.close(error))
      client.on('notification', ({ channel, payload = '' }) => hear(channel, payload))
    }
    this.last = Promise.race([connect().catch((error) => this.close(error)), this.ended])
  }

  /** Resolves once it is in force, or the connection has ended. Commands that gather meanwhile share a round trip. */
  command(verb: 'LISTEN' | 'UNLISTEN', channel: string): Promise<void> {
    this.commands.push(`${verb} ${pg.escapeIdentifier(channel)}`)
    this.next ??= this.last.then(async () => {
      this.next = undefined
      await this.client?.query(this.commands.splice(0).join(';')).catch((error) => this.close(error))
    })
    this.last = this.next
    return this.next
  }

  close(reason: unknown): void {
    this.closed = true
    this.end(reason)
    this.drop()
  }

  private async connectTo(endpoint: Endpoint): Promise<Client> {
    if (this.closed) throw await this.ended
    const client = new Client({ ...endpoint.config, query_timeout: PATIENCE_MS })
    this.client = client
    try {
      await client.connect()
      await checkHost(client, endpoint)
      return client
    } catch (error) {
      this.drop()
      throw error
    }
  }

  private drop(): void {
    this.client?.end().catch(() => {})
    this.client?.drop()
  }
}
