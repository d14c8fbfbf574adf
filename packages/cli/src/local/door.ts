import type { IncomingMessage, Server, ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { isRefusal } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { OWNER } from '@stockpot/library'
import { loopbackUrl, watchRequests } from '../serve/listen.ts'
import { forgetHolder, type Holder, KNOCK, MAKE_WAY, PROOF, proofOf, recordHolder, tokenFile } from './holder.ts'
import type { Location } from './locations.ts'
import { readPrivate, writePrivate } from './private-files.ts'

/** How long one who has knocked may take to send their request. */
const EXPECT_MS = 2000

/** The holder's side of a data folder: it answers knocks, and knows whose requests are on their way. */
export class Door {
  readonly holder: Holder
  private readonly data: string | undefined
  private expected: number[] = []
  private isOpen = true

  /** A door with `makeWay` is a command's, and one without is `serve`'s. With no `location`, it is private. */
  constructor(
    server: Server,
    location: Location | undefined,
    token: string,
    private readonly makeWay?: () => void,
  ) {
    this.holder = { url: loopbackUrl(server), token, pid: process.pid, serving: !makeWay }
    this.data = location && 'data' in location ? location.data : undefined
    watchRequests(server, (request, response) => this.receive(request, response))
    if (this.data) recordHolder(this.data, this.holder)
  }

  /** Promises to take one request, unless the door is closing. */
  admit(): Holder | undefined {
    if (!this.isOpen) return undefined
    this.expected = [...this.expected.filter((until) => until > performance.now()), performance.now() + EXPECT_MS]
    return this.holder
  }

  /** Admits nobody new, and resolves once those admitted have arrived. */
  async close(): Promise<void> {
    this.isOpen = false
    if (this.data) forgetHolder(this.data)
    while (this.expected.some((until) => until > performance.now())) await sleep(5)
  }

  private receive({ headers }: IncomingMessage, response: ServerResponse): void {
    const knock = headers[KNOCK]
    if (typeof knock !== 'string') return void this.expected.shift()
    if (!this.data || !this.isOpen) return
    try {
      response.setHeader(PROOF, proofOf(this.data, this.holder, knock))
    } catch {
      // The folder has been moved or removed under us, so we no longer hold what the knocker asks for.
      return
    }
    if (headers[MAKE_WAY]) this.makeWay?.()
    else this.admit()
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
