// Everything that is computed from a document's log. It may trail keystrokes, and all of it can be rebuilt.

import { anchorsAt, startsOf } from '@stockpot/core'
import type { Draft } from './draft.ts'
import type { Transaction } from './transaction.ts'

export async function derive(transaction: Transaction, draft: Draft, isNew = false): Promise<void> {
  const { tables } = transaction
  const { file, marked, base } = draft
  followUndoneMarks(draft)
  draft.threads.refresh(draft)
  // An empty hash says that nothing derived can be trusted: the document is new, has moved, or is being rebuilt.
  const previous = file.hash === '' ? undefined : await tables.contents.textsOf(file.id)
  const proposed = file.proposed && base === ''

  Object.assign(file, { stale: false, pending: marked.marks.length + draft.detached.length, proposed })
  file.otherShapes = draft.otherShapes
  if (previous?.stored === marked.text && previous.base === base) return

  Object.assign(file, { size: Buffer.byteLength(marked.text), hash: draft.hashOf(marked.text) })
  await tables.contents.putTexts(file.id, { stored: marked.text, base })
  const hasNewBase = previous?.base !== base && !proposed && file.deletedAt === null
  for (const indexer of transaction.indexers)
    await indexer.index(transaction, { draft, hasNewBase, isRebuilt: !previous, isNew })
}

/** After an undo, a suggestion's marks are new characters. The record takes their ids, to survive the next damage too. */
function followUndoneMarks(draft: Draft): void {
  const { characters } = draft
  for (const mark of draft.marked.marks) {
    const record = draft.records.get(mark.id)
    if (!record || mark.state === 'broken' || record.anchors.every((anchor) => characters.find(anchor)?.alive)) continue
    draft.keep({ ...record, anchors: anchorsAt(characters, startsOf(mark)) })
  }
}
