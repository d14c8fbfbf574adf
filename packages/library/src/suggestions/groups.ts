import { documentOfLoose, isRefusal, type Principal } from '@stockpot/core'
import type { Tables } from '@stockpot/store'
import { findChangeSet } from './listing.ts'

/** Suggestions that one transaction takes: members of one change set, or else those of one document. */
export interface Group {
  changeSet: string | undefined
  ids: string[]
}

export async function documentOf(tables: Tables, id: string): Promise<number | undefined> {
  return documentOfLoose(id) ?? (await tables.suggestions.byId(id))?.document
}

/** Whether a change set exists for this principal. If not, its members count as single suggestions. */
export function seesChangeSet(tables: Tables, principal: Principal, id: string): Promise<boolean> {
  return findChangeSet(tables, principal, id).then(
    () => true,
    (error) => (isRefusal(error, 'not_found') ? false : Promise.reject(error)),
  )
}

export async function groupSuggestions(tables: Tables, principal: Principal, ids: readonly string[]): Promise<Group[]> {
  const groups = new Map<string | number | undefined, Group>()
  for (const id of new Set(ids)) {
    const row = await tables.suggestions.byId(id)
    const set = row?.changeSet
    const changeSet = set && (groups.has(set) || (await seesChangeSet(tables, principal, set))) ? set : undefined
    const key = changeSet ?? row?.document ?? documentOfLoose(id)
    if (!groups.has(key)) groups.set(key, { changeSet, ids: [] })
    groups.get(key)?.ids.push(id)
  }
  return [...groups.values()]
}
