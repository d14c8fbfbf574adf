// A document's records, as its sockets are sent them.
import type { RecordChanges, SuggestionRecord, ThreadRecord } from '@stockpot/core'
import { isFileKind } from '@stockpot/core'
import type { SuggestionRow, Tables, ThreadRow } from '@stockpot/store'
import type { Draft } from './draft.ts'

function recordOf(row: SuggestionRow): SuggestionRecord | null {
  const { id, old, anchors, crossed, author, note, revised, principal, version } = row
  return row.status === 'pending' && !isFileKind(row.kind)
    ? { id, old, new: row.new, anchors, crossed, author, note, revised, principal, version }
    : null
}

function threadRecordOf(row: ThreadRow): ThreadRecord | null {
  const { document: _document, number: _number, participants: _participants, comments, ...thread } = row
  return row.status === 'open'
    ? { ...thread, comments: comments.map(({ principal: _id, ...comment }) => comment) }
    : null
}

function threadsField(rows: readonly ThreadRow[]): Pick<RecordChanges, 'threads'> {
  return rows.length > 0 ? { threads: Object.fromEntries(rows.map((row) => [row.id, threadRecordOf(row)])) } : {}
}

/** Call it once the draft's file has its new revision. */
export function changedRecordsOf({
  file,
  changedRecords,
  threads,
  hasChangedRecords,
}: Draft): RecordChanges | undefined {
  if (!hasChangedRecords) return undefined
  const entries = [...changedRecords.values()].map((row) => [row.id, recordOf(row)])
  return {
    revision: file.revision,
    suggestions: Object.fromEntries(entries),
    ...threadsField([...threads.changed.values()]),
  }
}

/** `tables` must be a snapshot's, so that the revision is that of the records. */
export async function allRecordsOf(tables: Tables, document: number): Promise<RecordChanges> {
  const revision = (await tables.files.byId(document))?.revision ?? 0
  const suggestions: RecordChanges['suggestions'] = {}
  for await (const row of tables.suggestions.each({ statuses: ['pending'], document }))
    suggestions[row.id] = recordOf(row)
  return { revision, complete: true, suggestions, ...threadsField(await tables.threads.openIn(document)) }
}
