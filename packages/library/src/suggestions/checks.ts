// What stands in the way of a decision or a withdrawal. Each check throws the refusal that says why.
import type { Decision, Mark, Seen } from '@stockpot/core'
import { canSee, checkSeen, quote, refuseTypedIn, StockpotError } from '@stockpot/core'
import type { Draft, Transaction } from '@stockpot/documents'

export function unnamedMember(id: string): StockpotError {
  return new StockpotError('conflict', `Its suggestion ${id} is not among these. Decide the set, or each by itself.`)
}

/** Refuses a member of a set that also waits outside the reviewer's folders. `known` has the answers so far, by set. */
export async function refuseHiddenPart(
  { tables, principal }: Transaction,
  id: string,
  known: Map<string, boolean>,
): Promise<void> {
  const set = principal.folders && (await tables.suggestions.byId(id))?.changeSet
  if (!set) return
  if (!known.has(set)) {
    const pending = (await tables.suggestions.inChangeSet(set)).filter(({ status }) => status === 'pending')
    const files = await tables.files.byIds([...new Set(pending.map(({ document }) => document))])
    known.set(
      set,
      files.some(({ path, deletedAt }) => deletedAt === null && !canSee(principal, path)),
    )
  }
  if (!known.get(set)) return
  const advice = 'Leave it to someone who sees all of it, or decide it by itself.'
  throw new StockpotError(
    'conflict',
    `Suggestion ${id} is part of a change that reaches outside your folders. ${advice}`,
  )
}

/** A revision keeps the id, so the id alone does not show which wording the reviewer means to accept. */
export function checkReviewed(draft: Draft, mark: Mark, decision: Decision, seen: Seen | undefined): void {
  checkSeen(mark, seen)
  if (seen || decision !== 'accept' || mark.state === 'broken' || !draft.records.get(mark.id)?.revised) return
  const now = `It now reads ${quote(mark.old)} → ${quote(mark.new)}.`
  throw new StockpotError(
    'conflict',
    `Its author has revised suggestion ${mark.id}. ${now} Review it, and send that text as "seen".`,
    { old: mark.old, new: mark.new },
  )
}

export function checkWithdrawal(own: string, id: string, draft: Draft, mark: Mark | undefined): void {
  const record = draft.records.get(id)
  if (record?.principal !== own) {
    const author = record?.author ?? mark?.author ?? 'someone else'
    throw new StockpotError('forbidden', `Suggestion ${id} is by ${author}. You can only withdraw your own.`)
  }
  if (mark) refuseTypedIn(mark)
}

/** Deciding a damaged suggestion keeps both texts, which nobody should get without looking at it. */
export function refuseDamaged(id: string, mark: Mark | undefined): asserts mark is Mark {
  if (mark && mark.state !== 'broken') return
  throw new StockpotError(
    'conflict',
    `Someone has damaged or deleted the marks of suggestion ${id}. Decide it by itself.`,
  )
}

/** A mark with no record always counts as intact, so only `seen` can show that nobody has typed in it. */
export function refuseUnrecorded({ id, recorded }: Mark): void {
  if (recorded) return
  throw new StockpotError(
    'conflict',
    `Suggestion ${id} was typed or imported, and may have changed since it was listed. Send its text as "seen".`,
  )
}

/** An edit beats a deletion. `edited` has the documents in which the same bulk decision has accepted something. */
export function refuseOvertakenDeletion(draft: Draft, mark: Mark, edited: ReadonlySet<number>): void {
  if (draft.records.get(mark.id)?.kind !== 'file_deletion' || mark.state !== 'edited' || !edited.has(draft.file.id))
    return
  throw new StockpotError(
    'conflict',
    `${draft.file.path} was not deleted, because an edit to it was accepted too. Decide the deletion by itself.`,
  )
}
