import { EventEmitter } from 'node:events'
import type { Principal, RecordChanges } from '@stockpot/core'
import type { FileRow } from '@stockpot/store'

/** Updates to one document that have just become durable. */
export interface Commit {
  document: number
  /** The revision that they follow. Only a store that nodes share always says. */
  after: number | undefined
  updates: { bytes: Uint8Array; sender?: object }[]
  /** The records that the same transaction changed. */
  records?: RecordChanges
  /** The document as it is now, if the same transaction moved, trashed or restored it. */
  renamed?: FileRow
}

/** What has been committed by this process. Nothing is announced earlier. */
export class Events extends EventEmitter<{
  commit: [commit: Commit]
  /**
   * Files that a transaction changed, as they are now. `renamed` says whether any came, went or moved. `savedIn` has the
   * folders in which it did more than store or index typing.
   */
  files: [files: FileRow[], renamed: boolean, savedIn?: string[]]
  /** A transaction moved folders that someone is limited to. */
  grants: []
  /** A transaction stored events for people or agents. */
  notified: []
  /** An agent has read a document, or is editing it. */
  agent: [agent: Principal, document: number]
  /** A worker ended in the middle of a job. What it committed last may not have been announced. */
  gap: []
}> {}
