import { StatementWorker } from './statement-worker.ts'
export async function findSqliteDamage(file: string): Promise<string[]> {
  // It has a thread to itself, so that checkpoints do not wait for it.
  const statements = new StatementWorker(file, 'PRAGMA query_only = ON')
  const outcome = await statements
    .run<{ integrity_check: string }>('PRAGMA integrity_check')
    .finally(() => statements.close())
  if ('error' in outcome) return [outcome.error]
  return outcome.rows.map((row) => row.integrity_check).filter((finding) => finding !== 'ok')
}
