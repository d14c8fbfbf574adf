import type { Sql } from '../../driver.ts'

const SIGN_IN_LIFE_MS = 365 * 24 * 60 * 60_000

/** A principal of the kind `app` as format 1 has it: one for each consent. */
interface App {
  id: string
  parent: string
  scopes: string[]
  createdAt: number
}

/** An OAuth code or refresh token. */
interface Consent {
  ledger: string
  name: string
  expiresAt: number
  value: { app: string; client: string }
}

export async function migrateCredentials(sql: Sql): Promise<void> {
  await sql.run("ALTER TABLE secrets ADD COLUMN body TEXT NOT NULL DEFAULT '{}'")
  // Format 1 let any manager make a link for anyone, the owner too, and did not record who had.
  await sql.run("DELETE FROM secrets WHERE purpose = 'link' OR (purpose = 'cookie' AND principal = 'owner')")
  await dateSignIns(sql)
  await joinApps(sql)
}

async function dateSignIns(sql: Sql): Promise<void> {
  const statement = `SELECT hash, expires_at AS "expiresAt" FROM secrets WHERE purpose = 'cookie'`
  for (const { hash, expiresAt } of await sql.all<{ hash: string; expiresAt: number }>(statement)) {
    const body = JSON.stringify({ createdAt: expiresAt - SIGN_IN_LIFE_MS })
    await sql.run('UPDATE secrets SET body = ? WHERE hash = ?', [body, hash])
  }
}

/** One person's apps of one client become connections of the newest of them, which takes over their suggestions. */
async function joinApps(sql: Sql): Promise<void> {
  const consents = await readConsents(sql)
  const rows = await sql.all<{ body: string }>("SELECT body FROM principals WHERE kind = 'app' AND revoked_at IS NULL")
  const apps = rows.map(({ body }): App => JSON.parse(body)).sort((a, b) => b.createdAt - a.createdAt)
  const newest = new Map<string, string>()
  const successors = new Map<string, string>()
  for (const app of apps) {
    const own = consents.filter(({ value }) => value.app === app.id)
    const client = own[0]?.value.client
    const successor = newest.get(`${app.parent} ${client}`) ?? app.id
    if (client) {
      newest.set(`${app.parent} ${client}`, successor)
      await makeConnection(sql, app, successor, own)
    }
    if (successor !== app.id) successors.set(app.id, successor)
    const changes = client && successor === app.id ? { client, revokedAt: null } : { revokedAt: Date.now() }
    const body = JSON.stringify({ ...app, ...changes })
    await sql.run('UPDATE principals SET revoked_at = ?, body = ? WHERE id = ?', [changes.revokedAt, body, app.id])
  }
  for (const { ledger, name, value } of consents) {
    if (!apps.some(({ id }) => id === value.app))
      await sql.run('DELETE FROM entries WHERE ledger = ? AND name = ?', [ledger, name])
  }
  for (const [id, successor] of successors) {
    const [from, to] = [`"principal":"${id}"`, `"principal":"${successor}"`]
    // Inside a text the quotes would be escaped, so this matches only the field.
    const statement = "UPDATE suggestions SET body = replace(body, ?, ?) WHERE status = 'pending' AND body LIKE ?"
    await sql.run(statement, [from, to, `%${from}%`])
    await sql.run("UPDATE entries SET owner = ? WHERE ledger = 'conversations' AND owner = ?", [successor, id])
  }
}

async function readConsents(sql: Sql): Promise<Consent[]> {
  const rows = await sql.all<Omit<Consent, 'value'> & { body: string }>(
    `SELECT ledger, name, expires_at AS "expiresAt", body FROM entries
      WHERE ledger IN ('oauth-codes', 'oauth-grants') AND expires_at > 0`,
  )
  return rows.map(({ body, ...row }) => ({ ...row, value: JSON.parse(body) }))
}

/** The app's old id names the connection. */
async function makeConnection(sql: Sql, app: App, principal: string, consents: Consent[]): Promise<void> {
  const connection = app.id
  await sql.run('UPDATE secrets SET principal = ?, body = ? WHERE principal = ?', [
    principal,
    JSON.stringify({ connection }),
    app.id,
  ])
  await sql.run("INSERT INTO secrets (hash, principal, purpose, expires_at, body) VALUES (?, ?, 'connection', ?, ?)", [
    connection,
    principal,
    Math.max(...consents.map(({ expiresAt }) => expiresAt)),
    JSON.stringify({ createdAt: app.createdAt }),
  ])
  for (const { ledger, name, value } of consents) {
    const body = JSON.stringify({ ...value, app: principal, connection, given: app.scopes })
    await sql.run('UPDATE entries SET body = ? WHERE ledger = ? AND name = ?', [body, ledger, name])
  }
}
