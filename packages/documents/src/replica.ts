import { contentsOf, messageOf } from '@stockpot/core'
import type { LogRow, SetAside } from '@stockpot/store'
import * as Y from 'yjs'
import { type Size, sizeOfUpdate } from './update-size.ts'

/** A document's Yjs state at one revision of its log. */
export class Replica {
  doc = docFrom([])
  revision = 0
  /** The size of the snapshot under it, and of the log since. */
  snapshotBytes = 0
  logRows = 0
  logBytes = 0
  /** In the snapshot and the log together. */
  loggedPieces = 0
  /** Updates that Yjs threw on. The next transaction moves them out of the log. */
  rejects: Omit<SetAside, 'document'>[] = []
  private measured: Size | undefined

  /** Of the whole Y.Doc, with what waits in it for a missing update. */
  get size(): Size {
    this.measured ??= sizeOfUpdate(Y.encodeStateAsUpdate(this.doc))
    return this.measured
  }

  /** Gives the Y.Doc to someone who is about to change it. */
  edit(): Y.Doc {
    this.measured = undefined
    return this.doc
  }

  /** Applies rows that follow this revision. If that throws, the replica is spoiled: use `salvage`. */
  advance(rows: readonly LogRow[]): void {
    this.apply(rows.map(({ bytes }) => bytes))
    for (const row of rows) this.count(row)
  }

  apply(updates: readonly Uint8Array[]): void {
    if (updates.length > 0)
      Y.transact(this.edit(), () => updates.forEach((update) => void Y.applyUpdate(this.doc, update)), null, false)
  }

  count({ revision, bytes, vector }: LogRow): void {
    this.revision = revision
    if (vector) this.snapshotBytes = bytes.length
    this.logRows = vector ? 0 : this.logRows + 1
    this.logBytes = vector ? 0 : this.logBytes + bytes.length
    this.loggedPieces = (vector ? 0 : this.loggedPieces) + sizeOfUpdate(bytes).pieces
  }

  /** Builds a replica from a whole log in which some update decodes but cannot be applied, and leaves that one out. */
  static salvage(rows: readonly LogRow[]): Replica {
    const replica = new Replica()
    let good: Uint8Array[] = []
    for (const row of rows) {
      try {
        Y.applyUpdate(replica.doc, row.bytes)
        good.push(row.bytes)
      } catch (error) {
        if (row.vector) throw error
        const { doc, culprit } = withoutCulprit(good, row.bytes)
        replica.doc = doc
        replica.rejects.push({ revision: row.revision, error: messageOf(error), bytes: culprit })
        good = [Y.encodeStateAsUpdate(doc)]
      }
      replica.count(row)
    }
    return replica
  }

  /** The whole state as one update, checked by loading it, since the log is about to be dropped for it. */
  snapshot(text: string): { vector: Uint8Array; bytes: Uint8Array } {
    const bytes = Y.encodeStateAsUpdate(this.doc)
    const vector = Y.encodeStateVector(this.doc)
    const copy = docFrom([bytes])
    if (contentsOf(copy).toString() !== text || Buffer.compare(Y.encodeStateVector(copy), vector) !== 0) {
      throw new Error('The compacted state differs from the log, so the log was kept')
    }
    return { vector, bytes }
  }
}

function docFrom(updates: readonly Uint8Array[]): Y.Doc {
  // Nothing here uses the guid, and a random one costs more than the rest of an empty document.
  const doc = new Y.Doc({ guid: '' })
  for (const update of updates) Y.applyUpdate(doc, update)
  return doc
}

/** The update that threw may be innocent: it may only have brought what an earlier, bad one was waiting for. */
function withoutCulprit(good: readonly Uint8Array[], thrower: Uint8Array): { doc: Y.Doc; culprit: Uint8Array } {
  const doc = docFrom(good)
  const waiting = doc.store.pendingStructs
  if (!waiting) return { doc, culprit: thrower }
  try {
    doc.store.pendingStructs = null
    Y.applyUpdate(doc, thrower)
    return { doc, culprit: Y.convertUpdateFormatV2ToV1(waiting.update) }
  } catch {
    return { doc: docFrom(good), culprit: thrower }
  }
}
