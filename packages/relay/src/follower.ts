import type { Logger } from '@stockpot/core'
import { Queue } from '@stockpot/core'
import type { Commit } from '@stockpot/documents'
import type { Bus, Store } from '@stockpot/store'
import { type Announced, nullState } from './presence.ts'
import { type AwarenessEntry, decodeAwareness, encodeAwareness } from './protocol.ts'
import type { Room } from './room.ts'

/** A commit up to this size travels in its hint, which saves every other node a query. */
const CARRIED_BYTES = 4096

/** Bytes are in base64. */
type Hint =
  | { revision: number; updates?: string[] }
  /** `claims` has the principal and the time for each entry. */
  | { awareness: string; claims: Pick<Announced, 'principal' | 'since'>[] }
  /** States that the sender took for gone, and has now been told of again. */
  | { departed: string }
  /** Asks who is present. */
  | { joined: true }

/** Updates, and the revision that they follow. */
type Revisions = Pick<Commit, 'updates'> & { after: number }

/** The owner of the awareness states that one other node announced. */
class OtherNode {}

function channelOf(document: number): string {
  return `document_${document}`
}

function base64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString('base64')
}

function hint(bus: Bus, document: number, message: Hint): void {
  bus.publish(channelOf(document), JSON.stringify(message))
}

export function hintCommit(bus: Bus, document: number, { after, updates }: Revisions): void {
  const small = updates.reduce((sum, { bytes }) => sum + bytes.length, 0) <= CARRIED_BYTES
  const carried = small ? updates.map(({ bytes }) => base64(bytes)) : undefined
  hint(bus, document, { revision: after + updates.length, updates: carried })
}

export function hintAwareness(bus: Bus, document: number, entries: readonly Announced[]): void {
  const claims = entries.map(({ principal, since }) => ({ principal, since }))
  if (entries.length > 0) hint(bus, document, { awareness: base64(encodeAwareness(entries)), claims })
}

function announcedIn({ awareness, claims }: Extract<Hint, { awareness: string }>): Announced[] {
  const entries = decodeAwareness(Buffer.from(awareness, 'base64'))
  return claims.map((claim, index) => ({ ...(entries[index] as AwarenessEntry), ...claim }))
}

/** Keeps one open room in step with the other nodes. Whatever the hints leave out is fetched from the log. */
export class Follower {
  readonly ready: Promise<void>
  /** Revisions after `revision` that the room has been sent already. */
  private readonly sent = new Set<number>()
  private readonly fetches = new Queue()
  private readonly nodes = new Map<string, OtherNode>()
  private readonly stopped: Promise<() => void>

  constructor(
    private readonly store: Store,
    private readonly logger: Logger,
    private readonly bus: Bus,
    private readonly room: Room,
    private readonly document: number,
    /** Everything up to here has been sent to the room. */
    private revision: number,
  ) {
    room.onAnnounce = (entries) => hintAwareness(bus, document, entries)
    const join = (): void => hint(bus, document, { joined: true })
    this.stopped = bus.subscribe(channelOf(document), (message, node) => this.hear(JSON.parse(message), node), {
      silent: (node) => this.forget(node),
      resumed: join,
    })
    this.ready = this.stopped.then(join)
  }

  /** Notes a commit that the room has been sent. */
  committed({ after, updates }: Revisions): void {
    for (let revision = after + 1; revision <= after + updates.length; revision++) {
      if (revision > this.revision) this.sent.add(revision)
    }
    this.skipSent()
    this.catchUp(after)
  }

  catchUp(revision: number): void {
    if (revision <= this.revision) return
    const fetch = async (): Promise<void> => {
      if (revision <= this.revision) return
      const rows = await this.store.log.since(this.document, this.revision)
      this.room.broadcast(rows.filter((row) => (row.vector ? row.revision > this.revision : this.lacks(row.revision))))
      this.revision = Math.max(this.revision, rows.at(-1)?.revision ?? 0)
      for (const own of this.sent) if (own <= this.revision) this.sent.delete(own)
      this.skipSent()
    }
    this.fetches.run(fetch).catch((error) => {
      this.logger.warn({ err: error, document: this.document }, 'Could not catch up; the next poll will')
    })
  }

  stop(): void {
    this.stopped.then((stop) => stop()).catch(() => {})
  }

  private lacks(revision: number): boolean {
    return revision > this.revision && !this.sent.has(revision)
  }

  private skipSent(): void {
    while (this.sent.delete(this.revision + 1)) this.revision++
  }

  private hear(message: Hint, node: string): void {
    if ('revision' in message) this.hearCommit(message.revision, message.updates ?? [])
    else if ('awareness' in message) this.hearAwareness(announcedIn(message), node)
    else if ('departed' in message) this.hearDepartures(decodeAwareness(Buffer.from(message.departed, 'base64')))
    else hintAwareness(this.bus, this.document, this.ownStates())
  }

  private hearCommit(revision: number, carried: readonly string[]): void {
    const after = revision - carried.length
    const updates = carried.map((text) => ({ bytes: Buffer.from(text, 'base64') }))
    const news = updates.filter((_update, index) => this.lacks(after + 1 + index))
    if (news.length > 0) this.room.broadcast(news)
    this.committed({ after, updates })
  }

  private hearAwareness(entries: readonly Announced[], node: string): void {
    const { presence } = this.room
    const owner = this.nodes.get(node) ?? new OtherNode()
    this.nodes.set(node, owner)
    const departed = entries.flatMap((entry) => presence.departureOf(entry) ?? [])
    if (departed.length > 0) hint(this.bus, this.document, { departed: base64(encodeAwareness(departed)) })
    const accepted = entries.flatMap((entry) => presence.accept(entry, owner) ?? [])
    this.room.announce(accepted, false)
  }

  /** Only a higher clock brings a state back, and a client raises its own when it is told that it has left. */
  private hearDepartures(notices: readonly AwarenessEntry[]): void {
    const clocks = new Map(notices.map(({ client, clock }) => [client, clock]))
    const ours = this.ownStates()
      .filter(({ client, clock }) => clocks.get(client) === clock)
      .map((entry) => ({ ...entry, state: nullState }))
    this.room.announce(ours, false)
  }

  private ownStates(): Announced[] {
    return this.room.presence.states((owner) => !(owner instanceof OtherNode))
  }

  private forget(node: string): void {
    const owner = this.nodes.get(node)
    this.nodes.delete(node)
    if (owner) this.room.announce(this.room.presence.remove(owner), false)
  }
}
