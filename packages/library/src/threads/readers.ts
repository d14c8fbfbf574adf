// Who may read a document, and so its threads.
import { canSee, narrow, type Principal, pathKey, type Rights } from '@stockpot/core'
import type { PrincipalRow, Tables } from '@stockpot/store'
import { standingOfRow } from '../access/makers.ts'

/** What people write after an `@` to ask the built-in assistant. It is also the recipient of those events. */
export const ASSISTANT = 'assistant'

const ASSISTANT_SUFFIX = "'s assistant"

/** The built-in assistant is a principal of its own for each person whom it acts for. */
export function assistantNameFor({ name }: Pick<Principal, 'name'>): string {
  return name.slice(0, 80).replace(/\p{Cs}$/u, '') + ASSISTANT_SUFFIX
}

export function isAssistant({ kind, name }: Pick<PrincipalRow, 'kind' | 'name'>): boolean {
  return kind === 'embedded' && name.endsWith(ASSISTANT_SUFFIX)
}

/**
 * With the rights that they have now. The built-in assistant is not among them. A token that stands for a person is
 * nobody to address, and is left out unless `withPersonalTokens`.
 */
export async function readersOf(
  tables: Tables,
  path: string,
  { withPersonalTokens = false } = {},
): Promise<Principal[]> {
  const readers: Principal[] = []
  for (const kind of ['owner', 'person', 'token', 'app', 'embedded'] as const) {
    const rows = (await tables.principals.active(kind)).filter(
      (row) => !isAssistant(row) && (withPersonalTokens || !row.person) && canSee(row, path),
    )
    for (const standing of await Promise.all(rows.map((row) => standingOfRow(tables, row))))
      if (standing && canSee(standing.principal, path)) readers.push(standing.principal)
  }
  return readers
}

type Limited = Pick<Rights, 'folders'>

/** The folders that every one of them may see. */
export function sharedFolders(all: readonly Limited[]): Rights['folders'] {
  const unlimited: Rights = { scopes: [], folders: null }
  return all.reduce<Rights>((shared, { folders }) => narrow(shared, { scopes: [], folders }), unlimited).folders
}

/** A comment steers the agent that it wakes, so its writer must be able to see all that the agent can. */
export function mayWake(writer: Limited, agent: Limited): boolean {
  const shared = sharedFolders([agent, writer])?.map(pathKey)
  return !shared || (agent.folders?.every((folder) => shared.includes(pathKey(folder))) ?? false)
}
