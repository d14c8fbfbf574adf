import { StockpotError } from '@stockpot/core'
import { insertAll, type Keystrokes, type Sql, type Value } from '../driver.ts'
import { INSERT_UPDATES } from '../tables/log.ts'
import { packRun } from '../tables/log-runs.ts'
import type { Connection } from './connection.ts'

/** The file's `user_version`. Another layout of its rows needs another number. */
const LAYOUT = 0
/** Before each update: its document (6 bytes), and the lengths of its principal (1) and of itself (4), big-endian. */
const HEAD = 11

interface Buffered {
  group: number
  principal: string
  bytes: Uint8Array
}

/** How many of each document's waiting keystrokes were written into the log. */
type Filed = Map<number, number>

/**
 * Where keystrokes become durable: a small database beside the store, in which a whole group is one row. In the log they
 * would touch a page for every document typed in, and would wait for whichever transaction was open.
 *
 * They are filed into the log before any transaction, and only then dropped here. A crash in between files them twice,
 * which to Yjs is the same as once. Readers do not wait for that: they apply what is here on top of the log.
 */
export class Intake {
  /** Groups are numbered in order. These are the newest that was taken, and that is gone from here. */
  private taken: number
  private dropped = 0
  /** The waiting keystrokes, each with the number of its group, by document in the order of their first. */
  private readonly buffered: Map<number, Buffered[]>

  constructor(readonly connection: Connection) {
    const [{ user_version: layout }] = connection.allNow('PRAGMA user_version') as [{ user_version: number }]
    if (layout !== LAYOUT)
      throw new StockpotError('unavailable', `${connection.file} is from a newer release. Upgrade Stockpot.`)
    connection.exec('CREATE TABLE IF NOT EXISTS intake (number INTEGER PRIMARY KEY, bytes BLOB NOT NULL)')
    this.taken = connection.allNow<{ last: number | null }>('SELECT max(number) AS last FROM intake')[0]?.last ?? 0
    this.buffered = readIntake(connection)
  }

  /** How many documents have keystrokes here. */
  get waiting(): number {
    return this.buffered.size
  }

  /** Returns how many bytes it stored. */
  take(group: Keystrokes): number {
    const bytes = pack(group)
    this.connection.runNow('INSERT INTO intake (number, bytes) VALUES (?, ?)', [this.taken + 1, bytes])
    unpack(++this.taken, bytes, this.buffered)
    return bytes.length
  }

  updatesOf(document: number): Uint8Array[] {
    return this.buffered.get(document)?.map(({ bytes }) => bytes) ?? []
  }

  /**
   * Writes into the log what is waiting for the `most` documents that have waited longest. Once that has committed, pass
   * what this resolved to on to `drop`.
   */
  async file(sql: Sql, most = Infinity): Promise<Filed> {
    const filed: Filed = new Map()
    for (const [document, { length }] of this.buffered) if (filed.set(document, length).size >= most) break
    const rows: Value[][] = []
    for (const [document, count] of filed) {
      const [file] = await sql.all<{ revision: number }>(
        `UPDATE files SET revision = revision + ?, stale = 1 WHERE id = ? AND kind = 'document' AND purged = 0
          RETURNING revision`,
        [count, document],
      )
      if (!file) continue
      let revision = file.revision - count
      for (const { principal, run } of runsOf(this.buffered.get(document)?.slice(0, count) ?? [])) {
        revision += run.length
        rows.push([document, revision, principal, run.length, packRun(run)])
      }
    }
    await insertAll(sql, INSERT_UPDATES, rows)
    return filed
  }

  /** Forgets what the log has, and deletes the groups that it has whole. What it fails to delete, the next call does. */
  drop(filed: Filed = new Map()): void {
    const { buffered } = this
    for (const [document, count] of filed) {
      const rest = buffered.get(document)?.slice(count) ?? []
      buffered.delete(document)
      if (rest.length > 0) buffered.set(document, rest)
    }
    let upTo = this.taken
    for (const [oldest] of buffered.values()) upTo = Math.min(upTo, (oldest as Buffered).group - 1)
    if (this.dropped === upTo) return
    this.connection.runNow('DELETE FROM intake WHERE number <= ?', [upTo])
    this.dropped = upTo
  }
}

function runsOf(updates: readonly Buffered[]): { principal: string; run: Uint8Array[] }[] {
  const runs: ReturnType<typeof runsOf> = []
  for (const { principal, bytes } of updates) {
    const last = runs.at(-1)
    if (last?.principal === principal) last.run.push(bytes)
    else runs.push({ principal, run: [bytes] })
  }
  return runs
}

/** What an intake holds, by document. */
export function readIntake(connection: Connection): Map<number, Buffered[]> {
  const byDocument = new Map<number, Buffered[]>()
  const rows = connection.allNow<{ number: number; bytes: Uint8Array }>(
    'SELECT number, bytes FROM intake ORDER BY number',
  )
  for (const { number, bytes } of rows) unpack(number, bytes, byDocument)
  return byDocument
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

function unpack(group: number, row: Uint8Array, byDocument: Map<number, Buffered[]>): void {
  const packed = Buffer.from(row.buffer, row.byteOffset, row.length)
  const letters = packed.toString('latin1')
  for (let at = 0; at < packed.length; ) {
    const document = packed.readUIntBE(at, 6)
    const start = at + HEAD + packed.readUInt8(at + 6)
    const end = start + packed.readUInt32BE(at + 7)
    const update = { principal: letters.slice(at + HEAD, start), group, bytes: row.subarray(start, end) }
    const updates = byDocument.get(document)
    if (updates) updates.push(update)
    else byDocument.set(document, [update])
    at = end
  }
}
