import type { Principal } from '@stockpot/core'
import { allIn, type Sql, type Value } from '../driver.ts'
import { BatchedLookup } from './batched-lookup.ts'

export interface PrincipalRow extends Omit<Principal, 'holder'> {
  /** The principal that made it or that it acts for, and can never exceed. */
  parent: string | null
  createdAt: number
  revokedAt: number | null
  expiresAt?: number
  /** For an app: its OAuth client. */
  client?: string
  /** For a token: the person whom it stands for, if any. */
  person?: string
}

export interface SecretDetails extends Pick<Principal, 'makers' | 'holder'> {
  createdAt?: number
  /** The principal that made the link, which is then among `makers` too unless it is the secret's own. */
  madeBy?: string
  browser?: string
  /** For an app's access token: the `hash` of the connection that it ends with. */
  connection?: string
}

export interface SecretRow extends SecretDetails {
  hash: string
  principal: string
  purpose: string
  expiresAt: number | null
}

type StoredSecret = SecretRow & { body: string }

const SECRETS = 'SELECT hash, principal, purpose, expires_at AS "expiresAt", body FROM secrets'

function toSecret({ body, ...row }: StoredSecret): SecretRow {
  return { ...JSON.parse(body), ...row }
}

/** Who may do what, and the hashes of the secrets that prove it. A revoked principal stays, for history to name. */
export class Principals {
  // Every request asks for these two, and the followers of the change feed all ask at once.
  private readonly principalsById = new BatchedLookup('id', (ids) =>
    allIn<{ id: string; body: string }>(this.sql, 'SELECT id, body FROM principals WHERE id IN (…)', ids),
  )
  private readonly secretsByHash = new BatchedLookup('hash', (hashes) =>
    allIn<StoredSecret>(this.sql, `${SECRETS} WHERE hash IN (…)`, hashes),
  )

  constructor(private readonly sql: Sql) {}

  async byIds(ids: readonly string[]): Promise<PrincipalRow[]> {
    const rows = await this.principalsById.get(ids)
    return rows.map(({ body }) => JSON.parse(body))
  }

  async byId(id: string): Promise<PrincipalRow | undefined> {
    return (await this.byIds([id]))[0]
  }

  async lock(id: string): Promise<PrincipalRow | undefined> {
    const statement = `SELECT body FROM principals WHERE id = ? ${this.sql.dialect.forUpdate}`
    const [row] = await this.sql.all<{ body: string }>(statement, [id])
    return row && JSON.parse(row.body)
  }

  active(kind: Principal['kind']): Promise<PrincipalRow[]> {
    return this.where('kind = ? AND revoked_at IS NULL', [kind])
  }

  /** The apps that act for a principal, disconnected ones too. */
  async appsOf(parent: string): Promise<PrincipalRow[]> {
    return (await this.where("kind = 'app'")).filter((row) => row.parent === parent)
  }

  /** The people, tokens and apps that are limited to folders. */
  async limited(): Promise<PrincipalRow[]> {
    const rows = await this.where("kind IN ('person', 'token', 'app') AND revoked_at IS NULL")
    return rows.filter(({ folders }) => folders !== null)
  }

  async put(row: PrincipalRow): Promise<void> {
    await this.sql.run(
      `INSERT INTO principals (id, kind, revoked_at, body) VALUES (?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET revoked_at = excluded.revoked_at, body = excluded.body`,
      [row.id, row.kind, row.revokedAt, JSON.stringify(row)],
    )
  }

  async secret(hash: string): Promise<SecretRow | undefined> {
    return (await this.secretsByHash.get([hash])).map(toSecret)[0]
  }

  /** The unexpired secrets with this purpose, of everyone or of one principal, the oldest first. */
  async secrets(purpose: string, principal?: string): Promise<SecretRow[]> {
    const condition = `purpose = ? AND (expires_at IS NULL OR expires_at > ?) ${principal ? 'AND principal = ?' : ''}`
    const rows = await this.secretsWhere(`${condition} ORDER BY hash`, [
      purpose,
      Date.now(),
      ...(principal ? [principal] : []),
    ])
    return rows.sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0))
  }

  async hasSecret(principal: string, purpose: string): Promise<boolean> {
    const statement = 'SELECT hash FROM secrets WHERE principal = ? AND purpose = ? LIMIT 1'
    return (await this.sql.all(statement, [principal, purpose])).length > 0
  }

  async putSecret({ hash, principal, purpose, expiresAt, ...details }: SecretRow): Promise<void> {
    await this.sql.run(
      `INSERT INTO secrets (hash, principal, purpose, expires_at, body) VALUES (?, ?, ?, ?, ?) ON CONFLICT (hash)
        DO UPDATE SET principal = excluded.principal, purpose = excluded.purpose, expires_at = excluded.expires_at,
        body = excluded.body`,
      [hash, principal, purpose, expiresAt, JSON.stringify(details)],
    )
  }

  /** Gives a secret a new end. One that has been removed stays removed. */
  async extendSecret(hash: string, expiresAt: number): Promise<void> {
    await this.sql.run('UPDATE secrets SET expires_at = ? WHERE hash = ?', [expiresAt, hash])
  }

  /** Resolves to whether this call removed it, so that a one-time secret has one winner. */
  async removeSecret(hash: string): Promise<boolean> {
    return (await this.sql.run('DELETE FROM secrets WHERE hash = ?', [hash])) > 0
  }

  async removeSecretsOf(principal: string, purpose?: string): Promise<void> {
    if (purpose) await this.sql.run('DELETE FROM secrets WHERE principal = ? AND purpose = ?', [principal, purpose])
    else await this.sql.run('DELETE FROM secrets WHERE principal = ?', [principal])
  }

  async removeExpiredSecrets(now: number): Promise<void> {
    await this.sql.run('DELETE FROM secrets WHERE expires_at <= ?', [now])
  }

  async removeAllSecrets(): Promise<void> {
    await this.sql.run('DELETE FROM secrets')
  }

  private async where(condition: string, values: Value[] = []): Promise<PrincipalRow[]> {
    const rows = await this.sql.all<{ body: string }>(`SELECT body FROM principals WHERE ${condition}`, values)
    return rows.map(({ body }): PrincipalRow => JSON.parse(body)).sort((a, b) => a.createdAt - b.createdAt)
  }

  private async secretsWhere(condition: string, values: Value[]): Promise<SecretRow[]> {
    return (await this.sql.all<StoredSecret>(`${SECRETS} WHERE ${condition}`, values)).map(toSecret)
  }
}
