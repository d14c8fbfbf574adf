// A document's records, as its sockets are sent them.
import type { RecordChanges, SuggestionRecord } from '@stockpot/core'
import type { SuggestionRow, Tables } from '@stockpot/store'
import type { Draft } from './draft.ts'

function recordOf(row: SuggestionRow): SuggestionRecord | null {
  const { id, old, anchors, crossed, author, note } = row
  return row.status === 'pending' ? { id, old, new: row.new, anchors, crossed, author, note } : null
}

/** Call it once the draft's file has its new revision. */
export function changedRecordsOf({ file, changedRecords }: Draft): RecordChanges | undefined {
  if (changedRecords.size === 0) return undefined
  const entries = [...changedRecords.values()].map((row) => [row.id, recordOf(row)])
  return { revision: file.revision, suggestions: Object.fromEntries(entries) }
}

/** `tables` must be a snapshot's, so that the revision is that of the records. */
export async function allRecordsOf(tables: Tables, document: number): Promise<RecordChanges> {
  const revision = (await tables.files.byId(document))?.revision ?? 0
  const suggestions: RecordChanges['suggestions'] = {}
  for await (const row of tables.suggestions.each({ statuses: ['pending'], document }))
    suggestions[row.id] = recordOf(row)
  return { revision, complete: true, suggestions }
}
