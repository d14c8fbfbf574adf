import { folderOf, type Limits, type Logger, type Principal, shapesNotice } from '@stockpot/core'
import type { FileRow, Store } from '@stockpot/store'
import * as Y from 'yjs'
import { Authorship } from './authorship.ts'
import { checkDocument, checkSuggester } from './capacity.ts'
import { recordChanges } from './changes.ts'
import { checkpointOccasion, checkpointTyping } from './checkpoints.ts'
import type { Committer } from './committer.ts'
import { derive } from './derive.ts'
import type { Draft } from './draft.ts'
import type { Commit, Events } from './events.ts'
import type { Indexer } from './indexer.ts'
import { changedRecordsOf } from './records.ts'
import type { Replicas } from './replicas.ts'
import { suggestionEventsOf } from './suggestion-events.ts'
import { type Held, Transaction } from './transaction.ts'

/** A move or a delete is a revision too, and every revision has a row in the log. */
const emptyUpdate = Uint8Array.of(0, 0)

/** The write path: lock → catch up → plan → apply → append → commit → broadcast. */
export class Writer {
  constructor(
    private readonly store: Store,
    private readonly replicas: Replicas,
    private readonly events: Events,
    private readonly indexers: readonly Indexer[],
    private readonly limits: Limits,
    private readonly logger: Logger,
    private readonly committer: Committer,
  ) {}

  /** Runs `work` in one transaction, after the keystrokes that have already arrived. If it throws, nothing is written. */
  async run<T>(principal: Principal, work: (transaction: Transaction) => Promise<T>): Promise<T> {
    await this.committer.settled()
    return this.transact(principal, work)
  }

  /** As `run`, without waiting for keystrokes. With `compact`, the log of each opened document is compacted too. */
  async transact<T>(principal: Principal, work: (transaction: Transaction) => Promise<T>, compact = false): Promise<T> {
    const { store, events, replicas } = this
    let held: Held[] = []
    let committed = false
    try {
      const { result, commits, changed, movedGrants, notified } = await store.transaction(async (tables) => {
        const transaction = new Transaction(replicas, this.indexers, this.limits, tables, principal)
        const result = await work(transaction).finally(() => {
          held = [...transaction.held.values()]
        })
        const commits: Commit[] = []
        const changed: FileRow[] = []
        for (const entry of held) if (await this.persist(transaction, entry, commits, compact)) changed.push(entry.file)
        for (const file of changed) {
          Object.assign(file, { sequence: await transaction.sequence(), updatedAt: Date.now() })
          await (transaction.held.get(file.id)?.was ? tables.files.save(file) : tables.files.saveNew(file))
        }
        if (held.some(({ draft }) => draft?.suggested)) await checkSuggester(this.limits, transaction)
        const notified = await storeEvents(transaction, held)
        return { result, commits, changed, movedGrants: transaction.movedGrants, notified }
      })
      committed = true
      for (const { file, was } of held) {
        if (file.otherShapes && String(file.otherShapes) !== String(was?.otherShapes))
          this.logger.warn({ path: file.path }, `A document ${shapesNotice(file.otherShapes)}`)
      }
      for (const commit of commits) events.emit('commit', commit)
      if (changed.length > 0) events.emit('files', changed, held.some(isRenamed), foldersSavedIn(held))
      if (movedGrants) events.emit('grants')
      if (notified) events.emit('notified')
      return result
    } finally {
      for (const { file, was, draft } of held) {
        if (was && draft && (committed || !draft.touched)) replicas.giveBack(file.id, draft.replica)
      }
    }
  }

  /** Stores what the transaction did to one file. Resolves to whether its row has changed, and must be saved. */
  private async persist(transaction: Transaction, held: Held, commits: Commit[], compact: boolean): Promise<boolean> {
    const { file, was, draft } = held
    const renamed = isRenamed(held)
    const revised = renamed || (draft !== undefined && (draft.updates.length > 0 || draft.hasChangedRecords))
    if (draft) checkDocument(this.limits, draft)
    if (draft?.history && was) await checkpointTyping(transaction, draft, draft.history.before)
    if (revised) {
      file.revision++
      if (file.kind === 'document' && was)
        commits.push({ ...(await this.append(transaction, file, draft)), ...(renamed && { renamed: file }) })
    }
    if (revised) await recordChanges(transaction, held)
    if (renamed && file.kind === 'document') Object.assign(file, { stale: true, hash: '' })
    const changed = revised || (draft !== undefined && file.stale)
    if (draft) {
      if (changed && transaction.defersIndexing) file.stale = true
      else if (changed) await derive(transaction, draft, !was)
      // Deriving may give a record new anchors, and other nodes notice only a revision.
      if (!revised && draft.hasChangedRecords) {
        file.revision++
        commits.push(await this.append(transaction, file, draft))
      }
      const commit = commits.at(-1)
      if (commit?.document === file.id) commit.records = changedRecordsOf(draft)
      for (const record of draft.changedRecords.values()) await transaction.tables.suggestions.put(record)
      for (const thread of draft.threads.changed.values()) await transaction.tables.threads.put(thread)
      const occasion = was ? draft.history : { cause: 'created' as const }
      if (occasion) await checkpointOccasion(transaction, draft, occasion)
      const [first, second] = draft.updates
      // A new document's only update is its whole state already.
      if (!was && first && !second)
        await transaction.tables.log.begin(file.id, file.revision, Y.encodeStateVector(draft.replica.doc), first)
      else await this.compactIfDue(transaction, draft, !was || (compact && draft.replica.logRows > 0))
    }
    return changed
  }

  private async append(transaction: Transaction, file: FileRow, draft: Draft | undefined): Promise<Commit> {
    const bytes = draft?.updates.length ? Y.mergeUpdates(draft.updates) : emptyUpdate
    const update = { principal: transaction.principal.id, typed: draft?.typed ?? false, bytes }
    await transaction.tables.log.insert(file.id, file.revision, update)
    if (draft) {
      draft.touched = true
      draft.replica.count({ revision: file.revision, bytes, vector: null })
    }
    return { document: file.id, after: file.revision - 1, updates: [{ bytes }] }
  }

  private async compactIfDue(transaction: Transaction, draft: Draft, now: boolean): Promise<void> {
    const { file, replica } = draft
    if (!now && replica.rejects.length === 0) return
    draft.touched = true
    for (const reject of replica.rejects.splice(0)) {
      await transaction.tables.log.setAside({ document: file.id, ...reject })
      const fields = { path: file.path, revision: reject.revision, error: reject.error }
      this.logger.error(fields, 'Set aside an update that cannot be applied')
    }
    await checkpointTyping(transaction, draft)
    await (await Authorship.of(transaction.tables, draft)).absorbLog()
    const { vector, bytes } = replica.snapshot(draft.characters.text)
    await transaction.tables.log.compact(file.id, file.revision, vector, bytes)
    replica.count({ revision: file.revision, bytes, vector })
  }
}

/** Resolves to whether there were any. */
async function storeEvents(transaction: Transaction, held: readonly Held[]): Promise<boolean> {
  const { principal, tables } = transaction
  const events = transaction.events.concat(
    held.flatMap(({ draft }) => (draft ? suggestionEventsOf(principal, draft) : [])),
  )
  if (events.length > 0) await tables.events.add(await transaction.sequence(), events)
  return events.length > 0
}

function isRenamed({ file, was }: Held): boolean {
  return file.path !== was?.path || file.deletedAt !== was.deletedAt
}

function foldersSavedIn(held: readonly Held[]): string[] {
  const saved = held.filter(
    (entry) => isRenamed(entry) || (entry.file.revision !== entry.was?.revision && !entry.draft?.typed),
  )
  return [...new Set(saved.flatMap(({ file, was = file }) => [file.path, was.path].map(folderOf)))]
}
