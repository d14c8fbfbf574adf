import { Copies, type IdEntry, IdMap, type IdRange } from '@stockpot/core'
import type { AuthorshipRow, Tables } from '@stockpot/store'
import * as Y from 'yjs'
import type { Draft } from './draft.ts'
import { firstSenders, integratedBy, readSent, type Sent, senderOf } from './senders.ts'

/** The sender of what format 1 left in the log. */
const UNKNOWN = ''

/** Who put each character into a document, and who first deleted it since the snapshot. */
export interface Senders {
  adders: IdMap<string>
  removers: IdMap<string>
}

interface Reading extends Senders {
  revision: number
  waiting: IdEntry<string>[]
  clocks: Map<number, number>
}

const loaded = new WeakMap<Draft, Authorship>()

/** Whose a locked document's characters are. Nothing here runs for a keystroke: the log is read when it is compacted. */
export class Authorship {
  readonly copies: Copies
  /** With the id of the principal that accepted them. */
  readonly accepted: IdMap<string>
  private read: Reading | undefined

  private constructor(
    private readonly tables: Tables,
    private readonly draft: Draft,
    private row: AuthorshipRow,
  ) {
    this.copies = new Copies(row.copies)
    this.accepted = new IdMap(row.accepted)
  }

  static async of(tables: Tables, draft: Draft): Promise<Authorship> {
    const authorship = loaded.get(draft) ?? new Authorship(tables, draft, await tables.authorship.of(draft.file.id))
    loaded.set(draft, authorship)
    return authorship
  }

  /** For a new document: all that is in it is its maker's. */
  static async begin(tables: Tables, draft: Draft, principal: string): Promise<void> {
    const sender = senderOf({ principal, typed: draft.typed })
    const senders = [...draft.replica.doc.store.clients.keys()].map(
      (client): IdEntry<string> => [client, 0, Y.getState(draft.replica.doc.store, client), sender],
    )
    const row = { revision: draft.file.revision, senders }
    const authorship = loaded.get(draft)
    // An entry in `loaded` would keep each draft of a batch alive until a full garbage collection.
    if (!authorship) return tables.authorship.put(draft.file.id, row)
    authorship.row = row
    await authorship.save()
  }

  /** As of the file's revision. */
  async senders(): Promise<Reading> {
    const { tables, draft, row } = this
    const { id, revision } = draft.file
    if (this.read?.revision === revision) return this.read
    const { vector, updates } = await tables.authorship.logOf(id)
    // A snapshot can be ahead of its log, by keystrokes that a reader applied from the intake.
    const clocks = row.clocks || !vector ? new Map(row.clocks) : Y.decodeStateVector(vector)
    const log = updates.map(
      (update): Sent => readSent(update.revision > row.revision ? senderOf(update) : UNKNOWN, update.bytes, clocks),
    )
    const { senders, isContested } = firstSenders(row.waiting ?? [], log)
    const snapshot = isContested ? (await tables.log.since(id, 0)).find((logged) => logged.vector) : undefined
    const adders = new IdMap([...(row.senders ?? []), ...(isContested ? integratedBy(snapshot?.bytes, log) : [])])
    const { store } = draft.replica.doc
    const waiting: IdEntry<string>[] = []
    for (const [client, clock, length, sender] of senders.entries()) {
      const applied = Math.max(0, Math.min(length, Y.getState(store, client) - clock))
      adders.add([client, clock, applied], sender)
      if (applied > 0) clocks.set(client, Math.max(clocks.get(client) ?? 0, clock + applied))
      if (applied < length && store.pendingStructs) waiting.push([client, clock + applied, length - applied, sender])
    }
    const removers = new IdMap<string>()
    for (const { sender, deleted } of log) for (const range of deleted) removers.add(range, sender)
    this.read = { revision, adders, removers, waiting, clocks }
    return this.read
  }

  /** Keeps what only the log knows. Call it before the log is compacted. */
  async absorbLog(): Promise<void> {
    const { adders, waiting, clocks } = await this.senders()
    this.row = { revision: this.draft.file.revision, clocks: [...clocks], senders: adders.entries(), waiting }
    await this.save()
  }

  async save(): Promise<void> {
    const { row, accepted, copies } = this
    await this.tables.authorship.put(this.draft.file.id, { ...row, accepted: accepted.entries(), copies: copies.all })
  }

  /** These characters in parts, each with its sender and who accepted it. Text that was taken back keeps its own. */
  async attribute(ids: readonly IdRange[]): Promise<{ length: number; sender?: string; acceptedBy?: string }[]> {
    const { adders } = await this.senders()
    const parts: { length: number; sender?: string; acceptedBy?: string }[] = []
    const visit = (range: IdRange, laterAcceptedBy: string | undefined): void => {
      for (const [client, clock, length, accepter] of this.accepted.split(range)) {
        const acceptedBy = laterAcceptedBy ?? accepter
        for (const { ids: own, original } of this.copies.originals([client, clock, length])) {
          if (original) visit(original, acceptedBy)
          else
            for (const [, , length, sender] of adders.split(own))
              parts.push({ length, sender: sender || undefined, acceptedBy })
        }
      }
    }
    for (const range of ids) visit(range, undefined)
    return parts
  }
}
