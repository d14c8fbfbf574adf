import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { messageOf, StockpotError } from '@stockpot/core'
import { isLocked } from '../driver.ts'
import { Connection } from './connection.ts'

export const LOCK_FILE = 'lock'

/**
 * Takes a folder for this process, until the returned function is called. It is a lock on a file, held by the operating
 * system, so it cannot outlive a killed process. If the folder is taken, the refusal has `details.inUse`.
 */
export function lockFolder(folder: string): () => void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
  } catch (cause) {
    throw new StockpotError('unavailable', `Cannot use the folder ${folder}: ${messageOf(cause)}. Choose another.`)
  }
  return hold(folder, new Connection(join(folder, LOCK_FILE)), 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
}

/** As `lockFolder`, for one who only reads. It writes nothing, and other readers may do the same meanwhile. */
export function shareFolder(folder: string): () => void {
  const file = join(folder, LOCK_FILE)
  if (!existsSync(file)) return () => {}
  return hold(folder, new Connection(`${pathToFileURL(file).href}?mode=ro`), 'BEGIN; SELECT * FROM sqlite_schema')
}

function hold(folder: string, lock: Connection, statements: string): () => void {
  try {
    lock.exec(statements)
  } catch (error) {
    lock.close()
    if (!isLocked(error)) throw error
    const message = `The folder ${folder} is in use by another Stockpot. Stop that one, or choose another folder.`
    throw new StockpotError('conflict', message, { inUse: true })
  }
  return () => lock.close()
}
