import type { SignInInfo } from '@stockpot/core'
import { hasScope, type Principal, quote, StockpotError } from '@stockpot/core'
import { hashOf } from '@stockpot/documents'
import type { PrincipalRow, SecretDetails, SecretRow, Store, Tables } from '@stockpot/store'
import { issueSecret, OWNER } from './credentials.ts'
import { describeCredential, type Standing, standingOfSecret } from './makers.ts'
import { covers } from './rights.ts'

const DAY_MS = 24 * 60 * 60_000
const LINK_LIFE_MS = 7 * DAY_MS
export const SIGN_IN_LIFE_MS = 365 * DAY_MS
/** For one principal. The oldest gives way. */
const MOST_BROWSERS = 100

/** A signed-in browser, or a link that has not been used. */
type Kind = 'cookie' | 'link'

export interface SignInLink {
  secret: string
  expires_at: string
}

export interface SignedIn {
  principal: Principal
  cookie: string
}

export async function issueLink(tables: Tables, person: string, details: SecretDetails): Promise<SignInLink> {
  const expires_at = new Date(Date.now() + LINK_LIFE_MS).toISOString()
  return { secret: await issueSecret(tables, person, 'link', LINK_LIFE_MS, details), expires_at }
}

/** Signed-in browsers, and the links that wait to sign one in. */
export class SignIns {
  constructor(
    private readonly store: Store,
    private readonly rightsChanged: () => Promise<void>,
  ) {}

  /** Trades a token or a link, which this spends, for a cookie. The cookie has the link's makers. */
  begin(secret: string, browser: string | undefined): Promise<SignedIn> {
    return this.store.transaction(async (tables) => {
      const { principals } = tables
      const row = await principals.secret(hashOf(secret))
      const standing = row && ['owner', 'token', 'link'].includes(row.purpose) && (await standingOfSecret(tables, row))
      if (!row || !standing || (row.purpose === 'link' && !(await principals.removeSecret(row.hash))))
        throw new StockpotError('unauthorized', 'That sign-in link has been used. Ask for a new one.')
      for (const { hash } of (await principals.secrets('cookie', row.principal)).slice(0, 1 - MOST_BROWSERS))
        await principals.removeSecret(hash)
      const details = { makers: row.makers, holder: row.holder, madeBy: row.madeBy, browser }
      const cookie = await issueSecret(tables, row.principal, 'cookie', SIGN_IN_LIFE_MS, details)
      return { principal: standing.principal, cookie }
    })
  }

  /** One's own, and for an admin those of everyone within their rights. `cookie` is that of the browser that asks. */
  async list(by: Principal, kind: Kind, cookie?: string): Promise<SignInInfo[]> {
    const infos: SignInInfo[] = []
    for (const row of await this.candidates(by, kind)) {
      const standing = await this.standingFor(by, row)
      if (!standing) continue
      infos.push({
        id: idOf(row),
        principal_id: row.principal,
        ...describeCredential(standing, row.createdAt ?? 0, row.madeBy),
        browser: row.browser ?? null,
        current: cookie !== undefined && hashOf(cookie) === row.hash,
      })
    }
    return infos
  }

  /** Signs a browser out and closes its sockets, or cancels a link. */
  async end(by: Principal, kind: Kind, id: string): Promise<void> {
    const row = (await this.candidates(by, kind)).find((candidate) => idOf(candidate) === id)
    if (!row || !(await this.standingFor(by, row))) {
      const what = kind === 'link' ? 'unused sign-in link' : 'signed-in browser'
      throw new StockpotError('not_found', `There is no ${what} with the id ${quote(id)}. List them to see the ids.`)
    }
    if (row.principal === OWNER && by.id !== OWNER)
      throw new StockpotError('forbidden', "Only the owner can end the owner's sign-ins. Ask the owner to.")
    await this.store.principals.removeSecret(row.hash)
    await this.rightsChanged()
  }

  private candidates(by: Principal, kind: Kind): Promise<SecretRow[]> {
    return this.store.principals.secrets(kind, hasScope(by, 'admin') ? undefined : by.id)
  }

  private async standingFor(by: Principal, row: SecretRow): Promise<Standing | undefined> {
    const standing = await standingOfSecret(this.store, row)
    return standing && (row.principal === by.id || covers(by, standing.chain[0] as PrincipalRow)) ? standing : undefined
  }
}

function idOf({ hash }: SecretRow): string {
  return hashOf(`sign-in ${hash}`).slice(0, 16)
}
