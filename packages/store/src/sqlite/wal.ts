import { statSync } from 'node:fs'
import type { Sql } from '../driver.ts'
import { StatementWorker } from './statement-worker.ts'

/** A write-ahead log that has grown past this is moved into the database, and cut back to this. */
export const WAL_BYTES = 4 * 1024 * 1024

/** Checkpoints a write-ahead log on another thread. Left to SQLite, that would happen inside a COMMIT. */
export class Wal {
  private readonly file: string
  private readonly statements: StatementWorker
  private claimed = false

  constructor(database: string, settings: string) {
    this.file = `${database}-wal`
    this.statements = new StatementWorker(database, settings)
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
    await this.statements.run(statement).catch(() => writer.all(statement).catch(() => {}))
    this.claimed = false
  }

  close(): Promise<void> {
    return this.statements.close()
  }

  private isLong(): boolean {
    return (statSync(this.file, { throwIfNoEntry: false })?.size ?? 0) > WAL_BYTES
  }
}
