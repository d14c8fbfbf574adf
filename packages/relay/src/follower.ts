import { type Logger, Queue } from '@stockpot/core'
import { allRecordsOf } from '@stockpot/documents'
import type { Bus, Store } from '@stockpot/store'
import { announcedIn, base64, channelOf, type Hint, hint, hintAwareness, type Revisions } from './hints.ts'
import { type Announced, nullState } from './presence.ts'
import { type AwarenessEntry, decodeAwareness, encodeAwareness } from './protocol.ts'
import type { Room } from './room.ts'

/** The owner of the awareness states that one other node announced. */
class OtherNode {}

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
    this.stopped = bus.subscribe(channelOf(document), (message, node) => this.receive(JSON.parse(message), node), {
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
      const { rows, records } = await this.store.snapshot(async (tables) => {
        const rows = await tables.log.since(this.document, this.revision)
        // The log does not say which records changed. Whoever asks after this point reads later ones for itself.
        const wanted = [...this.room.members].some(({ wantsRecords }) => wantsRecords)
        return { rows, records: wanted ? await allRecordsOf(tables, this.document) : undefined }
      })
      const unsent = rows.filter((row) => (row.vector ? row.revision > this.revision : this.lacks(row.revision)))
      if (unsent.length > 0) this.room.broadcast(unsent, records)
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

  private receive(message: Hint, node: string): void {
    if ('revision' in message) this.receiveCommit(message)
    else if ('awareness' in message) this.receiveAwareness(announcedIn(message), node)
    else if ('departed' in message) this.receiveDepartures(decodeAwareness(Buffer.from(message.departed, 'base64')))
    else hintAwareness(this.bus, this.document, this.ownStates())
  }

  private receiveCommit({ revision, updates: carried = [], records }: Extract<Hint, { revision: number }>): void {
    const after = revision - carried.length
    const updates = carried.map((text) => ({ bytes: Buffer.from(text, 'base64') }))
    const unsent = updates.filter((_update, index) => this.lacks(after + 1 + index))
    if (unsent.length > 0) this.room.broadcast(unsent, records)
    this.committed({ after, updates })
  }

  private receiveAwareness(entries: readonly Announced[], node: string): void {
    const { presence } = this.room
    const owner = this.nodes.get(node) ?? new OtherNode()
    this.nodes.set(node, owner)
    const departed = entries.flatMap((entry) => presence.departureOf(entry) ?? [])
    if (departed.length > 0) hint(this.bus, this.document, { departed: base64(encodeAwareness(departed)) })
    const accepted = entries.flatMap((entry) => presence.accept(entry, owner) ?? [])
    this.room.announce(accepted, false)
  }

  /** Only a higher clock brings a state back, and a client raises its own when it is told that it has left. */
  private receiveDepartures(notices: readonly AwarenessEntry[]): void {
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
