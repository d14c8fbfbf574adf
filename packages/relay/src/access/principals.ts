import type { PrincipalInfo } from '@stockpot/core/api'
import { quote, StockpotError } from '@stockpot/core/errors'
import { checkLimit } from '@stockpot/core/limits'
import { normalizeFolder } from '@stockpot/core/paths'
import {
  hasScope,
  narrow,
  type Principal,
  type Rights,
  requireScope,
  type Scope,
  scopes,
} from '@stockpot/core/principal'
import { randomName } from '@stockpot/store/random-name'
import type { PrincipalRow } from '@stockpot/store/tables/principals'
import type { Parts } from '../parts.ts'
import { hashOf } from '../write/derive.ts'
import type { Credentials } from './credentials.ts'

const LONGEST_NAME = 100
const MOST_FOLDERS = 100
const LINK_LIFE_MS = 7 * 24 * 60 * 60_000

export interface Grant {
  name: string
  scopes: readonly string[]
  /** Absent, null or empty: every folder that the granter may see. */
  folders?: readonly string[] | null
}

type Managed = 'person' | 'token' | 'app'

/** Tokens, people and connected apps. Nobody can hand out, see or change rights beyond their own. */
export class Principals {
  constructor(
    private readonly parts: Parts,
    private readonly credentials: Credentials,
    private readonly rightsChanged: () => Promise<void>,
  ) {}

  async createToken(by: Principal, grant: Grant): Promise<{ id: string; token: string }> {
    const { id } = await this.create(by, 'token', grant)
    return { id, token: await this.credentials.issue(id, 'token') }
  }

  createPerson(by: Principal, grant: Grant): Promise<Principal> {
    return this.create(by, 'person', grant)
  }

  /** The secret of a link that signs a person, or the owner, in once. */
  async signInLink(by: Principal, id: string): Promise<{ secret: string; expires_at: string }> {
    await this.managed(by, 'person', id)
    const secret = await this.credentials.issue(id, 'link', LINK_LIFE_MS)
    return { secret, expires_at: new Date(Date.now() + LINK_LIFE_MS).toISOString() }
  }

  /** An app that acts for `by`, within the rights that `by` has at any moment. Each consent makes a new one. */
  async connectApp(by: Principal, grant: Grant): Promise<Principal> {
    return this.put({ id: `app_${randomName()}`, kind: 'app', ...this.within(by, grant), parent: by.id })
  }

  /**
   * An in-process agent that acts for `by`. The same name is the same principal, and so owns the same suggestions,
   * whatever rights it is given this time.
   */
  async embed(by: Principal, grant: Grant): Promise<Principal> {
    const rights = this.within(by, grant)
    const agent = {
      id: `embedded_${hashOf(`${by.id} ${rights.name}`).slice(0, 18)}`,
      kind: 'embedded',
      ...rights,
    } as const
    // The row only lets history name it: it has no secret.
    if (!(await this.parts.store.principals.byId(agent.id))) await this.put({ ...agent, parent: by.id })
    return agent
  }

  async list(by: Principal, kind: Managed): Promise<PrincipalInfo[]> {
    if (kind !== 'app') requireScope(by, 'admin')
    const { principals } = this.parts.store
    const rows = [...(kind === 'person' ? await principals.active('owner') : []), ...(await principals.active(kind))]
    const infos: PrincipalInfo[] = []
    for (const { parent, createdAt, revokedAt: _, ...row } of rows) {
      const granter = parent === null ? undefined : await this.credentials.principal(parent)
      if (!mayManage(by, { ...row, parent }) || (parent !== null && !granter)) continue
      infos.push({ ...row, created_at: new Date(createdAt).toISOString(), granted_by: granter?.name ?? null })
    }
    return infos
  }

  /** The owner can be renamed, and nothing more. */
  async updatePerson(by: Principal, id: string, changes: Partial<Grant>): Promise<void> {
    const row = await this.managed(by, 'person', id)
    const { name = row.name, scopes = row.scopes, folders = row.folders } = changes
    const grant = this.checked({ name, scopes, folders })
    if (row.kind === 'owner' && !covers(grant, row))
      throw new StockpotError('invalid', "The owner's rights cannot be narrowed.")
    this.refuseBeyond(by, grant)
    await this.replace(id, grant)
  }

  /** Ends a token, a person's access or an app's, and closes its sockets. Its suggestions stay. */
  async revoke(by: Principal, kind: Managed, id: string): Promise<void> {
    if ((await this.managed(by, kind, id)).kind === 'owner') {
      throw new StockpotError(
        'invalid',
        'The owner cannot be removed. Set a new STOCKPOT_OWNER_TOKEN to end the old one.',
      )
    }
    await this.replace(id, { revokedAt: Date.now() })
  }

  /** Ends an app on its own word: it gave up its grant, or its refresh token was stolen. */
  async disconnectApp(id: string): Promise<void> {
    if ((await this.parts.store.principals.byId(id))?.kind === 'app') await this.replace(id, { revokedAt: Date.now() })
  }

  private async create(by: Principal, kind: 'token' | 'person', given: Grant): Promise<Principal> {
    requireScope(by, 'admin')
    const checked = this.checked(given)
    const grant = { ...checked, folders: checked.folders ?? by.folders }
    this.refuseBeyond(by, grant)
    return this.put({ id: `${kind}_${randomName(6)}`, kind, ...grant, parent: null })
  }

  private async put({ parent, ...principal }: Principal & { parent: string | null }): Promise<Principal> {
    await this.parts.store.principals.put({ ...principal, parent, createdAt: Date.now(), revokedAt: null })
    return principal
  }

  private async replace(id: string, changes: Partial<PrincipalRow>): Promise<void> {
    await this.parts.store.transaction(async ({ principals }) => {
      await principals.put({ ...((await principals.lock(id)) as PrincipalRow), ...changes })
      if (changes.revokedAt) await principals.removeSecretsOf(id)
    })
    await this.rightsChanged()
  }

  private async managed(by: Principal, kind: Managed, id: string): Promise<PrincipalRow> {
    if (kind !== 'app') requireScope(by, 'admin')
    const row = await this.parts.store.principals.byId(id)
    const ofKind = row?.kind === kind || (kind === 'person' && row?.kind === 'owner')
    if (row && ofKind && row.revokedAt === null && mayManage(by, row)) return row
    throw new StockpotError('not_found', `There is no ${kind} with the id ${quote(id)}. List them to see the ids.`)
  }

  private refuseBeyond(by: Principal, rights: Rights): void {
    if (covers(by, rights)) return
    throw new StockpotError(
      'forbidden',
      `You can only give access within your own folders (${by.folders?.join(', ')}).`,
    )
  }

  private within(by: Principal, grant: Grant): Rights & { name: string } {
    const checked = this.checked(grant)
    return { name: checked.name, ...narrow(checked, by) }
  }

  private checked(grant: Grant): Rights & { name: string } {
    const name = grant.name.trim()
    if (name === '' || name.length > LONGEST_NAME || /\p{Cc}/u.test(name) || !name.isWellFormed()) {
      throw new StockpotError(
        'invalid',
        `${quote(grant.name)} cannot be a name. Give one line of 1 to ${LONGEST_NAME} characters.`,
      )
    }
    const unknown = grant.scopes.find((scope) => !scopes.includes(scope as Scope))
    if (unknown !== undefined || grant.scopes.length === 0) {
      const fault = unknown === undefined ? 'No scope was given' : `${quote(unknown)} is not a scope`
      throw new StockpotError('invalid', `${fault}. Choose from ${scopes.join(', ')}.`)
    }
    const folders = [...new Set((grant.folders ?? []).map(normalizeFolder))]
    if (folders.length > MOST_FOLDERS) throw new StockpotError('invalid', `Give at most ${MOST_FOLDERS} folders.`)
    for (const folder of folders)
      checkLimit(this.parts.limits, 'pathBytes', Buffer.byteLength(folder), 'A folder, in bytes')
    const everywhere = folders.length === 0 || folders.includes('')
    return { name, scopes: [...new Set(grant.scopes as Scope[])], folders: everywhere ? null : folders }
  }
}

function covers(holder: Rights, rights: Rights): boolean {
  const left = narrow(rights, holder)
  const sameFolders =
    left.folders === null || (rights.folders?.every((folder) => left.folders?.includes(folder)) ?? false)
  return sameFolders && rights.scopes.every((scope) => hasScope(holder, scope))
}

function mayManage(by: Principal, row: Rights & { parent: string | null }): boolean {
  return row.parent === by.id || (hasScope(by, 'admin') && covers(by, row))
}
