import { randomBytes } from 'node:crypto'
import type { Principal } from '@stockpot/core'
import { StockpotError } from '@stockpot/core'
import { hashOf } from '@stockpot/documents'
import type { SecretDetails, Store, Tables } from '@stockpot/store'
import { currentPrincipal, standingOf, standingOfSecret } from './makers.ts'

export const OWNER = 'owner'

/**
 * `owner` and `token` are tokens, `access` is OAuth's, `cookie` a browser's, and `link` signs in once. A `connection`
 * proves nothing itself: it is one consent to an app, which that consent's access tokens end with.
 */
export type Purpose = 'owner' | 'token' | 'access' | 'cookie' | 'link' | 'connection'
const bearerPurposes: readonly Purpose[] = ['owner', 'token', 'access']

export function newSecret(): string {
  return `sp_${randomBytes(24).toString('base64url')}`
}

/** Whether it has the form that `newSecret` gives. */
export function looksIssued(secret: string): boolean {
  return /^sp_[\w-]{32}$/.test(secret)
}

export async function issueSecret(
  { principals }: Tables,
  principal: string,
  purpose: Purpose,
  ttlMs?: number,
  details?: SecretDetails,
): Promise<string> {
  const [secret, createdAt] = [newSecret(), Date.now()]
  const expiresAt = ttlMs === undefined ? null : createdAt + ttlMs
  await principals.putSecret({ ...details, hash: hashOf(secret), principal, purpose, createdAt, expiresAt })
  return secret
}

/** Secrets, and whom they prove. Only their hashes are stored. Those that we make are random, so a fast hash is enough. */
export class Credentials {
  constructor(
    private readonly store: Store,
    private readonly rightsChanged: () => Promise<void>,
  ) {}

  async authenticate(secret: string | undefined, purposes = bearerPurposes): Promise<Principal> {
    if (!secret) throw new StockpotError('unauthorized', 'No credential was given. Sign in, or send a token.')
    const { store } = this
    const row = await store.principals.secret(hashOf(secret))
    const standing = row && purposes.includes(row.purpose as Purpose) ? await standingOfSecret(store, row) : undefined
    if (standing)
      return { ...standing.principal, ...(standing.expiresAt !== null && { expiresAt: standing.expiresAt }) }
    throw new StockpotError(
      'unauthorized',
      'The credential is unknown, expired or revoked. Ask the owner for a new one.',
    )
  }

  /** The principal with this id and its present rights, unless it has ended. */
  async principal(id: string): Promise<Principal | undefined> {
    return (await standingOf(this.store, { id }))?.principal
  }

  /** A principal that was authenticated earlier, with the rights that its credential has now. */
  current(principal: Principal): Promise<Principal | undefined> {
    return currentPrincipal(this.store, principal)
  }

  /** For an app, the id of the one that it acts for. Else the principal's own. */
  async granterOf({ id, kind }: Principal): Promise<string> {
    return (kind === 'app' && (await this.store.principals.byId(id))?.parent) || id
  }

  /** Makes a secret for a principal. The caller has checked that it may. */
  issue(principal: string, purpose: Purpose, ttlMs?: number, details?: SecretDetails): Promise<string> {
    return issueSecret(this.store, principal, purpose, ttlMs, details)
  }

  /** Ends one secret and closes its sockets. Its principal stays. */
  async discard(secret: string): Promise<void> {
    if (await this.store.principals.removeSecret(hashOf(secret))) await this.rightsChanged()
  }

  /** The owner, who exists from the first start. */
  async owner(): Promise<Principal> {
    const known = await this.principal(OWNER)
    if (known) return known
    const owner: Principal = { id: OWNER, name: 'Owner', kind: 'owner', scopes: ['admin'], folders: null }
    await this.store.principals.put({ ...owner, parent: null, createdAt: Date.now(), revokedAt: null })
    return owner
  }

  /** Makes the owner a token, unless there is one. Of nodes that start together, one gets it. */
  async makeOwnerToken(): Promise<string | undefined> {
    // Every start asks, and one on a full or locked disk must not need to write.
    if (await this.store.principals.hasSecret(OWNER, 'owner')) return undefined
    return this.store.transaction(async ({ principals }) => {
      await principals.lock(OWNER)
      if (await principals.hasSecret(OWNER, 'owner')) return undefined
      const token = newSecret()
      await principals.putSecret({ hash: hashOf(token), principal: OWNER, purpose: 'owner', expiresAt: null })
      return token
    })
  }

  /** Makes this the owner's one token. One that replaces another also ends the owner's browsers and link, since the old may have leaked. */
  async setOwnerToken(token: string): Promise<void> {
    const hash = hashOf(token)
    await this.store.transaction(async ({ principals }) => {
      await principals.lock(OWNER)
      if ((await principals.secret(hash))?.purpose === 'owner') return
      if (await principals.hasSecret(OWNER, 'owner'))
        for (const purpose of ['owner', 'cookie', 'link']) await principals.removeSecretsOf(OWNER, purpose)
      await principals.putSecret({ hash, principal: OWNER, purpose: 'owner', expiresAt: null })
    })
    await this.rightsChanged()
  }
}
