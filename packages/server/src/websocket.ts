import type { IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'
import type { Principal } from '@stockpot/core'
import { isRefusal, StockpotError } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { type Authenticator, bearerOf } from './access/authenticator.ts'
import type { HostPolicy } from './access/host-policy.ts'
import { isGuessable } from './access/sign-in-limiter.ts'

export const SOCKET_PREFIX = '/ws/'

export type Upgrade = (request: IncomingMessage, stream: Duplex, head: Buffer) => void

/** Every refusal comes after the handshake, as a close code: a browser cannot see why a handshake failed. */
export function websocketHandler(library: Library, hostPolicy: HostPolicy, authenticator: Authenticator): Upgrade {
  /** Sockets that are admitted in one step with one secret share the answer. */
  const checks = new Map<string, Promise<Principal>>()
  const check = (secret: string | undefined, isCookie: boolean): Promise<Principal> => {
    const key = `${isCookie} ${secret ?? ''}`
    if (checks.size === 0) queueMicrotask(() => checks.clear())
    const principal = checks.get(key) ?? library.credentials.authenticate(secret, isCookie ? ['cookie'] : undefined)
    checks.set(key, principal)
    return principal
  }
  return (request, stream, head) => {
    const target = (request.url as string).slice(SOCKET_PREFIX.length)
    // The stock provider does not encode the room, so a "?" in it comes before the one that starts the parameters.
    const lastMark = target.lastIndexOf('?')
    const parameters = new URLSearchParams(lastMark < 0 ? '' : target.slice(lastMark + 1))
    const token = parameters.get('token') || bearerOf(request)
    const cookie = token ? undefined : authenticator.cookieOf(request)
    const secret = token ?? cookie
    const recheck = (): Promise<Principal> => check(secret, Boolean(cookie))
    const authenticate = async (): Promise<Principal> => {
      hostPolicy.checkHost(request)
      if (cookie) hostPolicy.checkOrigin(request)
      return authenticator.signInLimiter.attempt(request, secret, recheck).catch((error) => {
        // Only a secret that may yet be right is worth the provider's trying again.
        const isWrong = isRefusal(error, 'rate_limited') && !isGuessable(secret)
        throw isWrong ? new StockpotError('unauthorized', error.message) : error
      })
    }
    let asked = 0
    library.sockets.upgrade(request, stream, head, {
      room: lastMark < 0 ? target : target.slice(0, lastMark),
      store: parameters.get('store') ?? undefined,
      epoch: parameters.get('epoch') ?? undefined,
      credential: secret ?? '',
      // Only the first time is a guess. An open socket stays open while others guess.
      authenticate: () => (asked++ === 0 ? authenticate() : recheck()),
    })
  }
}
