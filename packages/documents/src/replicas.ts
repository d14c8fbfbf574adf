import { createHash, randomBytes } from 'node:crypto'
import type { LogRow, Store, Tables } from '@stockpot/store'
import { LRUCache } from 'lru-cache'
import * as Y from 'yjs'
import { Replica } from './replica.ts'
import { mostGrowth, type Size, sizeOfUpdate } from './update-size.ts'

/** A piece is a few bytes in the log, and in memory takes as much as this many bytes of text. */
const PIECE_WEIGHT = 100

export interface Difference {
  vector: Uint8Array
  missing: Uint8Array
}

/**
 * Keeps recently used replicas. A keystroke needs none, so they come and go whether or not a room is open.
 *
 * A user takes a replica out and gives it back. So nobody can read one that holds an uncommitted transaction, and since a
 * Y.Doc cannot roll back, a failed transaction simply does not give its replica back.
 */
export class Replicas {
  private readonly kept = new LRUCache<number, Replica>({
    max: 512,
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: (replica) => 1 + replica.snapshotBytes + replica.logBytes + PIECE_WEIGHT * replica.loggedPieces,
    ttl: 10_000,
    ttlAutopurge: true,
  })

  private readonly seed = randomBytes(16)

  constructor(private readonly store: Store) {}

  /**
   * The Yjs client id under which this node writes in a document. Keeping to one keeps state vectors short. It differs
   * between documents, since that is how a client holding the wrong one is told, and at each start, since a restore
   * rewinds its clock.
   */
  clientIdIn(document: number): number {
    return createHash('sha256').update(this.seed).update(`${document}`).digest().readUInt32BE()
  }

  /** A replica that is up to date with what `tables` sees. */
  async take(tables: Tables, document: number, revision = Infinity): Promise<Replica> {
    const replica = this.takeKept(document, revision) ?? new Replica()
    if (replica.revision === revision) return replica
    return this.advanced(tables, document, replica, await tables.log.since(document, replica.revision))
  }

  giveBack(document: number, replica: Replica): void {
    if (replica.revision >= (this.kept.peek(document)?.revision ?? 0)) this.kept.set(document, replica)
  }

  /**
   * Lets `read` see a taken replica with keystrokes that are durable but not yet in the log, and gives it back. It may
   * keep them: a transaction files them first, and applying an update twice changes nothing.
   */
  async preview<T>(
    tables: Tables,
    document: number,
    replica: Replica,
    buffered: readonly Uint8Array[],
    read: (replica: Replica) => T,
  ): Promise<T> {
    try {
      replica.apply(buffered)
    } catch {
      const rows = buffered.map((bytes) => ({ revision: 0, bytes, vector: null }))
      return read(Replica.salvage([...(await tables.log.since(document, 0)), ...rows]))
    }
    const result = read(replica)
    this.giveBack(document, replica)
    return result
  }

  /** The document's state vector, and what a client with the state vector `theirs` lacks. */
  async difference(document: number, theirs: Uint8Array): Promise<Difference> {
    // A new client of a compacted document needs the snapshot as it is: nothing to decode, and so no worker to wait for.
    if (theirs[0] === 0 && this.store.bufferedUpdates(document).length === 0) {
      const snapshot = await this.store.log.ifCompacted(document)
      if (snapshot) return { vector: snapshot.vector, missing: snapshot.bytes }
    }
    return this.computeDifference(document, theirs)
  }

  /** As `difference`, always from a replica. */
  async computeDifference(document: number, theirs: Uint8Array): Promise<Difference> {
    const buffered = this.store.bufferedUpdates(document)
    const replica = await this.take(this.store, document)
    return this.preview(this.store, document, replica, buffered, ({ doc }) => ({
      vector: Y.encodeStateVector(doc),
      missing: Y.encodeStateAsUpdate(doc, theirs),
    }))
  }

  /** The Yjs client ids that have written in a document. */
  async clientsOf(document: number): Promise<number[]> {
    const { vector } = await this.difference(document, Uint8Array.of(0))
    return [...Y.decodeStateVector(vector).keys()]
  }

  /** The most that a document can hold, by its log alone. */
  async mostSizeOf(document: number): Promise<Size> {
    const most = { bytes: 0, pieces: 0 }
    const buffered = this.store.bufferedUpdates(document).map((bytes) => ({ bytes, vector: null }))
    for (const { bytes, vector } of [...(await this.store.log.since(document, 0)), ...buffered]) {
      const size = vector ? sizeOfUpdate(bytes) : mostGrowth(sizeOfUpdate(bytes))
      most.bytes += size.bytes
      most.pieces += size.pieces
    }
    return most
  }

  clear(): void {
    this.kept.clear()
  }

  private takeKept(document: number, newest: number): Replica | undefined {
    const replica = this.kept.get(document)
    if (!replica || replica.revision > newest) return undefined
    this.kept.delete(document)
    return replica
  }

  private async advanced(tables: Tables, document: number, replica: Replica, rows: LogRow[]): Promise<Replica> {
    try {
      // A snapshot is everything, and it may leave out a rejected update that an older replica still waits on.
      const target = rows[0]?.vector ? new Replica() : replica
      target.advance(rows)
      return target
    } catch {
      return Replica.salvage(await tables.log.since(document, 0))
    }
  }
}
