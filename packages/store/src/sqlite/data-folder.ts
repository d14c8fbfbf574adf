// The files of a data folder, and how to read them without changing them.
import { statSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { StockpotError } from '@stockpot/core'
import { type Connection, explain } from './connection.ts'

export const DATABASE_FILE = 'stockpot.db'
export const INTAKE_FILE = 'stockpot-intake.db'
export const INTAKE_IF_DAMAGED =
  'It holds only the last seconds of typing: stop Stockpot, move it and its -wal file away, and start again.'

export function sizeOf(file: string): number {
  try {
    return statSync(file).size
  } catch {
    // Whoever goes on to open it is told why that fails.
    return 0
  }
}

/**
 * Runs `work` with a database attached to `scratch` as `found`. Opened in the usual way, even read-only, a database gets
 * a -shm file, and closing it moves its -wal into it. This takes no locks, so the caller must hold the folder.
 */
export async function whileAttached<T>(
  scratch: Connection,
  file: string,
  work: () => Promise<T>,
  readsLog = sizeOf(`${file}-wal`) > 0,
): Promise<T> {
  // In exclusive mode SQLite keeps the log's index in memory, and a read-only file can only pretend to that lock.
  const withLog = `mode=ro&vfs=${process.platform === 'win32' ? 'win32-none' : 'unix-none'}`
  const uri = `${pathToFileURL(file).href}?${readsLog ? withLog : 'mode=ro&immutable=1'}`
  try {
    await scratch.all('PRAGMA locking_mode = EXCLUSIVE')
    await scratch.run('ATTACH ? AS found', [uri])
    return await work().finally(() => scratch.run('DETACH found'))
  } catch (error) {
    if (!(error instanceof StockpotError) || !error.cause) throw error
    throw explain(error.cause, file, file.endsWith(INTAKE_FILE) ? INTAKE_IF_DAMAGED : undefined)
  }
}

export async function tablesFound(scratch: Connection): Promise<string[]> {
  const tables = await scratch.all<{ name: string }>("SELECT name FROM found.sqlite_schema WHERE type = 'table'")
  return tables.map(({ name }) => name)
}
