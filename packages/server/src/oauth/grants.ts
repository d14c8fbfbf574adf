import { createHash, createHmac } from 'node:crypto'
import { InvalidGrantError, InvalidScopeError } from '@modelcontextprotocol/sdk/server/auth/errors.js'
import type { OAuthTokens } from '@modelcontextprotocol/sdk/shared/auth.js'
import { hasScope, type Principal, type Scope } from '@stockpot/core'
import { hashOf } from '@stockpot/documents'
import type { AppConnection, KeyValueStore, Library } from '@stockpot/library'
import { newSecret } from '@stockpot/library'
import type { Authorization } from './authorization.ts'
import type { OAuthClient } from './clients.ts'
import { appScopes } from './discovery.ts'

export const CODE_LIFE_MS = 10 * 60_000
const ACCESS_LIFE_MS = 60 * 60_000
/** Counted from the last refresh. */
const REFRESH_LIFE_MS = 180 * 24 * 60 * 60_000
/** A client whose answer was lost, or its second window, asks again with the token that it still has. */
const GRACE_MS = 30 * 60_000
const MOST_ROTATIONS = 100

interface Consent {
  client: string
  /** The principal that the app acts as. */
  app: string
  /** This consent, among the app's. Its code and all its tokens end with it. */
  connection: string
  asked: Scope[]
}

interface Code extends Consent {
  redirectUri: string
  challenge: string
  uses: number
}

/** A refresh token is `FAMILY.SECRET`. The family stays, so any earlier token is known for what it is, unrecorded. */
interface Grant extends Consent {
  hash: string
  /** The scopes that it has had. A later consent may have taken some away. */
  given: Scope[]
  /** The tokens that were lately replaced, the oldest first. */
  rotations?: { hash: string; salt: string; until: number }[]
}

const familyOf = (refreshToken: string): string => refreshToken.split('.', 1)[0] as string

/** Derived, so that a retried request gets the same token although the store holds only hashes. */
function successorOf(refreshToken: string, salt: string): string {
  return `${familyOf(refreshToken)}.${createHmac('sha256', salt).update(refreshToken).digest('base64url')}`
}

function rotate(grant: Grant, refreshToken: string, now: number): Grant {
  if (grant.hash !== hashOf(refreshToken)) return grant
  const rotation = { hash: grant.hash, salt: newSecret(), until: now + GRACE_MS }
  const rotations = [...(grant.rotations ?? []).filter(({ until }) => until >= now), rotation].slice(-MOST_ROTATIONS)
  return { ...grant, hash: hashOf(successorOf(refreshToken, rotation.salt)), rotations }
}

/** The token in force, for one that was lately replaced, however often since. So all windows end up with the same. */
function latestAfter(refreshToken: string, { rotations = [] }: Grant, now: number): string | undefined {
  const presented = hashOf(refreshToken)
  const index = rotations.findIndex(({ hash, until }) => hash === presented && until >= now)
  if (index === -1) return undefined
  return rotations.slice(index).reduce((token, { salt }) => successorOf(token, salt), refreshToken)
}

/** From a person's consent to an app's tokens. All of it is in the store, so any node can serve any step. */
export class Grants {
  private readonly codes: KeyValueStore<Code>
  private readonly grants: KeyValueStore<Grant>

  constructor(private readonly library: Library) {
    this.codes = library.keyValueStore('oauth-codes')
    this.grants = library.keyValueStore('oauth-grants')
  }

  async issueCode(
    { client, redirectUri, challenge, asked }: Authorization,
    { app, connection }: AppConnection,
  ): Promise<string> {
    const code = newSecret()
    const value = { client: client.id, app: app.id, connection, asked, redirectUri, challenge, uses: 0 }
    await this.codes.put(hashOf(code), value, { ttlMs: CODE_LIFE_MS })
    return code
  }

  async exchange(client: OAuthClient, code: string, verifier: string, redirectUri?: string): Promise<OAuthTokens> {
    const known = (await this.codes.get(hashOf(code)))?.value
    if (known?.client !== client.id) throw new InvalidGrantError('The code is unknown or has expired.')
    // Anyone who sees the challenge could work out a short verifier from it.
    if (!/^[\w.~-]{43,128}$/.test(verifier))
      throw new InvalidGrantError('The code_verifier must be 43 to 128 letters, digits or signs from -._~')
    if (createHash('sha256').update(verifier).digest('base64url') !== known.challenge)
      throw new InvalidGrantError('The code_verifier does not match the code_challenge.')
    if (redirectUri !== undefined && redirectUri !== known.redirectUri)
      throw new InvalidGrantError('The redirect_uri is not the one that the code was sent to.')
    const app = await this.appOf(known)
    // Counted only now, so that someone who has merely seen the code can neither spend it nor end the grant.
    const count = (value: Code | undefined): Code | undefined => value && { ...value, uses: value.uses + 1 }
    const used = await this.codes.update(hashOf(code), count, { ttlMs: CODE_LIFE_MS })
    if (used?.uses !== 1) return this.endAsStolen(known, 'code')
    const refreshToken = `${newSecret()}.${newSecret()}`
    const { connection, asked } = known
    const grant = { client: client.id, app: app.id, connection, asked, given: app.scopes, hash: hashOf(refreshToken) }
    await this.grants.put(hashOf(familyOf(refreshToken)), grant, { ttlMs: REFRESH_LIFE_MS })
    return this.tokensFor(app, grant, refreshToken)
  }

  async refresh(client: OAuthClient, refreshToken: string, wanted: readonly Scope[]): Promise<OAuthTokens> {
    const name = hashOf(familyOf(refreshToken))
    const known = (await this.grants.get(name))?.value
    if (known?.client !== client.id) throw new InvalidGrantError('The refresh token is unknown, expired or revoked.')
    const app = await this.appOf(known)
    // Many clients repeat what they first asked for, though the person gave less. They get what was given.
    const given = [...new Set([...known.given, ...app.scopes])]
    const beyond = wanted.find((scope) => !hasScope({ scopes: given }, scope) && !known.asked.includes(scope))
    if (beyond) throw new InvalidScopeError(`${beyond} was not granted. Ask the person again.`)
    const now = Date.now()
    const options = { ttlMs: REFRESH_LIFE_MS }
    const grant = await this.grants.update(
      name,
      (value) => value && rotate({ ...value, given }, refreshToken, now),
      options,
    )
    const latest = grant && latestAfter(refreshToken, grant, now)
    return latest ? this.tokensFor(app, known, latest) : this.endAsStolen(known, 'refresh token')
  }

  /** RFC 7009. A refresh token ends its connection, an access token only itself, and an unknown one nothing. */
  async revoke(client: OAuthClient, token: string): Promise<void> {
    const { apps, credentials } = this.library
    const grant = (await this.grants.get(hashOf(familyOf(token))))?.value
    const issuedTo = grant?.client ?? (await apps.clientOfToken(token))
    if (issuedTo === undefined) return
    if (issuedTo !== client.id) throw new InvalidGrantError('The token belongs to another client.')
    await (grant ? apps.disconnect(grant.connection) : credentials.discard(token))
  }

  private async appOf({ connection }: Consent): Promise<Principal> {
    const app = await this.library.apps.behind(connection)
    if (app) return app
    throw new InvalidGrantError('The app has been disconnected. Ask the person again.')
  }

  private async tokensFor(app: Principal, { asked, connection }: Consent, refreshToken: string): Promise<OAuthTokens> {
    const named = (scope: Scope): boolean => app.scopes.includes(scope) || asked.includes(scope)
    return {
      access_token: await this.library.apps.issueToken({ app, connection }, ACCESS_LIFE_MS, REFRESH_LIFE_MS),
      token_type: 'Bearer',
      expires_in: ACCESS_LIFE_MS / 1000,
      refresh_token: refreshToken,
      scope: appScopes.filter((scope) => named(scope) && hasScope(app, scope)).join(' '),
    }
  }

  /** Two parties hold the secret, and there is no telling which is the thief. */
  private async endAsStolen(consent: Consent, what: string): Promise<never> {
    await this.library.apps.disconnect(consent.connection)
    this.library.logger.warn({ app: consent.app }, `Disconnected an app whose ${what} was used again`)
    throw new InvalidGrantError(`The ${what} has been used before, so the app was disconnected. Ask the person again.`)
  }
}
