import { setTimeout as sleep } from 'node:timers/promises'
import { StockpotError } from '@stockpot/core'
import type { Sql } from '../driver.ts'
import { isLocked } from '../driver.ts'
import type { Connection } from './connection.ts'
import { WAL_BYTES } from './wal.ts'

export const LOCK_PATIENCE_MS = 5000
// FULL flushes every commit to the disk, so that what someone has seen survives a power cut too.
// On macOS it takes fullfsync as well, or the flush stops at the drive's cache.
export const DURABLE = 'PRAGMA synchronous = FULL; PRAGMA fullfsync = ON'
export const WRITING = `PRAGMA journal_mode = WAL; ${DURABLE}; PRAGMA journal_size_limit = ${WAL_BYTES}`

/** Runs `work` between `begin` and a commit. `check` may throw before any statement, to roll all of it back. */
export async function inTransaction<T>(
  connection: Connection,
  begin: string,
  deadline: number,
  work: (sql: Sql) => Promise<T>,
  check?: () => void,
): Promise<T> {
  const step = async <R>(statement: () => R): Promise<R> => {
    check?.()
    // After a full disk or an I/O error SQLite may roll back by itself, and would then commit each later statement alone.
    if (connection.inTransaction) return statement()
    throw new StockpotError('unavailable', 'The store gave up on this change, and wrote none of it. Try again.')
  }
  const sql: Sql = {
    dialect: connection.dialect,
    all: (statement, values) => step(() => connection.allNow(statement, values)),
    run: (statement, values) => step(() => connection.runNow(statement, values)),
  }
  await whenUnlocked(deadline, () => connection.runNow(begin))
  try {
    const result = await work(sql)
    await sql.run('COMMIT')
    return result
  } finally {
    if (connection.inTransaction) connection.exec('ROLLBACK')
  }
}

/** SQLite's own busy timeout would block the event loop while it waits. */
export async function whenUnlocked<T>(deadline: number, attempt: () => T): Promise<T> {
  for (;;) {
    try {
      return attempt()
    } catch (error) {
      if (!isLocked(error) || performance.now() >= deadline) throw error
      await sleep(20)
    }
  }
}
