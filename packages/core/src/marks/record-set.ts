// Records as they travel on a document's socket. docs/websocket.md describes the message.

import type { TypedVersion } from '../suggesting/typed.ts'
import type { ThreadRecord } from '../threads/thread.ts'
import type { MarkRecord } from './records.ts'

export interface SuggestionRecord extends MarkRecord {
  author: string | null
  note: string | null
  /** The id of whoever made it. */
  principal?: string | null
  /** If it was last changed by typing. */
  version?: TypedVersion
}

/** What one revision did to a document's records, by id. `null` takes a record away. */
export interface RecordChanges {
  revision: number
  /** These are all the records at that revision. */
  complete?: true
  suggestions: Record<string, SuggestionRecord | null>
  /** Open threads, so resolving one takes it away. Absent where there is none to name. */
  threads?: Record<string, ThreadRecord | null>
}

/** A client's records of one kind. Changes from several nodes arrive in any order, so the latest revision wins. */
export class RecordSet<T> {
  private readonly entries = new Map<string, { revision: number; record: T | null }>()
  /** The revision of the latest complete list. */
  private completeAt = -1

  get records(): T[] {
    return [...this.entries.values()].flatMap(({ record }) => record ?? [])
  }

  apply({ revision, complete }: Pick<RecordChanges, 'revision' | 'complete'>, records: Record<string, T | null>): void {
    if (revision <= this.completeAt) return
    if (complete) {
      this.completeAt = revision
      for (const [id, entry] of this.entries) if (entry.revision <= revision) this.entries.delete(id)
    }
    for (const [id, record] of Object.entries(records)) {
      if (revision > (this.entries.get(id)?.revision ?? -1)) this.entries.set(id, { revision, record })
    }
  }
}
