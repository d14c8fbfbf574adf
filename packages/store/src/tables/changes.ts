import type { CharacterId, IdRange, Replacement } from '@stockpot/core'
import { insertAll, type Sql, type Value } from '../driver.ts'

/** How a suggestion stood in the text when it was decided. */
export interface DecidedMark {
  /** What accepting it does. */
  replacement: Replacement
  /** What rejecting it keeps, and its first character. */
  kept: IdRange[]
  first: CharacterId
  /** For a mark that people typed: the text before and after what is kept. */
  markup?: [opening: string, closing: string]
}

/** What one transaction, or one stretch of typing, did to one file. */
export type Change =
  | { kind: 'typed' | 'written'; replacements: Replacement[]; addedText: string }
  /** With no mark, it was a move or a deletion, or its marks were damaged. */
  | { kind: 'accepted' | 'rejected'; suggestion: string; author: string | null; mark?: DecidedMark; isNewFile: boolean }
  /** `hash` is that of the base view, or of an attachment's bytes. */
  | { kind: 'created'; hash: string }
  | { kind: 'moved'; from: string; to: string }
  | { kind: 'deleted' | 'restored' }

export interface ChangeRow {
  number: number
  file: number
  revision: number
  at: number
  principal: string
  /** False once it has been taken back. */
  standing: boolean
  change: Change
}

const INSERT = 'INSERT INTO file_changes (file, revision, at, principal, author, suggestion, standing, body) VALUES (…)'
/** A rejection changes no base view, so it is kept only to be undone by itself. */
const REVERTIBLE = `standing = 1 AND body NOT LIKE '{"kind":"rejected"%'`

/** Changes by who made them, each with what is needed to take it back. Unlike versions, they are never thinned. */
export class Changes {
  constructor(private readonly sql: Sql) {}

  private async where(condition: string, values: readonly Value[]): Promise<ChangeRow[]> {
    const rows = await this.sql.all<Omit<ChangeRow, 'change'> & { body: string }>(
      `SELECT number, file, revision, at, principal, standing, body FROM file_changes WHERE ${condition}`,
      values,
    )
    return rows.map(({ body, standing, ...row }) => ({ ...row, standing: Boolean(standing), change: JSON.parse(body) }))
  }

  async add(file: { id: number; revision: number }, principal: string, changes: readonly Change[]): Promise<void> {
    const rows = changes.map(({ kind, ...rest }): Value[] => {
      const [author, suggestion] = 'suggestion' in rest ? [rest.author, rest.suggestion] : [null, null]
      return [file.id, file.revision, Date.now(), principal, author, suggestion, 1, JSON.stringify({ kind, ...rest })]
    })
    if (rows.length > 0) await insertAll(this.sql, INSERT, rows)
  }

  async byNumber(number: number): Promise<ChangeRow | undefined> {
    return (await this.where('number = ?', [number]))[0]
  }

  /** The latest decision on a suggestion. */
  async decisionOn(suggestion: string): Promise<ChangeRow | undefined> {
    return (await this.where('suggestion = ? ORDER BY number DESC LIMIT 1', [suggestion]))[0]
  }

  /** Those to one file after one revision and up to another. */
  between(file: number, after: number, upTo: number): Promise<ChangeRow[]> {
    return this.where('file = ? AND revision > ? AND revision <= ? ORDER BY number', [file, after, upTo])
  }

  /** The standing changes that a principal made or suggested in a period, the newest first. */
  by(principal: string, since: number, until: number): Promise<Pick<ChangeRow, 'number' | 'file'>[]> {
    return this.sql.all(
      `SELECT number, file FROM file_changes WHERE at >= ? AND at <= ? AND (principal = ? OR author = ?)
        AND ${REVERTIBLE} ORDER BY number DESC`,
      [since, until, principal, principal],
    )
  }

  /** When each principal last changed each file, or had a suggestion accepted in it. */
  contributions(): Promise<{ principal: string; file: number; at: number }[]> {
    return this.sql.all(
      `SELECT principal, file, max(at) AS at FROM file_changes WHERE ${REVERTIBLE} GROUP BY principal, file UNION ALL
       SELECT author, file, max(at) FROM file_changes WHERE ${REVERTIBLE} AND author IS NOT NULL GROUP BY author, file`,
    )
  }

  async takeBack(number: number): Promise<void> {
    await this.sql.run('UPDATE file_changes SET standing = 0 WHERE number = ?', [number])
  }
}
