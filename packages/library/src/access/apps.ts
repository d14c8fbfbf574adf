import type { Limits } from '@stockpot/core'
import { narrow, type Principal, pathKey, quote, type Rights, StockpotError } from '@stockpot/core'
import { foldersWithin, hashOf } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import { randomName } from '@stockpot/store'
import { issueSecret } from './credentials.ts'
import { makersFrom, standingOfSecret } from './makers.ts'
import { credentialName } from './names.ts'
import { checkedGrant, type Grant } from './rights.ts'

export interface AppConnection {
  app: Principal
  connection: string
}

/**
 * Connected apps. One person's consents to one OAuth client are one principal, which has the rights of the latest
 * and owns the suggestions of all. Each consent is a connection of its own, and can end without the others.
 */
export class Apps {
  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
    private readonly rightsChanged: () => Promise<void>,
  ) {}

  /** The connection lasts `ttlMs`, unless it is given a token by then. */
  async connect(by: Principal, client: string, grant: Grant, ttlMs: number): Promise<AppConnection> {
    const { name: given, ...asked } = checkedGrant(this.limits, grant)
    for (const folder of asked.folders ?? []) await this.requireFolder(by, folder)
    const details = { makers: makersFrom(by), holder: by.holder }
    const connected = await this.store.transaction(async (tables) => {
      const { principals } = tables
      const name = await credentialName(tables, given, 'app')
      const known = (await principals.appsOf(by.id)).find((row) => row.client === client)
      const app = { id: known?.id ?? `app_${randomName()}`, kind: 'app', name, ...narrow(asked, by) } as const
      const createdAt = known?.revokedAt === null ? known.createdAt : Date.now()
      await principals.put({ ...app, client, parent: by.id, createdAt, revokedAt: null })
      return { app, connection: hashOf(await issueSecret(tables, app.id, 'connection', ttlMs, details)) }
    })
    await this.rightsChanged()
    return connected
  }

  /** The rights that this person's connections of a client have now. Undefined if there are none. */
  async rightsOf(by: Principal, client: string): Promise<Rights | undefined> {
    const { principals } = this.store
    const row = (await principals.appsOf(by.id)).find((app) => app.client === client)
    return row && (await principals.secrets('connection', row.id)).length > 0 ? narrow(row, by) : undefined
  }

  /** The app with its present rights, unless the connection has ended. */
  async behind(connection: string): Promise<Principal | undefined> {
    const { store } = this
    const row = await store.principals.secret(connection)
    return row && (await standingOfSecret(store, row))?.principal
  }

  /** An access token. Its connection then lasts `idleMs` more. */
  async issueToken({ app, connection }: AppConnection, ttlMs: number, idleMs: number): Promise<string> {
    await this.store.principals.extendSecret(connection, Date.now() + idleMs)
    return issueSecret(this.store, app.id, 'access', ttlMs, { connection })
  }

  /** The client that an access token was issued to. */
  async clientOfToken(token: string): Promise<string | undefined> {
    const { principals } = this.store
    const row = await principals.secret(hashOf(token))
    return row?.purpose === 'access' ? (await principals.byId(row.principal))?.client : undefined
  }

  /** Ends a connection on the app's own word: it gave it up, or its refresh token was stolen. */
  async disconnect(connection: string): Promise<void> {
    if (await this.store.principals.removeSecret(connection)) await this.rightsChanged()
  }

  /** A folder that is hidden from the person is refused exactly as one that is missing. */
  private async requireFolder(by: Principal, folder: string): Promise<void> {
    if (by.folders?.some((own) => pathKey(own) === pathKey(folder))) return
    if ((await this.store.files.list({ folders: foldersWithin(by, folder), limit: 1 })).length > 0) return
    throw new StockpotError(
      'invalid',
      `There is no folder ${quote(folder)}. Check its spelling, and put each folder on a line of its own.`,
    )
  }
}
