import { Queue } from '@stockpot/core'
import type { Commit, Committer } from '@stockpot/documents'
import { sizeOfUpdate } from '@stockpot/documents'
import * as Y from 'yjs'
import type { Peer } from './peer.ts'
import { type Announced, Presence } from './presence.ts'
import { type AwarenessEntry, awarenessFrame, syncFrame } from './protocol.ts'
import { SizeEstimate } from './size-estimate.ts'

const CROWD = 16
const LONGEST_KEYSTROKE = 64

export interface Member {
  readonly peer: Peer
}

/** The sockets open on one document, or waiting at a path that has none yet. It holds no text and no Y.Doc. */
export class Room<M extends Member = Member> {
  readonly members = new Set<M>()
  readonly presence = new Presence()
  /** Syncs take turns, so that a crowd of joiners shares one replica. */
  readonly syncs = new Queue()
  readonly size = new SizeEstimate()
  /** Called with the awareness that this node's own members and agents announced. */
  onAnnounce: ((entries: Announced[]) => void) | undefined
  private outgoing: Map<number, AwarenessEntry> | undefined
  private own: Announced[] = []

  constructor(
    private readonly committer: Committer,
    readonly document: number | undefined,
  ) {}

  /** Sends committed updates, and the awareness that waited for them, in one write to each socket. */
  broadcast(updates: Commit['updates']): void {
    let onlySender = updates[0]?.sender
    for (const { bytes, sender } of updates) {
      if (!sender) this.size.add(sizeOfUpdate(bytes))
      if (sender !== onlySender) onlySender = undefined
    }
    const awareness = this.takeAwareness()
    const frames = this.framesOf(updates)
    if (awareness) frames.push(awareness)
    if (frames.length === 0) return
    const all = frames.length === 1 ? (frames[0] as Buffer) : Buffer.concat(frames)
    for (const member of this.members) {
      // The sender gets its own awareness back: y-websocket reconnects after 30 silent seconds.
      if (member !== onlySender) member.peer.write(all)
      else if (awareness) member.peer.write(awareness)
    }
  }

  /** Queues awareness for the next commit, so that a cursor never arrives before the text that it points into. */
  announce(entries: readonly Announced[], fromThisNode = true): void {
    if (entries.length === 0) return
    if (!this.outgoing) {
      this.outgoing = new Map()
      this.afterCommit(() => this.broadcast([]))
    }
    for (const entry of entries) this.outgoing.set(entry.client, entry)
    if (fromThisNode && this.onAnnounce) this.own.push(...entries)
  }

  /** Calls back once what has been typed here so far is committed and sent, or lost. */
  afterCommit(call: () => void): void {
    this.committer.afterCommit(call, this.document === undefined ? [] : [this.document])
  }

  /** A crowd gets a group's keystrokes as one update, which each of its editors then applies and draws once. */
  private framesOf(updates: Commit['updates']): Buffer[] {
    if (updates.length > 1 && this.members.size >= CROWD && updates.every(({ bytes }) => isPlainTyping(bytes)))
      return [syncFrame('update', Y.mergeUpdates(updates.map(({ bytes }) => bytes)))]
    return updates.map(({ bytes }) => syncFrame('update', bytes))
  }

  private takeAwareness(): Buffer | undefined {
    if (!this.outgoing) return undefined
    const frame = awarenessFrame([...this.outgoing.values()])
    this.outgoing = undefined
    if (this.own.length > 0) this.onAnnounce?.(this.own.splice(0))
    return frame
  }
}

/** One short run of text that Yjs is sure to take. Merged with an update that it throws on, good ones would be lost too. */
function isPlainTyping(update: Uint8Array): boolean {
  if (update.length > LONGEST_KEYSTROKE) return false
  const { structs, ds } = Y.decodeUpdate(update)
  const [item] = structs
  if (
    structs.length !== 1 ||
    ds.clients.size > 0 ||
    !(item instanceof Y.Item && item.content instanceof Y.ContentString)
  )
    return false
  const neighbours = [item.origin, item.rightOrigin].filter((id) => id !== null)
  return (
    neighbours.length > 0 && neighbours.every(({ client, clock }) => client !== item.id.client || clock < item.id.clock)
  )
}
