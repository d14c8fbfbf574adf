import { createHash } from 'node:crypto'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { LibraryRow } from '../tables/library.ts'
import type { Address } from './address.ts'
import { pack } from './packets.ts'
import { Pool } from './pool.ts'

const ANSWER_MS = 5000
/** While the database is slow, hints past this are dropped. */
const MOST_WAITING_CHARS = 16 * 1024 * 1024

/**
 * Sends hints, all that have gathered in one statement. It is apart from the commits that they tell of because NOTIFY
 * holds one lock for the whole server until its transaction ends, which would take in the flush to disk.
 */
export class Outbox {
  private readonly pool: Pool
  private waiting = new Map<string, string[]>()
  private chars = 0
  private knownPrefix: string | undefined
  private sending: Promise<void> | undefined

  constructor(
    address: Address,
    private readonly schema: number,
    private readonly node: string,
  ) {
    this.pool = new Pool(address, 1, ANSWER_MS)
  }

  /**
   * How the names of this store's channels start. PostgreSQL lets anyone who is connected listen and send on a channel
   * whose name they know, so the names come from the store's secret.
   */
  async prefix(): Promise<string> {
    this.knownPrefix ??= await this.pool.use(async (sql) => {
      const { secret } = await new LibraryRow(sql).read()
      return `stockpot_${createHash('sha256').update(`channels ${this.schema} ${secret}`).digest('hex').slice(0, 24)}_`
    })
    return this.knownPrefix
  }

  add(channel: string, message: string): void {
    if (this.chars > MOST_WAITING_CHARS) return
    this.chars += message.length
    const messages = this.waiting.get(channel)
    if (messages) messages.push(message)
    else this.waiting.set(channel, [message])
    this.sending ??= this.send()
  }

  async close(): Promise<void> {
    await this.sending
    await this.pool.close()
  }

  private async send(): Promise<void> {
    do {
      await nextTurn()
      const rows = [...this.waiting].flatMap(([channel, messages]) =>
        pack(this.node, messages).map((payload) => ({ channel, payload })),
      )
      this.waiting = new Map()
      this.chars = 0
      const statement =
        'SELECT count(pg_notify(? || channel, payload)) FROM json_to_recordset(?) AS hints (channel text, payload text)'
      // A hint may be lost. Lasting trouble shows when the node stops hearing its own heartbeat.
      await this.prefix()
        .then((prefix) => this.pool.use((sql) => sql.all(statement, [prefix, JSON.stringify(rows)])))
        .catch(() => {})
    } while (this.waiting.size > 0)
    this.sending = undefined
  }
}
