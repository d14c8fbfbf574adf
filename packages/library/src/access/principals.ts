import type { Limits, PrincipalInfo } from '@stockpot/core'
import { hasScope, narrow, type Principal, quote, requireScope, StockpotError } from '@stockpot/core'
import { hashOf } from '@stockpot/documents'
import type { PrincipalRow, Store } from '@stockpot/store'
import { randomName } from '@stockpot/store'
import { issueSecret, OWNER } from './credentials.ts'
import { describeCredential, makersFrom, standingOfRow } from './makers.ts'
import { claimName, credentialName } from './names.ts'
import { issuePersonalToken } from './personal-tokens.ts'
import { checkedGrant, covers, type Grant, refuseBeyond } from './rights.ts'
import { issueLink, type SignInLink } from './sign-ins.ts'

const LONGEST_LIFE_S = 100 * 365 * 24 * 60 * 60

type Managed = 'person' | 'token' | 'app'

/** Tokens, people and connected apps. Nobody can hand out, see or change rights beyond their own. */
export class Principals {
  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
    private readonly rightsChanged: () => Promise<void>,
  ) {}

  /** `expiresIn` is in seconds. Without it, the token lasts as long as its maker. With `personId` it stands for that person. */
  async createToken(
    by: Principal,
    grant: Grant,
    expiresIn?: number,
    personId?: string,
  ): Promise<{ id: string; token: string }> {
    const row = { ...this.newRow(by, 'token', grant), parent: by.id, makers: makersFrom(by) }
    if (expiresIn !== undefined) {
      if (!Number.isInteger(expiresIn) || expiresIn < 1 || expiresIn > LONGEST_LIFE_S) {
        const way = `Give whole seconds from 1 to ${LONGEST_LIFE_S}, or leave it out`
        throw new StockpotError('invalid', `A token cannot expire in ${expiresIn} seconds. ${way}.`)
      }
      row.expiresAt = row.createdAt + expiresIn * 1000
    }
    if (personId !== undefined) {
      const person = await this.managed(by, 'person', personId)
      return this.store.transaction(async (tables) => {
        const named = { ...row, name: await credentialName(tables, `${row.name}, for ${person.name}`, 'token') }
        return { id: row.id, token: await issuePersonalToken(tables, named, person) }
      })
    }
    return this.store.transaction(async (tables) => {
      await tables.principals.put({ ...row, name: await credentialName(tables, row.name, 'token') })
      return { id: row.id, token: await issueSecret(tables, row.id, 'token') }
    })
  }

  /** A person outlasts whoever invited them. Their link, and the browser that it signs in, do not. */
  async createPerson(by: Principal, grant: Grant): Promise<Principal> {
    const row = this.newRow(by, 'person', grant)
    await this.store.transaction(async (tables) => {
      await claimName(tables, row.id, row.name)
      await tables.principals.put(row)
    })
    const { id, name, kind, scopes, folders } = row
    return { id, name, kind, scopes, folders }
  }

  /** A link that signs a person in once. People make their own, and an admin anyone's but the owner's. */
  async signInLink(by: Principal, id: string, options: { keepEarlier?: boolean } = {}): Promise<SignInLink> {
    const isOwn = by.id === id && (by.kind === 'owner' || by.kind === 'person')
    if (!isOwn) requireScope(by, 'admin')
    if (!isOwn && id === OWNER) {
      const way = 'Name another person, or run `stockpot sign-in` on the server'
      throw new StockpotError('forbidden', `Only the owner can make a sign-in link for the owner. ${way}.`)
    }
    if (!isOwn) await this.managed(by, 'person', id)
    const details = isOwn ? { makers: by.makers, holder: by.holder } : { makers: makersFrom(by), holder: randomName(6) }
    return this.store.transaction(async (tables) => {
      await tables.principals.lock(id)
      if (!options.keepEarlier) await tables.principals.removeSecretsOf(id, 'link')
      return issueLink(tables, id, { ...details, madeBy: by.id })
    })
  }

  /**
   * An in-process agent that acts for `by`. The same name is the same principal, and so owns the same suggestions,
   * whatever rights it is given this time.
   */
  async embed(by: Principal, grant: Grant): Promise<Principal> {
    const { name, ...rights } = checkedGrant(this.limits, grant)
    const id = `embedded_${hashOf(`${by.id} ${name}`).slice(0, 18)}`
    const agent = { id, kind: 'embedded', name, ...narrow(rights, by) } as const
    const { principals } = this.store
    // The row only lets history name it: it has no secret.
    if (!(await principals.byId(id)))
      await principals.put({ ...agent, parent: by.id, createdAt: Date.now(), revokedAt: null })
    return agent
  }

  async list(by: Principal, kind: Managed): Promise<PrincipalInfo[]> {
    if (kind !== 'app') requireScope(by, 'admin')
    const { principals } = this.store
    const rows = [...(kind === 'person' ? await principals.active('owner') : []), ...(await principals.active(kind))]
    const infos: PrincipalInfo[] = []
    for (const row of rows) {
      const standing = mayManage(by, row) && (await standingOfRow(this.store, row))
      if (!standing) continue
      infos.push({ id: row.id, kind: row.kind, ...describeCredential(standing, row.createdAt, row.parent) })
    }
    return infos
  }

  /** The owner can be renamed, by the owner alone, and nothing more. */
  async updatePerson(by: Principal, id: string, changes: Partial<Grant>): Promise<void> {
    await this.managed(by, 'person', id)
    if (id === OWNER && by.id !== OWNER)
      throw new StockpotError('forbidden', "Only the owner can change the owner's name. Ask the owner to.")
    await this.replace(id, (row) => {
      const { name = row.name, scopes = row.scopes, folders } = changes
      const grant = checkedGrant(this.limits, { name, scopes, folders })
      // Someone whose only folder is gone has an empty list, which in a request would mean every folder.
      if (folders === undefined) grant.folders = row.folders
      if (row.kind === 'owner' && !covers(grant, row))
        throw new StockpotError('invalid', "The owner's rights cannot be narrowed.")
      refuseBeyond(by, grant)
      return grant
    })
  }

  /** Ends a token, a person's access or an app's, with all that it made, and closes the sockets. Suggestions stay. */
  async revoke(by: Principal, kind: Managed, id: string): Promise<void> {
    if ((await this.managed(by, kind, id)).kind === 'owner') {
      throw new StockpotError(
        'invalid',
        'The owner cannot be removed. Set a new STOCKPOT_OWNER_TOKEN to end the old one.',
      )
    }
    await this.replace(id, () => ({ revokedAt: Date.now() }))
  }

  private newRow(by: Principal, kind: 'token' | 'person', given: Grant): PrincipalRow {
    requireScope(by, 'admin')
    const checked = checkedGrant(this.limits, given)
    const grant = { ...checked, folders: checked.folders ?? by.folders }
    refuseBeyond(by, grant)
    return { id: `${kind}_${randomName(6)}`, kind, ...grant, parent: null, createdAt: Date.now(), revokedAt: null }
  }

  private async replace(id: string, changesTo: (row: PrincipalRow) => Partial<PrincipalRow>): Promise<void> {
    await this.store.transaction(async (tables) => {
      const { principals } = tables
      // Locks are taken in one order, and `claimName` needs this one.
      await principals.lock(OWNER)
      const row = (await principals.lock(id)) as PrincipalRow
      const changes = changesTo(row)
      if (changes.name) await claimName(tables, id, changes.name)
      await principals.put({ ...row, ...changes })
      if (changes.revokedAt) await principals.removeSecretsOf(id)
    })
    await this.rightsChanged()
  }

  private async managed(by: Principal, kind: Managed, id: string): Promise<PrincipalRow> {
    if (kind !== 'app') requireScope(by, 'admin')
    const row = await this.store.principals.byId(id)
    const ofKind = row?.kind === kind || (kind === 'person' && row?.kind === 'owner')
    if (row && ofKind && row.revokedAt === null && mayManage(by, row)) return row
    throw new StockpotError('not_found', `There is no ${kind} with the id ${quote(id)}. List them to see the ids.`)
  }
}

function mayManage(by: Principal, row: PrincipalRow): boolean {
  const isOwn = row.parent === by.id && row.kind === 'app'
  return isOwn || (hasScope(by, 'admin') && covers(by, row))
}
