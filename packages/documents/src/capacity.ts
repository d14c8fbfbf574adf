// How much a document may hold, and how much of that suggestions may take.
import { checkLimit, type Limits, limitVariable, StockpotError, viewOf } from '@stockpot/core'
import type { Draft } from './draft.ts'
import type { Transaction } from './transaction.ts'
import { sizeOfUpdate } from './update-size.ts'

/** A deletion leaves pieces of its own, so one that shortens a full document may add a few. */
const PIECES_FOR_SHORTENING = 100
const WITHDRAWN_DAYS = 7

/** A document at or over its limits may still be shortened. */
export function checkDocument(limits: Limits, draft: Draft): void {
  const { file, sizeAtStart: before } = draft
  if (!before || draft.updates.length === 0) return
  const [first, second] = draft.updates
  // A new document's only update is its whole state, which saves encoding that.
  const { bytes, pieces } = file.revision === 0 && first && !second ? sizeOfUpdate(first) : draft.replica.size
  if (bytes > before.bytes) checkLimit(limits, 'documentBytes', bytes, `The size of ${file.path} in bytes`)
  // A reviewer must be able to clear every suggestion away, however many there are.
  const isDeciding = [...draft.changedRecords.values()].some(({ outcome }) => outcome) && !draft.suggested
  const allowed = bytes >= before.bytes ? 0 : isDeciding ? Infinity : PIECES_FOR_SHORTENING
  if (pieces > before.pieces + allowed) checkLimit(limits, 'documentPieces', pieces, `Pieces in ${file.path}`)
  if (!draft.suggested) return

  if (pieces > limits.documentPieces / 2) refuseCrowding(draft, 'documentPieces', limits)
  if (file.proposed || bytes <= before.bytes) return
  const suggested = Buffer.byteLength(draft.marked.text) - Buffer.byteLength(viewOf(draft.marked, 'authored'))
  if (suggested > limits.documentBytes - bytes) refuseCrowding(draft, 'documentBytes', limits)
}

function refuseCrowding({ file }: Draft, limit: keyof Limits, limits: Limits): never {
  const cause = `Suggestions may take half of the room that ${file.path} has under its limit of ${limits[limit]} (${limitVariable(limit)}), and the rest is kept for its writers.`
  throw new StockpotError('too_large', `${cause} Suggest less, or propose a new file.`, { limit })
}

/** Call it once the transaction's records are stored. Withdrawn suggestions count too, since their records stay. */
export async function checkSuggester(limits: Limits, transaction: Transaction): Promise<void> {
  // Two transactions must not each take the last of the room.
  await transaction.tables.library.lock(`suggester ${transaction.principal.id}`)
  const since = Date.now() - WITHDRAWN_DAYS * 24 * 60 * 60_000
  const { count, bytes } = await transaction.tables.suggestions.heldBy(transaction.principal.id, since)
  const held = `that you have pending, or withdrew in the last ${WITHDRAWN_DAYS} days`
  const advice = 'Wait until a person has decided some, or ask the owner to raise the limit.'
  checkLimit(limits, 'suggestionsPerPrincipal', count, `Suggestions ${held}`, advice)
  checkLimit(limits, 'suggestionBytesPerPrincipal', bytes, `Bytes in the suggestions ${held}`, advice)
}
