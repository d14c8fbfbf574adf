import type { Principal } from '@stockpot/core/principal'
import type { FileRow } from '@stockpot/store/tables/files'
import * as Y from 'yjs'
import type { Commit, Foundation } from '../parts.ts'
import { checkDocument, checkSuggester } from './capacity.ts'
import { Change, type Held } from './change.ts'
import { checkpointOccasion, checkpointTyping } from './checkpoints.ts'
import type { Committer } from './committer.ts'
import { derive } from './derive.ts'
import type { Draft } from './draft.ts'

/** A move or a delete is a revision too, and every revision has a row in the log. */
const emptyUpdate = Uint8Array.of(0, 0)

/** The write path: lock → catch up → plan → apply → append → commit → broadcast. */
export class Writer {
  constructor(
    private readonly foundation: Foundation,
    private readonly committer: Committer,
  ) {}

  /** Runs `work` in one transaction, after the keystrokes that have already arrived. If it throws, nothing is written. */
  async run<T>(principal: Principal, work: (change: Change) => Promise<T>): Promise<T> {
    await this.committer.settled()
    return this.transact(principal, work)
  }

  /** As `run`, without waiting for keystrokes. With `compact`, the log of each opened document is compacted too. */
  async transact<T>(principal: Principal, work: (change: Change) => Promise<T>, compact = false): Promise<T> {
    const { store, news, replicas } = this.foundation
    let held: Held[] = []
    let committed = false
    try {
      const { result, commits, changed, movedGrants } = await store.transaction(async (tables) => {
        const change = new Change(this.foundation, tables, principal)
        const result = await work(change).finally(() => {
          held = [...change.held.values()]
        })
        const commits: Commit[] = []
        const changed: FileRow[] = []
        for (const entry of held) if (await this.store(change, entry, commits, compact)) changed.push(entry.file)
        if (held.some(({ draft }) => draft?.suggested)) await checkSuggester(this.foundation.limits, change)
        return { result, commits, changed, movedGrants: change.movedGrants }
      })
      committed = true
      for (const commit of commits) news.emit('commit', commit)
      if (changed.length > 0) news.emit('files', changed, held.some(isRenamed))
      if (movedGrants) news.emit('grants')
      return result
    } finally {
      for (const { file, was, draft } of held) {
        if (was && draft && (committed || !draft.touched)) replicas.giveBack(file.id, draft.replica)
      }
    }
  }

  /** Stores what the transaction did to one file. Resolves to whether its row changed. */
  private async store(change: Change, held: Held, commits: Commit[], compact: boolean): Promise<boolean> {
    const { file, was, draft } = held
    const renamed = isRenamed(held)
    const revised = renamed || (draft !== undefined && (draft.updates.length > 0 || draft.changedRecords.size > 0))
    if (draft) checkDocument(this.foundation.limits, draft)
    if (draft?.history && was) await checkpointTyping(change, file, draft.history.before)
    if (revised) {
      file.revision++
      if (file.kind === 'document' && was)
        commits.push({ ...(await this.append(change, file, draft)), ...(renamed && { renamed: file }) })
    }
    if (renamed && file.kind === 'document') Object.assign(file, { stale: true, hash: '' })
    const changed = revised || (draft !== undefined && file.stale)
    if (draft) {
      if (changed) await derive(this.foundation, change, draft)
      for (const record of draft.changedRecords.values()) await change.tables.suggestions.put(record)
      const occasion = was ? draft.history : { cause: 'created' as const }
      if (occasion) await checkpointOccasion(change, draft, occasion)
      await this.compactIfDue(change, draft, !was || (compact && draft.replica.logRows > 0))
    }
    if (!changed) return false
    Object.assign(file, { sequence: await change.sequence(), updatedAt: Date.now() })
    await change.tables.files.save(file)
    return true
  }

  private async append(change: Change, file: FileRow, draft: Draft | undefined): Promise<Commit> {
    const bytes = draft?.updates.length ? Y.mergeUpdates(draft.updates) : emptyUpdate
    const update = { principal: change.principal.id, typed: draft?.typed ?? false, bytes }
    await change.tables.log.insert(file.id, file.revision, update)
    if (draft) {
      draft.touched = true
      draft.replica.count({ revision: file.revision, bytes, vector: null })
    }
    return { document: file.id, after: file.revision - 1, updates: [{ bytes }] }
  }

  private async compactIfDue(change: Change, draft: Draft, now: boolean): Promise<void> {
    const { file, replica } = draft
    if (!now && replica.rejects.length === 0) return
    draft.touched = true
    for (const reject of replica.rejects.splice(0)) {
      await change.tables.log.setAside({ document: file.id, ...reject })
      const fields = { path: file.path, revision: reject.revision, error: reject.error }
      this.foundation.logger.error(fields, 'Set aside an update that cannot be applied')
    }
    await checkpointTyping(change, file, (await draft.read()).base)
    const { vector, bytes } = await replica.snapshot(draft.characters.text)
    await change.tables.log.compact(file.id, file.revision, vector, bytes)
    replica.count({ revision: file.revision, bytes, vector })
  }
}

function isRenamed({ file, was }: Held): boolean {
  return file.path !== was?.path || file.deletedAt !== was.deletedAt
}
