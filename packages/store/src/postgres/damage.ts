import { messageOf } from '@stockpot/core'
import type { Driver } from '../driver.ts'

const AMCHECK = `
  SELECT extnamespace::regnamespace::text AS schema FROM pg_extension JOIN pg_proc ON pronamespace = extnamespace
  WHERE extname = 'amcheck' AND proname = 'bt_index_check' AND pronargs = 2 AND has_function_privilege(pg_proc.oid, 'EXECUTE')`
const INDEXES = `
  SELECT pg_class.oid AS id, relname AS name FROM pg_class JOIN pg_am ON pg_am.oid = relam
  WHERE relkind = 'i' AND amname = 'btree' AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())`

/** Checks every B-tree index against its table. Undefined without amcheck, which only a superuser can install. */
export async function findDamage(survey: Driver['survey']): Promise<string[] | undefined> {
  const [amcheck] = await survey((sql) => sql.all<{ schema: string }>(AMCHECK))
  if (!amcheck) return undefined
  const damage: string[] = []
  for (const { id, name } of await survey((sql) => sql.all<{ id: number; name: string }>(INDEXES))) {
    // amcheck reports by failing, so each index takes a transaction of its own.
    await survey((sql) => sql.all(`SELECT ${amcheck.schema}.bt_index_check(?::oid::regclass, true)`, [id])).catch(
      (error) => damage.push(`${name}: ${messageOf(error)}`),
    )
  }
  return damage
}
