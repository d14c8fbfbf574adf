// Advisory locks have two keys. The first here is the id of one of the store's tables, so that two stores can share a database.
import { createHash } from 'node:crypto'
import type { Sql } from '../driver.ts'

export async function lock(sql: Sql, name: string): Promise<void> {
  const key = createHash('sha256').update(name).digest().readInt32BE()
  await sql.all("SELECT pg_advisory_xact_lock('files'::regclass::oid::int, ?)", [key])
}

// Transactions number their changes from a SEQUENCE, so none waits for another, and they may commit out of order. Each
// first takes a lock of its own, by which a reader finds it and waits for its end. A restore sets the base, `library.sequence`.
const NEXT = `
  WITH locked AS MATERIALIZED (
    SELECT pg_advisory_xact_lock('library'::regclass::oid::int, (txid_current() % 2147483648)::int))
  SELECT sequence + nextval('changes') AS sequence FROM locked, library`
const LATEST = 'SELECT sequence + last_value - (NOT is_called)::int AS sequence FROM changes, library'
const AWAIT_WRITERS = `
  SELECT count(pg_advisory_xact_lock_shared(classid::int, objid::int)) FROM pg_locks
  WHERE locktype = 'advisory' AND classid = 'library'::regclass::oid AND objsubid = 2 AND mode = 'ExclusiveLock'
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`

export async function nextSequence(sql: Sql): Promise<number> {
  const [{ sequence }] = (await sql.all(NEXT)) as [{ sequence: number }]
  return sequence
}

export async function settledSequence(sql: Sql): Promise<number> {
  const [{ sequence }] = (await sql.all(LATEST)) as [{ sequence: number }]
  await sql.all(AWAIT_WRITERS)
  return sequence
}
