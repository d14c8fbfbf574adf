import type { Logger } from '@stockpot/core'
import type { Driver } from './driver.ts'
import { CopyDriver } from './sqlite/copy-driver.ts'
import { SqliteDriver } from './sqlite/driver.ts'
import type { Parent } from './sqlite/worker-driver.ts'
import { SqliteWorkerDriver } from './sqlite/worker-driver.ts'
import { Store } from './store.ts'

/** A folder for SQLite, or the URL of a PostgreSQL database. With `copy`, the folder is only read, into a private copy. */
export type StoreLocation = { data: string; copy?: boolean } | { databaseUrl: string }

export async function openDriver(location: StoreLocation, logger?: Logger): Promise<Driver> {
  if (!('databaseUrl' in location)) return (location.copy ? CopyDriver : SqliteDriver).open(location.data)
  const { PostgresDriver } = await import('./postgres/driver.ts')
  return PostgresDriver.open(location.databaseUrl, logger)
}

export async function openStore(location: StoreLocation, logger?: Logger): Promise<Store> {
  const store = await Store.open(await openDriver(location, logger))
  // A crash or a full disk may have come between deleting for good and clearing the files.
  await store.driver.scrub?.().catch((error) => {
    logger?.warn({ err: error }, 'What was deleted for good is still in the data folder. The next start tries again')
  })
  return store
}

/** For a worker: the store that its parent process holds. */
export async function attachStore(location: StoreLocation, parent: Parent): Promise<Store> {
  return Store.attach('data' in location ? new SqliteWorkerDriver(location.data, parent) : await openDriver(location))
}
