import type { EventInfo } from '@stockpot/core'
import { insertAll, type Sql, type Value } from '../driver.ts'
import { underFolders } from './files.ts'
import type { Place } from './visible-changes.ts'

/** The recipient of an event that is for everyone who may decide suggestions in its document. */
export const REVIEWERS = 'reviewers'

export interface NewEvent extends Omit<EventInfo, 'path' | 'at'> {
  recipient: string
  /** The id of the principal that caused it. */
  sender: string
  /** For a comment: those on whom its writer's credential depended. */
  makers?: string[]
}

export interface EventRow extends NewEvent {
  at: number
  place: Place
}

/** Whose events to read. */
export interface EventFilter {
  /** Null for every recipient but the reviewers. */
  recipient: string | null
  /** Also the reviewers' events in these folders since a time, except those that one principal caused. */
  reviewing?: { folders: readonly string[] | null; since: number; except: string }
}

interface Stored extends Place {
  at: number
  reason: string | null
  body: string
}

const BATCH = 128

/** Events, in the order of the change feed. A reason has a column of its own, so that a purge can clear it. */
export class EventsTable {
  constructor(private readonly sql: Sql) {}

  async add(sequence: number, events: readonly NewEvent[]): Promise<void> {
    const at = Date.now()
    const rows = events.map(({ reason, ...event }, number): Value[] => [
      ...[sequence, number, event.recipient, event.sender, event.document_id, at, event.change_set ?? null],
      reason ? JSON.stringify(reason) : null,
      JSON.stringify(event),
    ])
    const columns = 'sequence, number, recipient, sender, document, at, change_set, reason, body'
    await insertAll(this.sql, `INSERT INTO events (${columns}) VALUES (…)`, rows)
  }

  /** The oldest first, from just past a place and up to a sequence number. */
  after(filter: EventFilter, place: Place, upTo: number): AsyncGenerator<EventRow> {
    return this.each(filter, place, upTo, 'ASC')
  }

  /** The newest first, from just before a place. */
  before(filter: EventFilter, place: Place): AsyncGenerator<EventRow> {
    return this.each(filter, place, place.sequence, 'DESC')
  }

  /** The place of the last event up to a sequence number. */
  async lastPlace(upTo: number): Promise<Place> {
    const statement =
      'SELECT sequence, number AS id FROM events WHERE sequence <= ? ORDER BY sequence DESC, number DESC LIMIT 1'
    return (await this.sql.all<Place>(statement, [upTo]))[0] ?? { sequence: 0, id: 0 }
  }

  /** Events are in the order of time, so this reads only those that go and the first that stays. */
  async removeBefore(time: number): Promise<void> {
    const firstKept = 'SELECT sequence FROM events WHERE at >= ? ORDER BY sequence, number LIMIT 1'
    const [kept] = await this.sql.all<{ sequence: number }>(firstKept, [time])
    const end = kept?.sequence ?? Number.MAX_SAFE_INTEGER
    await this.sql.run('DELETE FROM events WHERE sequence < ? AND at < ?', [end, time])
  }

  private async *each(filter: EventFilter, from: Place, upTo: number, order: 'ASC' | 'DESC'): AsyncGenerator<EventRow> {
    const { condition, values } = conditionFor(filter)
    const statement = `SELECT sequence, number AS id, at, reason, body FROM events
      WHERE (${condition}) AND sequence <= ? AND (sequence, number) ${order === 'ASC' ? '>' : '<'} (?, ?)
      ORDER BY sequence ${order}, number ${order} LIMIT ${BATCH}`
    for (let last: Place | undefined = from; last; ) {
      const rows: Stored[] = await this.sql.all(statement, [...values, upTo, last.sequence, last.id])
      yield* rows.map(toEvent)
      last = rows[BATCH - 1]
    }
  }
}

function toEvent({ sequence, id, at, reason, body }: Stored): EventRow {
  const event: NewEvent = JSON.parse(body)
  return {
    ...event,
    ...(event.type === 'decision' && { reason: reason && JSON.parse(reason) }),
    at,
    place: { sequence, id },
  }
}

function conditionFor({ recipient, reviewing }: EventFilter): { condition: string; values: Value[] } {
  const own = { condition: recipient === null ? 'recipient <> ?' : 'recipient = ?', values: [recipient ?? REVIEWERS] }
  if (!reviewing) return own
  const visible = underFolders(reviewing.folders)
  return {
    condition: `${own.condition} OR (recipient = ? AND sender <> ? AND at >= ?
      AND EXISTS (SELECT 1 FROM files WHERE files.id = events.document AND ${visible.condition}))`,
    values: [...own.values, REVIEWERS, reviewing.except, reviewing.since, ...visible.values],
  }
}
