import type { LogRow } from '@stockpot/store'
import * as Y from 'yjs'

/** A Yjs state that knows every client of this log, and holds nothing that they wrote. */
export function tombstoneOf(log: readonly LogRow[]): { vector: Uint8Array; bytes: Uint8Array } {
  const bytes = Y.mergeUpdates([
    Y.encodeStateAsUpdate(new Y.Doc()),
    ...[...new Set(log.flatMap(clientsIn))].map(markOf),
  ])
  return { vector: Y.encodeStateVectorFromUpdate(bytes), bytes }
}

function clientsIn({ vector, bytes }: LogRow): number[] {
  try {
    return [...(vector ? Y.decodeStateVector(vector) : Y.parseUpdateMeta(bytes).to).keys()]
  } catch {
    // A damaged document must be deletable too.
    return []
  }
}

function markOf(client: number): Uint8Array {
  const doc = new Y.Doc({ guid: '' })
  doc.clientID = client
  doc.getArray('purged').push([0])
  return Y.encodeStateAsUpdate(doc)
}
