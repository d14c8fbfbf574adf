import { Queue, type RecordChanges } from '@stockpot/core'
import { type Commit, type Committer, sizeOfUpdate } from '@stockpot/documents'
import { Broadcaster, type Member } from './broadcaster.ts'
import { type Announced, Presence } from './presence.ts'
import { SizeEstimate } from './size-estimate.ts'

/** The sockets open on one document, or waiting at a path that has none yet. It holds no text and no Y.Doc. */
export class Room<M extends Member = Member> {
  readonly members = new Set<M>()
  readonly broadcaster = new Broadcaster(this.members)
  readonly presence = new Presence()
  /** Syncs run one at a time, so that clients that join together share one replica. */
  readonly syncs = new Queue()
  readonly size = new SizeEstimate()
  /** Called with the awareness that this node's own members and agents announced. */
  onAnnounce: ((entries: Announced[]) => void) | undefined
  /** Awareness that waits for the next commit, and the part of it that other nodes must be told. */
  private waiting: Map<number, Announced> | undefined
  private own: Announced[] = []

  constructor(
    private readonly committer: Committer,
    readonly document: number | undefined,
  ) {}

  /** Sends committed updates, the records that changed with them, and the awareness that waited for them. */
  broadcast(updates: Commit['updates'], records?: RecordChanges): void {
    for (const { bytes, sender } of updates) if (!sender) this.size.add(sizeOfUpdate(bytes))
    const { waiting, broadcaster } = this
    this.waiting = undefined
    if (this.own.length > 0) this.onAnnounce?.(this.own.splice(0))
    if (records) broadcaster.sendWithRecords(updates, records)
    broadcaster.send(records ? [] : updates, waiting?.values())
  }

  /** Queues awareness for the next commit, so that a cursor never arrives before the text that it points into. */
  announce(entries: readonly Announced[], fromThisNode = true): void {
    if (entries.length === 0) return
    if (!this.waiting) {
      this.waiting = new Map()
      this.afterCommit(() => this.broadcast([]))
    }
    for (const entry of entries) this.waiting.set(entry.client, entry)
    if (fromThisNode && this.onAnnounce) this.own.push(...entries)
  }

  /** Calls back once what has been typed here so far is committed, or lost. */
  afterCommit(call: () => void): void {
    this.committer.afterCommit(call, this.document === undefined ? [] : [this.document])
  }
}
