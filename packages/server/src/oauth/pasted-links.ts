import { hashOf } from '@stockpot/documents'
import type { Library, SignedIn } from '@stockpot/library'
import { looksIssued } from '@stockpot/library'
import type { Context } from 'hono'
import type { Authenticator } from '../access/authenticator.ts'
import type { Env } from '../request.ts'

const DOUBLE_CLICK_MS = 5000

/**
 * Signing in on the consent page. A double click sends the form twice, and the browser keeps only the second answer,
 * which must not find that the first has spent the link.
 */
export class PastedLinks {
  private readonly recent = new Map<string, Promise<SignedIn>>()

  constructor(
    private readonly library: Library,
    private readonly authenticator: Authenticator,
  ) {}

  async signIn(c: Context<Env>, secret: string): Promise<SignedIn> {
    // A token that the owner chose must pass the limit on guesses every time.
    if (!looksIssued(secret)) return this.authenticator.signIn(c, secret)
    const key = hashOf(`${secret} ${c.req.url}`)
    const first = this.recent.get(key)
    if (first) {
      const { cookie } = await first
      const principal = await this.library.credentials.authenticate(cookie, ['cookie'])
      this.authenticator.countRequest(principal)
      this.authenticator.setCookie(c, cookie)
      return { principal, cookie }
    }
    const signingIn = this.authenticator.signIn(c, secret)
    this.recent.set(key, signingIn)
    const forget = (): boolean => this.recent.delete(key)
    signingIn.then(() => setTimeout(forget, DOUBLE_CLICK_MS).unref(), forget)
    return signingIn
  }
}
