import { join } from 'node:path'
import { isLocked } from '../../src/driver.ts'
import { Connection } from '../../src/sqlite/connection.ts'
import { DATABASE_FILE } from '../../src/sqlite/data-folder.ts'

/** Whether a transaction is writing to the store in this data folder. */
export function isWriteLocked(data: string) {
  const connection = new Connection(join(data, DATABASE_FILE))
  try {
    connection.exec('BEGIN IMMEDIATE; ROLLBACK')
    return false
  } catch (error) {
    if (isLocked(error)) return true
    throw error
  } finally {
    connection.close()
  }
}
