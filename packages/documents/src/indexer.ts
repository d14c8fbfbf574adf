import type { Limits } from '@stockpot/core'
import type { FileRow, Tables } from '@stockpot/store'
import type { Draft } from './draft.ts'
/** One kind of derived data, such as links or the search index. */
export interface Indexer {
  /** Called in the transaction that finds a document's text changed. */
  index(transaction: IndexingTransaction, document: IndexedDocument): Promise<void>
  /** Called when a file goes to the trash. */
  remove?(tables: Tables, file: FileRow): Promise<void>
}

export interface IndexedDocument {
  draft: Draft
  /** Whether its base view has changed, and it is neither in the trash nor merely proposed. */
  hasNewBase: boolean
  /** Whether nothing that was derived before can be trusted. */
  isRebuilt: boolean
  /** Whether this transaction made it, so that nothing was derived before. */
  isNew: boolean
}

/** What an indexer may use of its transaction. */
export interface IndexingTransaction {
  readonly tables: Tables
  readonly limits: Limits
}
