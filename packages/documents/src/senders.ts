// Who sent which characters. A client chooses its own Yjs ids, so they prove nothing: a character belongs to the
// principal whose update put it into the document. No update is refused for the ids in it, so no edit is lost to this.
import { type IdEntry, IdMap, type IdRange } from '@stockpot/core'
import type { SentUpdate } from '@stockpot/store'
import * as Y from 'yjs'

const TYPED = '>'

export function senderOf({ principal, typed }: Pick<SentUpdate, 'principal' | 'typed'>): string {
  return typed ? TYPED + principal : principal
}

export function parseSender(sender: string): Pick<SentUpdate, 'principal' | 'typed'> {
  const typed = sender.startsWith(TYPED)
  return { principal: typed ? sender.slice(TYPED.length) : sender, typed }
}

/** What one update of the log holds. */
export interface Sent {
  sender: string
  bytes: Uint8Array
  added: IdRange[]
  deleted: IdRange[]
}

/** A damaged update is set aside by the replica, and holds nobody's characters. */
function decode(bytes: Uint8Array): ReturnType<typeof Y.decodeUpdate> {
  try {
    return Y.decodeUpdate(bytes)
  } catch {
    return { structs: [], ds: Y.createDeleteSet() }
  }
}

/** Whatever lies below `vector` was in the document already, and sending it again means nothing. */
export function readSent(sender: string, bytes: Uint8Array, vector: ReadonlyMap<number, number>): Sent {
  const { structs, ds } = decode(bytes)
  const added = structs.flatMap((struct): IdRange[] => {
    const { id, length } = struct
    const from = Math.max(id.clock, vector.get(id.client) ?? 0)
    return struct instanceof Y.Skip || from >= id.clock + length ? [] : [[id.client, from, id.clock + length - from]]
  })
  const deleted = [...ds.clients].flatMap(([client, all]) => all.map(({ clock, len }): IdRange => [client, clock, len]))
  return { sender, bytes, added, deleted }
}

/** The first sender of each id, and whether any id has two. */
export function firstSenders(
  waiting: readonly IdEntry<string>[],
  log: readonly Sent[],
): { senders: IdMap<string>; isContested: boolean } {
  const senders = new IdMap(waiting)
  let isContested = false
  for (const { sender, added } of log) {
    for (const range of added) {
      isContested ||= senders.split(range).some(([, , , known]) => known !== undefined && known !== sender)
      senders.add(range, sender)
    }
  }
  return { senders, isContested }
}

/**
 * The ids that each update put into the document at once. The first to send an id need not be its writer: an update
 * that waits for a missing one may name ids that someone else then uses.
 */
export function integratedBy(snapshot: Uint8Array | undefined, log: readonly Sent[]): IdEntry<string>[] {
  const doc = new Y.Doc({ guid: '' })
  if (snapshot) Y.applyUpdate(doc, snapshot)
  return log.flatMap(({ sender, bytes, added }) => {
    const before = added.map(([client]) => Y.getState(doc.store, client))
    // Held back, so that what this update sets free is not taken for its own.
    const { pendingStructs } = doc.store
    doc.store.pendingStructs = null
    try {
      Y.applyUpdate(doc, bytes)
      const own = added.flatMap(([client, clock, length], index): IdEntry<string>[] => {
        const [from, to] = [
          Math.max(clock, before[index] ?? 0),
          Math.min(clock + length, Y.getState(doc.store, client)),
        ]
        return from < to ? [[client, from, to - from, sender]] : []
      })
      if (pendingStructs) Y.applyUpdateV2(doc, pendingStructs.update)
      return own
    } catch {
      // The replica has set this update aside, and says so.
      return []
    }
  })
}
