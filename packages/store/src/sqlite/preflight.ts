// Every refusal of a data folder that can be known before it is opened, since opening it changes its files.
import { accessSync, constants, existsSync } from 'node:fs'
import { join } from 'node:path'
import { StockpotError } from '@stockpot/core'
import { refuseNewerFormat } from '../formats/refuse-newer.ts'
import { FORMAT } from '../migrations.ts'
import { Connection, cannotWrite } from './connection.ts'
import { DATABASE_FILE, INTAKE_FILE, sizeOf, tablesFound, whileAttached } from './data-folder.ts'
import { LOCK_FILE, lockFolder } from './folder-lock.ts'
import { refuseNetworkShare } from './network-share.ts'

/** Takes a folder that is fit to open, until the returned function is called. Any other is left exactly as it was. */
export async function takeFolder(folder: string): Promise<() => void> {
  refuseNetworkShare(folder)
  refuseLeftovers(folder)
  // Locking makes a file. Until there is one, nobody is writing, so the rest can be looked at first.
  const mayBeInUse = (): boolean => existsSync(join(folder, LOCK_FILE))
  if (!mayBeInUse()) await checkFolder(folder).catch((error) => mayBeInUse() || Promise.reject(error))
  const unlock = lockFolder(folder)
  try {
    await checkFolder(folder)
    refuseUnwritable(folder)
    return unlock
  } catch (error) {
    unlock()
    throw error
  }
}

export async function checkFolder(folder: string): Promise<void> {
  const [database, intake] = [join(folder, DATABASE_FILE), join(folder, INTAKE_FILE)]
  refuseLeftovers(folder)
  if (sizeOf(database) === 0) return
  if (sizeOf(intake) === 0 && sizeOf(`${intake}-wal`) > 0) throw orphaned(`${intake}-wal`, INTAKE_FILE)
  const scratch = new Connection(':memory:')
  try {
    await refuseCutShort(scratch, database)
    const isStore = await whileAttached(scratch, database, () => checkDatabase(scratch))
    if (sizeOf(intake) === 0) return
    const holdsTyping = await whileAttached(scratch, intake, async () => {
      if (!(await tablesFound(scratch)).includes('intake')) return false
      return (await scratch.all('SELECT number FROM found.intake LIMIT 1')).length > 0
    })
    if (holdsTyping && !isStore) throw orphaned(intake, `${DATABASE_FILE} and its -wal file`)
  } finally {
    scratch.close()
  }
}

/** SQLite would open such a store all the same, for reading alone. */
function refuseUnwritable(folder: string): void {
  const files = [DATABASE_FILE, INTAKE_FILE].flatMap((name) => [name, `${name}-wal`]).map((name) => join(folder, name))
  for (const path of [folder, ...files].filter(existsSync)) {
    try {
      accessSync(path, constants.W_OK)
    } catch (cause) {
      throw new StockpotError('unavailable', cannotWrite(path), { unwritable: true }, { cause })
    }
  }
}

/** SQLite deletes the log of a database that is missing or empty, and the log may hold most of the library. */
function refuseLeftovers(folder: string): void {
  const names = [`${DATABASE_FILE}-wal`, INTAKE_FILE, `${INTAKE_FILE}-wal`]
  const leftover = names.map((name) => join(folder, name)).find((file) => sizeOf(file) > 0)
  // The database is looked at last: it is the first file that another process, making a new store, writes.
  if (leftover && sizeOf(join(folder, DATABASE_FILE)) === 0) throw orphaned(leftover, DATABASE_FILE)
}

function orphaned(file: string, missing: string): StockpotError {
  const what = file.includes(INTAKE_FILE) ? 'the last typing' : 'the last changes'
  return new StockpotError(
    'conflict',
    `${file} holds ${what} of a database that is missing or empty. Put ${missing} back, or choose another folder. Nothing was changed.`,
  )
}

/**
 * With a log beside it, SQLite does not notice that a file is cut short. A crash in the middle of a checkpoint leaves it
 * short too, but then the log has every page that it lacks.
 */
async function refuseCutShort(scratch: Connection, file: string): Promise<void> {
  const succeeds = (check: () => Promise<boolean>, readsLog: boolean): Promise<boolean> =>
    whileAttached(scratch, file, check, readsLog).catch(() => false)
  const isLongEnough = async (): Promise<boolean> => {
    const [pages] = await scratch.all<{ page_count: number }>('PRAGMA found.page_count')
    const [page] = await scratch.all<{ page_size: number }>('PRAGMA found.page_size')
    return (pages?.page_count ?? 0) * (page?.page_size ?? 0) <= sizeOf(file)
  }
  const isSound = async (): Promise<boolean> =>
    (await scratch.all<{ quick_check: string }>('PRAGMA found.quick_check(1)'))[0]?.quick_check === 'ok'
  if (sizeOf(`${file}-wal`) === 0 || (await succeeds(isLongEnough, false)) || (await succeeds(isSound, true))) return
  const message = `${file} is damaged, or cut short as by a copy that has not finished. Copy it again, or restore a backup. Nothing was changed.`
  throw new StockpotError('unavailable', message)
}

/** Resolves to whether the database holds a store yet. */
async function checkDatabase(scratch: Connection): Promise<boolean> {
  if (!(await tablesFound(scratch)).includes('library')) return false
  const [row] = await scratch.all<{ format: number }>('SELECT format FROM found.library')
  refuseNewerFormat(row?.format ?? 0, FORMAT)
  return true
}
