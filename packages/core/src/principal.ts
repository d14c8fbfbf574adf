import { StockpotError } from './errors.ts'
import { isInside, pathKey } from './paths.ts'

/** From weakest to strongest. Each allows all that the ones before it allow. */
export const scopes = ['recipes:read', 'recipes:suggest', 'recipes:write', 'admin'] as const
export type Scope = (typeof scopes)[number]

/** Whoever is asking: a person, or an agent behind a token, a connected app or an in-process session. */
export interface Principal {
  id: string
  name: string
  kind: 'owner' | 'person' | 'token' | 'app' | 'embedded' | 'folder'
  scopes: Scope[]
  /** The only folders that exist for it, or null for the whole library. */
  folders: string[] | null
  /** Who else its credential depends on, such as the maker of the link that signed this browser in. */
  makers?: string[]
  /**
   * Tells apart those who hold one person's sign-ins. A link that someone else made starts a new holder, since its
   * maker may have used it. What is private to a person is kept for each holder.
   */
  holder?: string
  /** The credential is a token that stands for this person, or was made with one. */
  byPersonalToken?: true
  /** When the credential that it came with expires, in wall time. */
  expiresAt?: number
}

/** Whether a program holds it, and not a person. */
export function isAgent({ kind }: Pick<Principal, 'kind'>): boolean {
  return kind === 'token' || kind === 'app' || kind === 'embedded'
}

export function hasScope(principal: Pick<Principal, 'scopes'>, scope: Scope): boolean {
  return principal.scopes.some((held) => scopes.indexOf(held) >= scopes.indexOf(scope))
}

export function requireScope(principal: Pick<Principal, 'scopes'>, scope: Scope): void {
  if (hasScope(principal, scope)) return
  const held = principal.scopes.join(', ')
  const message = `This needs the ${scope} scope, and your credential has ${held}. Ask the owner for one with ${scope}.`
  throw new StockpotError('insufficient_scope', message, { scope })
}

export function canSee(principal: Pick<Principal, 'folders'>, path: string): boolean {
  return principal.folders === null || principal.folders.some((folder) => isInside(path, folder))
}

export type Rights = Pick<Principal, 'scopes' | 'folders'>

/** What is left of `asked` when it may not exceed `granted`. */
export function narrow(asked: Rights, granted: Rights): Rights {
  const strongest = scopes.findLast((scope) => hasScope(granted, scope))
  const allowed = asked.scopes.flatMap((scope) => (hasScope(granted, scope) ? scope : (strongest ?? [])))
  return { scopes: [...new Set(allowed)], folders: commonFolders(asked.folders, granted.folders) }
}

function commonFolders(a: string[] | null, b: string[] | null): string[] | null {
  if (a === null || b === null) return a ?? b
  const within = (folder: string, others: string[]): boolean =>
    others.some((other) => pathKey(other) === pathKey(folder) || isInside(folder, other))
  const inner = a.filter((folder) => within(folder, b))
  return [...inner, ...b.filter((folder) => within(folder, a) && !within(folder, inner))]
}
