import { randomUUID } from 'node:crypto'
import type { Principal } from '@stockpot/core'
import { isRefusal } from '@stockpot/core'
import type { EntryOptions, KeyValueStore, Library, Reader } from '@stockpot/library'
import type { Host } from './host.ts'

const IDLE_MS = 24 * 60 * 60_000
/** Use is noted no more often than this, so that a call that only reads seldom writes. */
const RENEW_MS = 60_000
const SESSION_ID = /^[0-9a-f-]{36}$/

/** What the client said in `initialize`. Format 1 stored only `true`. */
type Session = Partial<Pick<Host, 'showsCards'>>

/** The sessions of HTTP clients. They are in the store, so that every node, and a restarted one, can serve them. */
export class Sessions {
  private readonly entries: KeyValueStore<Session>

  constructor(private readonly library: Library) {
    this.entries = library.keyValueStore('mcp-sessions')
  }

  /** Gives no id when the store cannot be written: the client goes on without a session, and can still read. */
  async start(principal: Principal, value: Session): Promise<string | undefined> {
    const session = randomUUID()
    try {
      await this.entries.put(session, value, keeping(principal))
      const others = (await this.entries.of(principal.id)).filter(({ name }) => name !== session)
      for (const { name } of others.slice(this.library.limits.sessionsPerCredential - 1)) {
        await this.end({ principal, session: name })
      }
      return session
    } catch (error) {
      return ignoreUnavailable(error)
    }
  }

  /** The session, if it is alive and this principal's. It then stays alive for longer. */
  async resume({ principal, session }: Reader): Promise<Session | undefined> {
    const entry = SESSION_ID.test(session) ? await this.entries.get(session) : undefined
    if (entry?.owner !== principal.id) return undefined
    // No call waits for this, since it may be behind a long write. If it fails, the next call tries again.
    if (Date.now() - entry.updatedAt > RENEW_MS)
      this.entries.update(session, (alive) => alive, keeping(principal)).catch(() => {})
    return entry.value
  }

  async end(reader: Reader): Promise<void> {
    await this.entries.remove(reader.session)
    await this.library.reads.forget(reader)
  }
}

function keeping(principal: Principal): EntryOptions {
  return { owner: principal.id, ttlMs: IDLE_MS }
}

function ignoreUnavailable(error: unknown): undefined {
  if (!isRefusal(error, 'unavailable')) throw error
}
