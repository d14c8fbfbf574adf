import { hash } from 'node:crypto'
import { folderOf, joinPath, pathKey } from '@stockpot/core'
import type { Sql } from '../driver.ts'
import type { SuggestionRow } from './suggestions.ts'

/** The tables that hold something of one file, each with the column that names it. */
export const heldByFile: Record<string, string> = {
  formats: 'document',
  updates: 'document',
  snapshots: 'document',
  set_aside: 'document',
  contents: 'file',
  chunks: 'file',
  links: 'document',
  recipes: 'document',
  proposed_pictures: 'document',
  suggestions: 'document',
  threads: 'document',
  events: 'document',
  versions: 'document',
  file_changes: 'file',
  authorship: 'document',
}

/** The ledgers that hold documents' text, under names that start with the document's id and a space. */
const LEDGERS = ['read-texts', 'trash-ties']
const UNTITLED = 'Suggested changes'

/** What a tombstone keeps of a path: the folder, which says who may hear of it, and enough to know the path again. */
export function maskedPath(path: string): string {
  const key = pathKey(path)
  return joinPath(folderOf(key), hash('sha256', key))
}

/**
 * A file that is deleted for good leaves its row, with no name and no text. The change feed reports it as removed, and
 * an editor that still holds it is known by its Yjs client ids.
 */
export class Tombstones {
  constructor(private readonly sql: Sql) {}

  /** Makes a tombstone of a locked file in the trash. A document's log becomes `state`, which must hold no text. */
  async replace(
    file: { id: number; path: string; revision: number },
    state: { vector: Uint8Array; bytes: Uint8Array } | undefined,
  ): Promise<void> {
    const { sql } = this
    const { id } = file
    await this.leaveChangeSets(id)
    for (const [table, column] of Object.entries(heldByFile))
      await sql.run(`DELETE FROM ${table} WHERE ${column} = ?`, [id])
    await sql.dialect.unindex(sql, id)
    // "!" is the character after the space.
    for (const ledger of LEDGERS)
      await sql.run('DELETE FROM entries WHERE ledger = ? AND name > ? AND name < ?', [ledger, `${id} `, `${id}!`])

    const former = await sql.all<{ path_key: string }>('SELECT path_key FROM former_paths WHERE file = ?', [id])
    for (const { path_key: key } of former)
      await sql.run('UPDATE former_paths SET path_key = ? WHERE path_key = ? AND file = ?', [maskedPath(key), key, id])
    // With a new revision, a replica in any node's memory is replaced when it is next used.
    const revision = file.revision + 1
    await sql.run(
      `UPDATE files SET purged = 1, path = ?, name_key = '', revision = ?, stale = 0, pending = 0, size = 0, hash = '',
        other_shapes = NULL WHERE id = ?`,
      [maskedPath(file.path), revision, id],
    )
    if (!state) return
    const statement = 'INSERT INTO snapshots (document, revision, vector, bytes) VALUES (?, ?, ?, ?)'
    await sql.run(statement, [id, revision, state.vector, state.bytes])
  }

  /** Call it last in the transaction, since it locks the library row. The driver's `scrub` then has work to do. */
  async requireScrub(): Promise<void> {
    await this.sql.run('UPDATE library SET scrub_due = 1')
  }

  /** A set that goes on with other documents loses its title, note and reason, which may quote this one. */
  private async leaveChangeSets(document: number): Promise<void> {
    const sets = await this.sql.all<{ id: string; body: string }>(
      'SELECT id, body FROM change_sets WHERE id IN (SELECT change_set FROM suggestions WHERE document = ?)',
      [document],
    )
    for (const { id, body } of sets) {
      const others = await this.sql.all<{ id: string; body: string }>(
        `SELECT id, body FROM suggestions WHERE change_set = ? AND document <> ? ${this.sql.dialect.forUpdate}`,
        [id, document],
      )
      for (const other of others) {
        const row: SuggestionRow = JSON.parse(other.body)
        const bare: SuggestionRow = { ...row, note: null, outcome: row.outcome && { ...row.outcome, reason: null } }
        await this.sql.run('UPDATE suggestions SET body = ? WHERE id = ?', [JSON.stringify(bare), other.id])
      }
      await this.sql.run('UPDATE events SET reason = NULL WHERE change_set = ?', [id])
      if (others.length === 0) {
        await this.sql.run('DELETE FROM change_sets WHERE id = ?', [id])
        continue
      }
      const untitled = JSON.stringify({ ...JSON.parse(body), title: UNTITLED, note: null })
      await this.sql.run('UPDATE change_sets SET body = ? WHERE id = ?', [untitled, id])
    }
  }
}
