import type { CommentInfo, ThreadRecord, ThreadStatus } from '@stockpot/core'
import type { Sql, Value } from '../driver.ts'
import { underFolders } from './files.ts'

export interface CommentRow extends CommentInfo {
  principal: string
}

export interface ThreadRow extends ThreadRecord {
  document: number
  /** Orders the threads of a document. */
  number: number
  comments: CommentRow[]
  /** The ids of those who hear of a reply: its writers, those mentioned in it, and its suggestion's author. */
  participants: string[]
}

export interface ThreadFilter {
  folders: readonly string[] | null
  document?: number
  suggestion?: string
  status?: ThreadStatus
}

/** Threads are read this many at a time, since one may be long. */
const BATCH = 32
const MOST_RESOLVED_FOLLOWED = 50

export class Threads {
  constructor(private readonly sql: Sql) {}

  async byId(id: string): Promise<ThreadRow | undefined> {
    return (await this.where('id = ?', [id]))[0]
  }

  async onSuggestion(id: string): Promise<ThreadRow | undefined> {
    return (await this.where('suggestion = ?', [id]))[0]
  }

  openIn(document: number): Promise<ThreadRow[]> {
    return this.where("status = 'open' AND document = ? ORDER BY number", [document])
  }

  /** Those that are kept on their passages: the open ones, and the newest of the resolved ones, which may be reopened. */
  followedIn(document: number): Promise<ThreadRow[]> {
    const resolved = `SELECT number FROM threads WHERE status = 'resolved' AND document = ?
      ORDER BY number DESC LIMIT ${MOST_RESOLVED_FOLLOWED}`
    return this.where(`document = ? AND (status = 'open' OR number IN (${resolved})) ORDER BY number`, [
      document,
      document,
    ])
  }

  /** Those outside the trash, by document and then the oldest first, from just past `after`. */
  async *each(filter: ThreadFilter, after: Pick<ThreadRow, 'document' | 'number'>): AsyncGenerator<ThreadRow> {
    const { condition, values } = conditionFor(filter)
    const rest = `AND (document, number) > (?, ?) ORDER BY document, number LIMIT ${BATCH}`
    for (let last: typeof after | undefined = after; last; ) {
      const rows: ThreadRow[] = await this.where(`${condition} ${rest}`, [...values, last.document, last.number])
      yield* rows
      last = rows[BATCH - 1]
    }
  }

  /** Up to `most` of the documents that hold such threads. */
  async documentsWith(filter: ThreadFilter, most: number): Promise<number[]> {
    const { condition, values } = conditionFor(filter)
    const statement = `SELECT DISTINCT document FROM threads WHERE ${condition} LIMIT ?`
    return (await this.sql.all<{ document: number }>(statement, [...values, most])).map(({ document }) => document)
  }

  async put(row: ThreadRow): Promise<void> {
    await this.sql.run(
      `INSERT INTO threads (document, number, id, suggestion, status, body) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET status = excluded.status, body = excluded.body`,
      [row.document, row.number, row.id, row.suggestion_id, row.status, JSON.stringify(row)],
    )
  }

  private async where(condition: string, values: readonly Value[]): Promise<ThreadRow[]> {
    const rows = await this.sql.all<{ body: string }>(`SELECT body FROM threads WHERE ${condition}`, values)
    return rows.map(({ body }) => JSON.parse(body))
  }
}

function conditionFor({ folders, ...columns }: ThreadFilter): { condition: string; values: Value[] } {
  const visible = underFolders(folders)
  const given = (['document', 'suggestion', 'status'] as const).filter((name) => columns[name] !== undefined)
  return {
    condition: [
      ...given.map((name) => `${name} = ?`),
      `EXISTS (SELECT 1 FROM files WHERE files.id = threads.document AND ${visible.condition})`,
    ].join(' AND '),
    values: [...given.map((name) => columns[name] as Value), ...visible.values],
  }
}
