import { joinKeystrokes } from '@stockpot/core/keystrokes'
import { insertAll, type Keystrokes, type Sql, type Value } from '../driver.ts'
import { INSERT_UPDATES, type Update } from '../tables/log.ts'
import { giveWay } from '../turns.ts'
import type { Connection } from './connection.ts'

/** Before each update: its document (6 bytes), and the lengths of its principal (1) and of itself (4), big-endian. */
const HEAD = 11

/**
 * Where keystrokes become durable: a small database beside the store, in which a whole group is one row. In the log they
 * would touch a page for every document typed in, and would wait for whichever transaction was open.
 *
 * They are filed into the log before anything reads or writes it, and only then dropped here. A crash in between files
 * them twice, which to Yjs is the same as once.
 */
export class Intake {
  /** Groups are numbered in order. These are the newest that was taken, that the log has, and that is gone from here. */
  private taken: number
  private filed = 0
  private dropped = 0
  private previewed = false

  constructor(readonly connection: Connection) {
    connection.exec('CREATE TABLE IF NOT EXISTS intake (number INTEGER PRIMARY KEY, bytes BLOB NOT NULL)')
    this.taken = connection.allNow<{ last: number | null }>('SELECT max(number) AS last FROM intake')[0]?.last ?? 0
  }

  get waiting(): boolean {
    return this.taken > this.filed
  }

  /** Returns how many bytes it stored. */
  take(group: Keystrokes): number {
    const bytes = pack(group)
    this.connection.runNow('INSERT INTO intake (number, bytes) VALUES (?, ?)', [this.taken + 1, bytes])
    this.taken++
    return bytes.length
  }

  /**
   * As `file`, in a transaction that will be rolled back. Readers keep what they saw by its revision, so from now until
   * a filing commits, each keystroke keeps a revision to itself: joined with later ones, it would mean something else.
   */
  async preview(sql: Sql): Promise<void> {
    this.previewed = true
    await this.file(sql)
  }

  /** Writes what is waiting into the log. Once that has committed, pass what this resolved to on to `drop`. */
  async file(sql: Sql): Promise<number> {
    const last = this.taken
    const byDocument = new Map<number, Update[]>()
    const statement = 'SELECT bytes FROM intake WHERE number > ? ORDER BY number'
    for (const { bytes } of this.connection.allNow<{ bytes: Uint8Array }>(statement, [this.filed])) {
      unpack(bytes, byDocument)
      await giveWay()
    }
    const rows: Value[][] = []
    for (const [document, typed] of byDocument) {
      const updates = this.previewed ? typed : joinKeystrokes(typed)
      const [file] = await sql.all<{ revision: number }>(
        `UPDATE files SET revision = revision + ?, stale = 1 WHERE id = ? AND kind = 'document' AND purged = 0
          RETURNING revision`,
        [updates.length, document],
      )
      if (!file) continue
      let revision = file.revision - updates.length
      for (const { principal, bytes } of updates) rows.push([document, ++revision, principal, 1, bytes])
    }
    await insertAll(sql, INSERT_UPDATES, rows)
    return last
  }

  /** Forgets the groups that the log has. Whatever it fails to forget now, the next call does. */
  drop(upTo = this.filed): void {
    if (upTo > this.filed) this.previewed = false
    this.filed = upTo
    if (this.dropped === upTo) return
    this.connection.runNow('DELETE FROM intake WHERE number <= ?', [upTo])
    this.dropped = upTo
  }
}

function pack(group: Keystrokes): Buffer {
  let size = 0
  for (const updates of group.values())
    for (const { principal, bytes } of updates) size += HEAD + principal.length + bytes.length
  const packed = Buffer.allocUnsafe(size)
  let at = 0
  for (const [document, updates] of group) {
    for (const { principal, bytes } of updates) {
      at = packed.writeUIntBE(document, at, 6)
      at = packed.writeUInt8(principal.length, at)
      at = packed.writeUInt32BE(bytes.length, at)
      // Principals' ids are ASCII. For so few characters a loop beats a call into Node.
      for (let index = 0; index < principal.length; index++) packed[at++] = principal.charCodeAt(index)
      packed.set(bytes, at)
      at += bytes.length
    }
  }
  return packed
}

function unpack(row: Uint8Array, byDocument: Map<number, Update[]>): void {
  const packed = Buffer.from(row.buffer, row.byteOffset, row.length)
  const letters = packed.toString('latin1')
  for (let at = 0; at < packed.length; ) {
    const document = packed.readUIntBE(at, 6)
    const start = at + HEAD + packed.readUInt8(at + 6)
    const end = start + packed.readUInt32BE(at + 7)
    const update = { principal: letters.slice(at + HEAD, start), typed: true, bytes: row.subarray(start, end) }
    const updates = byDocument.get(document)
    if (updates) updates.push(update)
    else byDocument.set(document, [update])
    at = end
  }
}
