import type { RecordChanges } from '@stockpot/core'
import type { Commit } from '@stockpot/documents'
import * as Y from 'yjs'
import { awarenessFrame, recordsFrame, syncFrame } from './frames.ts'
import type { Peer } from './peer.ts'
import type { AwarenessEntry } from './protocol.ts'

/** From this many members on, a room's broadcasts are batched. */
const LARGE_ROOM = 16
/** A broadcast costs a system call for each member, so the larger the room, the longer the interval between two. */
const INTERVAL = { msPerMember: 0.25, maxMs: 50 }
const MAX_KEYSTROKE_BYTES = 64

export interface Member {
  readonly peer: Peer
  readonly wantsRecords: boolean
}

/** Sends committed updates and awareness to a room's members, framed once and in one write to each. */
export class Broadcaster {
  private updates: Commit['updates'] = []
  private readonly awareness = new Map<number, AwarenessEntry>()
  /** Runs from a large room's broadcast until it may have the next. */
  private interval: NodeJS.Timeout | undefined

  constructor(private readonly members: ReadonlySet<Member>) {}

  send(updates: Commit['updates'], awareness: Iterable<AwarenessEntry> = []): void {
    this.updates = this.updates.length === 0 ? updates : this.updates.concat(updates)
    for (const entry of awareness) this.awareness.set(entry.client, entry)
    if (!this.interval) this.flush()
  }

  /** Members that asked for records get them in one message with the updates. */
  sendWithRecords(updates: Commit['updates'], records: RecordChanges): void {
    this.flush()
    const all = updates.map(({ bytes }) => bytes)
    let plain: Buffer | undefined
    let withRecords: Buffer | undefined
    for (const { peer, wantsRecords } of this.members) {
      if (wantsRecords) withRecords ??= recordsFrame(records, all)
      else plain ??= Buffer.concat(all.map((bytes) => syncFrame('update', bytes)))
      peer.write((wantsRecords ? withRecords : plain) as Buffer)
    }
  }

  /** Sends what waits for the interval to end. */
  flush(): void {
    const { updates, members } = this
    clearTimeout(this.interval)
    this.interval = undefined
    if (updates.length === 0 && this.awareness.size === 0) return
    this.updates = []
    const awareness = this.takeAwareness()
    const frames = this.framesOf(updates)
    if (awareness) frames.push(awareness)
    const all = frames.length === 1 ? (frames[0] as Buffer) : Buffer.concat(frames)
    const sender = updates[0]?.sender
    const onlySender = updates.every((update) => update.sender === sender) ? sender : undefined
    for (const member of members) {
      // The sender gets its own awareness back: y-websocket reconnects after 30 silent seconds.
      if (member !== onlySender) member.peer.write(all)
      else if (awareness) member.peer.write(awareness)
    }
    if (members.size >= LARGE_ROOM)
      this.interval = setTimeout(() => this.flush(), Math.min(members.size * INTERVAL.msPerMember, INTERVAL.maxMs))
  }

  /** A large room gets its keystrokes as one update, which each of its editors then applies and draws once. */
  private framesOf(updates: Commit['updates']): Buffer[] {
    if (updates.length > 1 && this.members.size >= LARGE_ROOM && updates.every(({ bytes }) => isPlainTyping(bytes)))
      return [syncFrame('update', Y.mergeUpdates(updates.map(({ bytes }) => bytes)))]
    return updates.map(({ bytes }) => syncFrame('update', bytes))
  }

  private takeAwareness(): Buffer | undefined {
    if (this.awareness.size === 0) return undefined
    const frame = awarenessFrame([...this.awareness.values()])
    this.awareness.clear()
    return frame
  }
}

/** One short run of text that Yjs is sure to take. Merged with an update that it throws on, good ones would be lost too. */
function isPlainTyping(update: Uint8Array): boolean {
  if (update.length > MAX_KEYSTROKE_BYTES) return false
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
