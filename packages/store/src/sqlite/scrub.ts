import { type Connection, explain } from './connection.ts'
import { StatementWorker } from './statement-worker.ts'

const EMPTY_LOG = 'PRAGMA wal_checkpoint(TRUNCATE)'
/** The checkpoint waits this long for readers to leave the log. */
const PATIENT = 'PRAGMA busy_timeout = 10000'

/**
 * Rewrites a database with only its present rows, and empties its write-ahead log. Deleted rows otherwise stay in free
 * pages, in the gaps of pages that are in use, and in the log. `secure_delete` covers neither the gaps that rebalancing
 * leaves nor what was deleted before it was on. It runs on a thread of its own, and nothing else may write meanwhile.
 */
export async function rewrite({ file }: Connection, settings: string, first: readonly string[] = []): Promise<void> {
  const statements = new StatementWorker(file, `${settings}; ${PATIENT}`)
  try {
    for (const statement of [...first, 'VACUUM', EMPTY_LOG]) {
      const outcome = await statements.run<{ busy?: number }>(statement)
      if ('error' in outcome) {
        // A rewrite that found no room leaves its half in the log, where it fills the disk.
        await statements.run(EMPTY_LOG)
        throw explain(new Error(outcome.error), file)
      }
      if (outcome.rows[0]?.busy) throw explain(new Error('The database is busy'), file)
    }
  } finally {
    await statements.close()
  }
}

/** As `rewrite`, for a database so small that the work need not leave its connection. */
export async function rewriteSmall(connection: Connection): Promise<void> {
  await connection.run('VACUUM')
  const [outcome] = await connection.all<{ busy: number }>(EMPTY_LOG)
  if (outcome?.busy) throw explain(new Error('The database is busy'), connection.file)
}
