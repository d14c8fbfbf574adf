// The rule for every credential: it never exceeds the present rights of those who made it, and it ends with any of
// them, and at a restore. A new kind of credential stores `makersFrom(by)`, and asks `standingOf` at each use.
import type { CredentialInfo } from '@stockpot/core'
import { narrow, type Principal, type Rights, StockpotError } from '@stockpot/core'
import type { PrincipalRow, SecretRow, Tables } from '@stockpot/store'

const MOST_MAKERS = 16
/** The ledger of webhooks, which are credentials too. */
export const WEBHOOKS = 'webhooks'
/** The ledger of share links, likewise. */
export const SHARES = 'shares'

/** A credential that has not ended. */
export interface Standing {
  /** With the rights in force. */
  principal: Principal
  /** The principal itself, and all that it depends on. */
  chain: PrincipalRow[]
  expiresAt: number | null
}

/** All that a credential will depend on if `by` makes it now. */
export function makersFrom(by: Principal): string[] {
  const makers = [...new Set([by.id, ...(by.makers ?? [])])]
  if (makers.length <= MOST_MAKERS) return makers
  const cause = `Your own access was handed on ${MOST_MAKERS} times, which is the most`
  throw new StockpotError('forbidden', `${cause}. Ask the owner for a new token or sign-in link.`)
}

export async function standingOf(
  tables: Tables,
  { id, makers = [], holder }: Pick<Principal, 'id' | 'makers' | 'holder'>,
): Promise<Standing | undefined> {
  const rows = new Map<string, PrincipalRow>()
  for (let wanted = [id, ...makers]; wanted.length > 0; ) {
    const found = await tables.principals.byIds(wanted)
    for (const row of found) rows.set(row.id, row)
    if (!wanted.every((one) => isLive(rows.get(one)))) return undefined
    wanted = found.flatMap((row) => [...(row.makers ?? []), row.parent ?? id]).filter((one) => !rows.has(one))
  }
  const own = rows.get(id) as PrincipalRow
  const others = [...rows.values()].filter((row) => row !== own).sort((a, b) => (a.id < b.id ? -1 : 1))
  const { scopes, folders } = others.reduce<Rights>(narrow, own)
  const principal: Principal = { id, name: own.name, kind: own.kind, scopes, folders }
  if (others.length > 0) principal.makers = others.map((row) => row.id)
  if (others.some((row) => row.person === id)) principal.byPersonalToken = true
  if (holder) principal.holder = holder
  const chain = [own, ...others]
  return { principal, chain, expiresAt: earliest(chain.map((row) => row.expiresAt)) }
}

export async function standingOfSecret(tables: Tables, secret: SecretRow): Promise<Standing | undefined> {
  if ((secret.expiresAt ?? Infinity) <= Date.now()) return undefined
  if (secret.connection) {
    const connection = await tables.principals.secret(secret.connection)
    return connection && standingOfSecret(tables, connection)
  }
  const standing = await standingOf(tables, { id: secret.principal, makers: secret.makers, holder: secret.holder })
  return standing && { ...standing, expiresAt: earliest([standing.expiresAt, secret.expiresAt]) }
}

/** An app stands while one of its connections does. The one with the fewest makers speaks for it. */
export async function standingOfRow(tables: Tables, { id, kind }: PrincipalRow): Promise<Standing | undefined> {
  if (kind !== 'app') return standingOf(tables, { id })
  const connections = await tables.principals.secrets('connection', id)
  for (const connection of connections.sort((a, b) => (a.makers?.length ?? 0) - (b.makers?.length ?? 0))) {
    const standing = await standingOfSecret(tables, connection)
    if (standing) return standing
  }
  return undefined
}

/** A principal that was authenticated earlier, with the rights that it has now. Undefined if it has ended. */
export async function currentPrincipal(tables: Tables, principal: Principal): Promise<Principal | undefined> {
  // The owner's rights never transaction, and the other two get theirs from the program that runs them.
  if (['owner', 'embedded', 'folder'].includes(principal.kind)) return principal
  return (await standingOf(tables, principal))?.principal
}

export function describeCredential(
  { principal: { name, scopes, folders }, chain, expiresAt }: Standing,
  createdAt: number,
  maker: string | null | undefined,
): Omit<CredentialInfo, 'id'> {
  return {
    name,
    scopes,
    folders,
    created_at: new Date(createdAt).toISOString(),
    expires_at: expiresAt === null ? null : new Date(expiresAt).toISOString(),
    granted_by: chain.find(({ id }) => id === maker)?.name ?? null,
    ends_with: chain.filter(({ kind }) => kind === 'person' || kind === 'token').map(({ id }) => id),
  }
}

/** People stay, with no way in until they are given one. */
export async function endEveryCredential({ principals, entries }: Tables): Promise<void> {
  await principals.removeAllSecrets()
  await entries.removeOf(WEBHOOKS, '')
  for await (const { name } of entries.every(SHARES)) await entries.remove(SHARES, name)
  for (const row of [...(await principals.active('token')), ...(await principals.active('app'))])
    await principals.put({ ...row, revokedAt: Date.now() })
}

function isLive(row: PrincipalRow | undefined): boolean {
  return row?.revokedAt === null && (row.expiresAt ?? Infinity) > Date.now()
}

function earliest(times: (number | null | undefined)[]): number | null {
  const time = Math.min(...times.map((one) => one ?? Infinity))
  return time === Infinity ? null : time
}
