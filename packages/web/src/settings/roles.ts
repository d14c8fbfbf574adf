import { hasScope, type Rights, type Scope } from '@stockpot/core'

interface Role {
  scope: Scope
  name: string
  allows: string
}

export const roles: [Role, ...Role[]] = [
  { scope: 'recipes:read', name: 'Read', allows: 'Reads, searches and cooks. Changes nothing.' },
  { scope: 'recipes:suggest', name: 'Suggest', allows: 'Also proposes changes, for someone else to accept.' },
  { scope: 'recipes:write', name: 'Write', allows: 'Also edits directly, and accepts or rejects.' },
  { scope: 'admin', name: 'Manage', allows: 'Also invites people, makes tokens and changes settings.' },
]

export function roleOf(rights: Pick<Rights, 'scopes'>): Role {
  return roles.findLast(({ scope }) => hasScope(rights, scope)) ?? roles[0]
}

/** "Can suggest in mains, soups". */
export function describeRights(rights: Rights): string {
  const where = rights.folders ? ` in ${[...rights.folders].sort().join(', ') || 'no folder'}` : ''
  return `Can ${roleOf(rights).name.toLowerCase()}${where}`
}

/** "until 5 Jan 2027, 18:00". */
export function describeEnd(time: string): string {
  return `until ${new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}`
}
