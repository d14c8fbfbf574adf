import type { IncomingMessage } from 'node:http'
import type { Principal } from '@stockpot/core'
import { isRefusal } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { SIGN_IN_LIFE_MS, type SignedIn } from '@stockpot/library'
import type { Context } from 'hono'
import { deleteCookie, setCookie } from 'hono/cookie'
import { parse } from 'hono/utils/cookie'
import type { Env } from '../request.ts'
import { browserOf } from './browser.ts'
import type { HostPolicy } from './host-policy.ts'
import { RateLimiter } from './rate-limiter.ts'
import { SignInLimiter } from './sign-in-limiter.ts'

export function bearerOf({ headers }: IncomingMessage): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1]
}

/** Who is asking, and whether they ask too often. What they may do is for the Library to say. */
export class Authenticator {
  readonly signInLimiter: SignInLimiter
  private readonly cookieName: string
  private readonly requests: RateLimiter

  constructor(
    private readonly library: Library,
    private readonly hostPolicy: HostPolicy,
    storeId: string,
  ) {
    // Cookies ignore ports, so two servers on one machine would otherwise sign each other out.
    this.cookieName = `stockpot_${storeId.replace(/\W/g, '')}`
    this.requests = new RateLimiter(library.limits, 'requestsPerMinute', 'Requests with this credential')
    this.signInLimiter = new SignInLimiter(library.limits)
  }

  cookieOf({ headers }: IncomingMessage): string | undefined {
    return parse(headers.cookie ?? '', this.cookieName)[this.cookieName] || undefined
  }

  /** By the bearer token, else by the cookie. */
  authenticate(c: Context<Env>): Promise<Principal> {
    const hasCookieOnly = !bearerOf(c.env.incoming) && this.cookieOf(c.env.incoming)
    return hasCookieOnly ? this.authenticateCookie(c) : this.authenticateBearer(c)
  }

  async authenticateBearer(c: Context<Env>): Promise<Principal> {
    if (!this.hostPolicy.isAllowedOrigin(c.env.incoming)) this.hostPolicy.checkOrigin(c.env.incoming)
    const token = bearerOf(c.env.incoming)
    return this.attempt(c, token, () => this.library.credentials.authenticate(token))
  }

  async authenticateCookie(c: Context<Env>): Promise<Principal> {
    const cookie = this.cookieOf(c.env.incoming)
    this.hostPolicy.checkOrigin(c.env.incoming)
    return this.attempt(c, cookie, () => this.library.credentials.authenticate(cookie, ['cookie']))
  }

  /** Signs this browser in by what a person pasted: a token, or a sign-in link's secret, which this spends. */
  async signIn(c: Context<Env>, secret: string): Promise<SignedIn> {
    const { credentials, signIns } = this.library
    this.hostPolicy.checkOrigin(c.env.incoming)
    // An app's access token will not do, or the app could trade its hour for a cookie's year.
    await this.attempt(c, secret, () => credentials.authenticate(secret, ['owner', 'token', 'link']))
    const signedIn = await signIns.begin(secret, browserOf(c.req.header('user-agent')))
    await this.discardCookie(c)
    this.setCookie(c, signedIn.cookie)
    return signedIn
  }

  setCookie(c: Context<Env>, cookie: string): void {
    const secure = (c.req.header('origin') ?? c.var.baseUrl).startsWith('https:')
    const maxAge = SIGN_IN_LIFE_MS / 1000
    setCookie(c, this.cookieName, cookie, { httpOnly: true, sameSite: 'Lax', secure, maxAge })
  }

  async signOut(c: Context<Env>): Promise<void> {
    this.hostPolicy.checkOrigin(c.env.incoming)
    await this.discardCookie(c)
    deleteCookie(c, this.cookieName)
  }

  /** Refuses a principal that asks too often. */
  countRequest({ id }: Principal): void {
    this.requests.count(id)
  }

  private async discardCookie(c: Context<Env>): Promise<void> {
    const { credentials } = this.library
    const cookie = this.cookieOf(c.env.incoming)
    if (!cookie) return
    try {
      // Only a cookie's own secret: a token sent in its place is not ended by signing out.
      await credentials.authenticate(cookie, ['cookie'])
      await credentials.discard(cookie)
    } catch (error) {
      if (!isRefusal(error, 'unauthorized')) throw error
    }
  }

  private async attempt(
    c: Context<Env>,
    secret: string | undefined,
    authenticate: () => Promise<Principal>,
  ): Promise<Principal> {
    const principal = await this.signInLimiter.attempt(c.env.incoming, secret, authenticate)
    this.countRequest(principal)
    return principal
  }
}
