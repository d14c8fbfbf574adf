import { describe, onTestFinished } from 'vitest'
import { describeOnPostgres, newDatabase } from '../../../../test/support/postgres.ts'
import { temporaryFolder } from '../../../library/test/support/kitchen.ts'
import { openStore } from '../../src/open.ts'

export const newFolder = async () => ({ data: temporaryFolder() })

/** Runs the same tests on each kind of store. `newLocation` gives an empty one. */
export function describeBothStores(name, tests) {
  describe(`${name}, on SQLite`, () => tests(newFolder))
  describeOnPostgres(`${name}, on PostgreSQL`, () => tests(newDatabase))
}

/** A store that is closed when the test ends. */
export async function opened(location, logger = undefined) {
  const store = await openStore(location, logger)
  onTestFinished(() => store.close())
  return store
}

export function addFile(tables, path, more = {}) {
  const empty = { revision: 0, stale: false, sequence: 0, pending: 0, proposed: false, size: 0, hash: '' }
  const alive = { updatedAt: Date.now(), deletedAt: null, deletedBy: null }
  return tables.files.insert({ kind: 'document', path, ...empty, ...alive, ...more })
}

export function keystroke(...bytes) {
  return { principal: 'cook', typed: true, bytes: Uint8Array.from(bytes) }
}

/** A promise, and the function that resolves it. */
export function gate() {
  let open: () => void
  const passed = new Promise<void>((resolve) => {
    open = resolve
  })
  return { passed, open }
}
