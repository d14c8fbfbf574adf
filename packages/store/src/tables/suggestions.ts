import type { Effect, MarkRecord, NewSideEnds, SuggestionKind, SuggestionStatus, TypedVersion } from '@stockpot/core'
import { allIn, type Sql, type Value } from '../driver.ts'

/** A suggestion's record. A mark that people typed gets one, with no principal, when it is decided. */
export interface SuggestionRow extends MarkRecord {
  document: number
  kind: SuggestionKind
  principal: string | null
  author: string | null
  note: string | null
  status: SuggestionStatus
  changeSet: string | null
  /** Suggestions of one document that have the same group are decided as one. */
  group?: string
  createdAt: number | null
  /** If it was last changed by typing. They outlast a decision, which its editor may hear of late. */
  version?: TypedVersion
  ends?: NewSideEnds
  outcome?: { by: string; at: number; reason: string | null; effects: Effect[] }
}

export interface ChangeSetRow {
  id: string
  title: string
  note: string | null
  author: string
}

/** A record without its texts. */
export type Member = Pick<SuggestionRow, 'id' | 'document' | 'status'>

type Numbered = SuggestionRow & { number: number }

/** Records are read this much at a time, since one may be megabytes long. */
const BATCH = { rows: 256, bytes: 1024 * 1024 }

export class Suggestions {
  constructor(private readonly sql: Sql) {}

  private async where(condition: string, values: readonly Value[]): Promise<SuggestionRow[]> {
    const rows = await this.sql.all<{ body: string }>(`SELECT body FROM suggestions WHERE ${condition}`, values)
    return rows.map(({ body }) => JSON.parse(body))
  }

  async byId(id: string): Promise<SuggestionRow | undefined> {
    return (await this.where('id = ?', [id]))[0]
  }

  pendingIn(document: number): Promise<SuggestionRow[]> {
    return this.where("document = ? AND status = 'pending' ORDER BY number", [document])
  }

  inChangeSet(id: string): Promise<Member[]> {
    return this.sql.all('SELECT id, document, status FROM suggestions WHERE change_set = ? ORDER BY number', [id])
  }

  /** Records in the order that they were made, or its reverse, from just past the one numbered `after`. */
  async *each(query: {
    statuses?: readonly SuggestionStatus[]
    document?: number
    changeSet?: string
    after?: number
    newestFirst?: boolean
  }): AsyncGenerator<Numbered> {
    const { statuses, document, changeSet, newestFirst } = query
    const conditions = [
      statuses && `status IN (${statuses.map(() => '?').join()})`,
      document !== undefined && 'document = ?',
      changeSet !== undefined && 'change_set = ?',
      newestFirst ? 'number < ?' : 'number > ?',
    ]
    const values = [...(statuses ?? []), document, changeSet].filter((value) => value !== undefined)
    const from = `FROM suggestions WHERE ${conditions.filter(Boolean).join(' AND ')} ORDER BY number ${newestFirst ? 'DESC' : ''} LIMIT ?`
    let after = query.after ?? (newestFirst ? Number.MAX_SAFE_INTEGER : 0)
    for (;;) {
      const next = <Row>(columns: string, limit: number): Promise<Row[]> =>
        this.sql.all<Row>(`SELECT ${columns} ${from}`, [...values, after, limit])
      const sizes = await next<{ size: number }>('octet_length(body) AS size', BATCH.rows)
      let [count, bytes] = [0, 0]
      for (; count < sizes.length && bytes < BATCH.bytes; count++) bytes += sizes[count]?.size ?? 0
      if (count === 0) return
      for (const { number, body } of await next<{ number: number; body: string }>('number, body', count)) {
        after = number
        yield { ...JSON.parse(body), number }
      }
    }
  }

  /** A principal's records with these statuses, the latest outcome first, from just past `after`. */
  async *endedOf(query: {
    principal: string
    statuses: readonly SuggestionStatus[]
    after?: { at: number; number: number }
  }): AsyncGenerator<Numbered & { endedAt: number }> {
    const { principal, statuses } = query
    const statement = `SELECT id, number, ended_at AS at FROM suggestions
      WHERE principal = ? AND status IN (${statuses.map(() => '?').join()}) AND (ended_at, number) < (?, ?)
      ORDER BY ended_at DESC, number DESC LIMIT ${BATCH.rows}`
    let after = query.after ?? { at: Number.MAX_SAFE_INTEGER, number: 0 }
    for (;;) {
      const values = [principal, ...statuses, after.at, after.number]
      const keys = await this.sql.all<{ id: string; number: number; at: number }>(statement, values)
      for (const key of keys) {
        after = key
        const row = await this.byId(key.id)
        if (row) yield { ...row, number: key.number, endedAt: key.at }
      }
      if (keys.length < BATCH.rows) return
    }
  }

  /** Whether one of these suggestions, or of these change sets, moves a file. */
  async movesFile(column: 'id' | 'change_set', ids: readonly string[]): Promise<boolean> {
    // Inside a text the quotes would be escaped, so this matches only the field.
    const statement = `SELECT id FROM suggestions WHERE ${column} IN (…) AND body LIKE '%"kind":"file_move"%' LIMIT 1`
    return (await allIn(this.sql, statement, ids)).length > 0
  }

  /** What a principal has waiting for a decision, together with what it has withdrawn since a time. */
  async heldBy(principal: string, since: number): Promise<{ count: number; bytes: number }> {
    const [held] = await this.sql.all<{ count: number; bytes: number }>(
      `SELECT count(*) AS count, CAST(coalesce(sum(size), 0) AS BIGINT) AS bytes FROM (
        SELECT octet_length(body) AS size FROM suggestions CROSS JOIN files WHERE files.id = document
          AND principal = ? AND status = 'pending' AND deleted_at IS NULL AND pending > 0
        UNION ALL SELECT octet_length(body) FROM suggestions
          WHERE principal = ? AND status = 'withdrawn' AND ended_at > ?) AS held`,
      [principal, principal, since],
    )
    return held ?? { count: 0, bytes: 0 }
  }

  async put(row: SuggestionRow): Promise<void> {
    await this.sql.run(
      `INSERT INTO suggestions (id, document, status, change_set, principal, ended_at, body) VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET
          status = excluded.status, change_set = excluded.change_set, ended_at = excluded.ended_at, body = excluded.body`,
      [row.id, row.document, row.status, row.changeSet, row.principal, row.outcome?.at ?? null, JSON.stringify(row)],
    )
  }

  /** The documents that hold these suggestions, or the suggestions of these change sets. */
  async documentsOf(column: 'id' | 'change_set', ids: readonly string[]): Promise<number[]> {
    const statement = `SELECT DISTINCT document FROM suggestions WHERE ${column} IN (…)`
    return (await allIn<{ document: number }>(this.sql, statement, ids)).map(({ document }) => document)
  }

  async documentsInPendingSets(): Promise<number[]> {
    const statement = "SELECT DISTINCT document FROM suggestions WHERE status = 'pending' AND change_set IS NOT NULL"
    return (await this.sql.all<{ document: number }>(statement)).map(({ document }) => document)
  }

  async changeSets(ids: readonly string[]): Promise<Map<string, ChangeSetRow>> {
    const rows = await allIn<{ id: string; body: string }>(this.sql, 'SELECT * FROM change_sets WHERE id IN (…)', ids)
    return new Map(rows.map(({ id, body }) => [id, JSON.parse(body)]))
  }

  async addChangeSet(row: ChangeSetRow): Promise<void> {
    await this.sql.run('INSERT INTO change_sets (id, body) VALUES (?, ?)', [row.id, JSON.stringify(row)])
  }
}
