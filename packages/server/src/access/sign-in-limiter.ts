import type { IncomingMessage } from 'node:http'
import type { Limits, Principal } from '@stockpot/core'
import { isRefusal } from '@stockpot/core'
import { looksIssued } from '@stockpot/library'
import { RateLimiter } from './rate-limiter.ts'

/** Every secret that we issue is longer, so only a token that the owner chose can be shorter and right. */
const SAFE_LENGTH = 32
const EVERYONE = ''

export function remoteAddressOf({ socket }: IncomingMessage): string {
  return socket.remoteAddress ?? ''
}

/** Whether a secret is refused past the limit even if it is right. */
export function isGuessable(secret: string | undefined): boolean {
  return secret !== undefined && secret.length < SAFE_LENGTH
}

/** The limit on wrong credentials. It stops a guesser, who cannot use it to lock out anyone with a long secret. */
export class SignInLimiter {
  private readonly byAddress: RateLimiter
  private readonly short: RateLimiter

  constructor(limits: Limits) {
    this.byAddress = new RateLimiter(limits, 'failedSignInsPerMinute', 'Wrong credentials from this address')
    this.short = new RateLimiter(limits, 'failedSignInsPerMinute', `Wrong tokens of under ${SAFE_LENGTH} characters`)
  }

  /** Notes a wrong secret that is too long to guess, and refuses it as one too many if it is. */
  count(request: IncomingMessage): void {
    this.byAddress.count(remoteAddressOf(request))
  }

  async attempt(
    request: IncomingMessage,
    secret: string | undefined,
    authenticate: () => Promise<Principal>,
  ): Promise<Principal> {
    // An app whose token has expired refreshes it only on a 401, whatever others behind its proxy are doing.
    if (!secret || looksIssued(secret)) return authenticate()
    const isShort = isGuessable(secret)
    // Past the limit a right guess must fail as a wrong one does, from any address.
    if (isShort) this.short.check(EVERYONE)
    const principal = await authenticate().catch((error) => {
      if (!isRefusal(error, 'unauthorized')) throw error
      if (isShort) this.short.count(EVERYONE)
      else this.count(request)
      throw error
    })
    // Guesses sent together have all passed the first check.
    if (isShort) this.short.check(EVERYONE)
    return principal
  }
}
