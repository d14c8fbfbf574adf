import { documentOfLoose, isRefusal, type Principal } from '@stockpot/core'
import type { Tables } from '@stockpot/store'
import { findChangeSet } from './listing.ts'

/** Suggestions that one transaction takes: members of one change set, or else those of one document. */
export interface Group {
  changeSet: string | undefined
  ids: string[]
  /** The documents whose deletion it suggests, and those that it changes in any other way. */
  deletes: number[]
  changes: number[]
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
    const document = row?.document ?? documentOfLoose(id)
    const group = groups.get(changeSet ?? document) ?? { changeSet, ids: [], deletes: [], changes: [] }
    groups.set(changeSet ?? document, group)
    group.ids.push(id)
    if (document !== undefined) group[row?.kind === 'file_deletion' ? 'deletes' : 'changes'].push(document)
  }
  return [...groups.values()]
}

/** Puts last the groups that delete a document which is also to be changed, so that the order given decides nothing. */
export function editsFirst(groups: readonly Group[]): Group[] {
  const changed = new Set(groups.flatMap(({ changes }) => changes))
  const waits = ({ deletes }: Group): boolean => deletes.some((document) => changed.has(document))
  return [...groups.filter((group) => !waits(group)), ...groups.filter(waits)]
}
