import { statSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { StockpotError } from '@stockpot/core/errors'
import type { Sql } from '../driver.ts'
import { Chores } from './chores.ts'

/** A write-ahead log that has grown past this is moved into the database, and cut back to this. */
export const WAL_BYTES = 4 * 1024 * 1024

/** Does a write-ahead log's slow work on other threads. Left to SQLite, it would happen inside a COMMIT. */
export class Wal {
  private readonly file: string
  private readonly chores: Chores
  private claimed = false

  constructor(database: string, settings: string) {
    this.file = `${database}-wal`
    this.chores = new Chores(database, settings)
  }

  /** Flushes what a large transaction has written so far, which leaves its COMMIT little to wait for. */
  async flushAhead(): Promise<void> {
    if (!this.isLong()) return
    // Closing a file drops the process's locks on it, but SQLite keeps none on this one.
    try {
      const handle = await open(this.file, 'r+')
      await handle.datasync().finally(() => handle.close())
    } catch (cause) {
      const message = `The disk that holds ${this.file} refused a write. Check that it is sound and not full.`
      throw new StockpotError('unavailable', message, { unwritable: true }, { cause })
    }
  }

  /** Whether the caller should see to a checkpoint. Until that has run, nobody else is told to. */
  claimCheckpoint(): boolean {
    if (this.claimed || !this.isLong()) return false
    this.claimed = true
    return true
  }

  /** If no thread can be had, `writer` does it. One that fails loses nothing, and the next commit asks for another. */
  async checkpoint(writer: Sql): Promise<void> {
    const statement = 'PRAGMA wal_checkpoint(PASSIVE)'
    await this.chores.run(statement).catch(() => writer.all(statement).catch(() => {}))
    this.claimed = false
  }

  close(): Promise<void> {
    return this.chores.close()
  }

  private isLong(): boolean {
    return (statSync(this.file, { throwIfNoEntry: false })?.size ?? 0) > WAL_BYTES
  }
}
