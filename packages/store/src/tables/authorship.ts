import type { Copy, IdEntry } from '@stockpot/core'
import { type Sql, upsert } from '../driver.ts'
import type { Update } from './log.ts'
import { type Run, unpackRuns } from './log-runs.ts'

/** Whose a document's characters are, by their Yjs ids. A sender is a principal's id, after `>` if it typed them. */
export interface AuthorshipRow {
  /** The log has been read up to here. */
  revision: number
  /** For each client, the clock below which every character is accounted for. Until it is set, the snapshot says. */
  clocks?: [client: number, clock: number][]
  senders?: IdEntry<string>[]
  /** What was sent, but still waits in the Y.Doc for a missing update. */
  waiting?: IdEntry<string>[]
  /** With the id of the principal that accepted them. */
  accepted?: IdEntry<string>[]
  copies?: Copy[]
}

export type SentUpdate = Update & { revision: number }

export class AuthorshipTable {
  constructor(private readonly sql: Sql) {}

  async of(document: number): Promise<AuthorshipRow> {
    const statement = 'SELECT revision, body FROM authorship WHERE document = ?'
    const [row] = await this.sql.all<{ revision: number; body: string }>(statement, [document])
    return row ? { ...JSON.parse(row.body), revision: row.revision } : { revision: 0 }
  }

  async put(document: number, { revision, ...body }: AuthorshipRow): Promise<void> {
    await upsert(
      this.sql,
      `INSERT INTO authorship (document, revision, body) VALUES (…)
        ON CONFLICT (document) DO UPDATE SET revision = excluded.revision, body = excluded.body`,
      [document, revision, JSON.stringify(body)],
    )
  }

  /** The updates that are still in a locked document's log, each with who sent it, and the state vector under them. */
  async logOf(document: number): Promise<{ vector: Uint8Array | undefined; updates: SentUpdate[] }> {
    const { sql } = this
    const [snapshot] = await sql.all<{ vector: Uint8Array }>('SELECT vector FROM snapshots WHERE document = ?', [
      document,
    ])
    const statement = 'SELECT revision, principal, typed, bytes FROM updates WHERE document = ? ORDER BY revision'
    const updates = unpackRuns(
      await sql.all<Run & { principal: string }>(statement, [document]),
      ({ principal, typed }, revision, bytes) => ({ revision, principal, typed: typed > 0, bytes }),
    )
    return { vector: snapshot?.vector, updates }
  }

  /** Who has typed in which documents since their logs were last compacted. */
  typists(): Promise<{ principal: string; file: number }[]> {
    return this.sql.all('SELECT DISTINCT principal, document AS file FROM updates WHERE typed > 0')
  }
}
