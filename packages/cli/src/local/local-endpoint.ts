import type { IncomingMessage, Server, ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { isRefusal } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { OWNER } from '@stockpot/library'
import { loopbackUrl, watchRequests } from '../serve/listen.ts'
import {
  CHALLENGE,
  PROOF,
  proofOf,
  RELEASE,
  removeAddress,
  type ServerAddress,
  tokenFile,
  writeAddress,
} from './discovery.ts'
import type { Location } from './locations.ts'
import { readPrivate, writePrivate } from './private-files.ts'

/** How long a command may take to send its request after its challenge. */
const EXPECT_MS = 2000

/** Publishes this server's address in the data folder, answers challenges, and tracks the requests that will follow. */
export class LocalEndpoint {
  readonly address: ServerAddress
  private readonly data: string | undefined
  private expected: number[] = []
  private isOpen = true

  /** A command passes `release`, and `serve` does not. With no `location`, the address is not published. */
  constructor(
    server: Server,
    location: Location | undefined,
    token: string,
    private readonly release?: () => void,
  ) {
    this.address = { url: loopbackUrl(server), token, pid: process.pid, serving: !release }
    this.data = location && 'data' in location ? location.data : undefined
    watchRequests(server, (request, response) => this.receive(request, response))
    if (this.data) writeAddress(this.data, this.address)
  }

  /** Reserves one request, unless the endpoint is closing. */
  reserve(): ServerAddress | undefined {
    if (!this.isOpen) return undefined
    this.expected = [...this.expected.filter((until) => until > performance.now()), performance.now() + EXPECT_MS]
    return this.address
  }

  /** Takes no new reservations, and resolves once the reserved requests have arrived. */
  async close(): Promise<void> {
    this.isOpen = false
    if (this.data) removeAddress(this.data)
    while (this.expected.some((until) => until > performance.now())) await sleep(5)
  }

  private receive({ headers }: IncomingMessage, response: ServerResponse): void {
    const challenge = headers[CHALLENGE]
    if (typeof challenge !== 'string') return void this.expected.shift()
    if (!this.data || !this.isOpen) return
    try {
      response.setHeader(PROOF, proofOf(this.data, this.address, challenge))
    } catch {
      // The folder has been moved or removed under us, so it is no longer the one that the command asks for.
      return
    }
    if (headers[RELEASE]) this.release?.()
    else this.reserve()
  }
}

/** The owner's token for commands on this machine. Whoever can read it can read the store too. */
export async function localToken({ credentials }: Library, data: string): Promise<string> {
  const file = tokenFile(data)
  const kept = readPrivate(file)
  try {
    await credentials.authenticate(kept)
    return kept as string
  } catch (error) {
    if (!isRefusal(error, 'unauthorized')) throw error
  }
  const token = await credentials.issue(OWNER, 'token')
  writePrivate(file, token)
  return token
}
