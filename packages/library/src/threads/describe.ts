import type { Characters, MarkedText, Principal, Range, ThreadInfo } from '@stockpot/core'
import { cutShort, lineAt, placeThread, quoteAt } from '@stockpot/core'
import type { FileRow, ThreadRow } from '@stockpot/store'

/** A document at one moment. */
export interface ThreadedText {
  file: FileRow
  marked: MarkedText
  characters: Characters
}

export function describeThread(principal: Principal, text: ThreadedText, row: ThreadRow): ThreadInfo {
  const { id, suggestion_id, status, resolved_by, answering, collision } = row
  const { at, quote } = passageOf(text, row)
  return {
    id,
    document_id: text.file.id,
    path: text.file.path,
    quote,
    suggestion_id,
    status,
    resolved_by,
    at,
    line: at && lineAt(text.marked.text, at.from),
    detached: row.anchor !== null && at === null,
    ...(answering && { answering }),
    ...(collision && { collision }),
    comments: row.comments.map(({ principal: writer, ...comment }) => ({ ...comment, mine: writer === principal.id })),
  }
}

function passageOf({ marked, characters }: ThreadedText, row: ThreadRow): { at: Range | null; quote: string | null } {
  const mark = row.suggestion_id && marked.marks.find(({ id }) => id === row.suggestion_id)
  if (mark) return { at: { from: mark.from, to: mark.to }, quote: cutShort(mark.old || mark.new) }
  const at = placeThread(characters, row)
  const quote = at && quoteAt(marked, at)
  // All that is left may be delimiters.
  return quote ? { at, quote } : { at: null, quote: row.quote }
}
