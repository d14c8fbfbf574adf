// Keeps what each principal changed, in the form that taking it back needs.
import {
  excerptOf,
  type IdentifiedText,
  type Mark,
  Projection,
  replacementOfMark,
  replacementsBetween,
  shareOf,
} from '@stockpot/core'
import type { Change } from '@stockpot/store'
import { Authorship } from './authorship.ts'
import type { Draft } from './draft.ts'
import { senderOf } from './senders.ts'
import type { Held, Transaction } from './transaction.ts'

/** Call it once the file has its new revision, and before its log is compacted. */
export async function recordChanges(transaction: Transaction, held: Held): Promise<void> {
  const { tables, principal } = transaction
  const { file, was, draft } = held
  const decisions = draft ? decisionsIn(draft) : []
  const accepted = decisions.flatMap(({ kind, mark }) => (kind === 'accepted' && mark?.replacement.added) || [])
  if (draft && accepted.length > 0) {
    const authorship = await Authorship.of(tables, draft)
    for (const range of accepted) authorship.accepted.add(range, principal.id)
    await authorship.save()
  }
  if (draft && !was) await Authorship.begin(tables, draft, principal.id)
  // An accepted new file, move or deletion is that decision, and no second change.
  const isDecided = decisions.some(({ kind, mark, isNewFile }) => kind === 'accepted' && (isNewFile || !mark))
  const own = [...(was ? (draft?.changes ?? []) : []), ...(isDecided ? [] : changesToFile(held))]
  await tables.changes.add(file, principal.id, [...decisions, ...(transaction.recordsChanges ? own : [])])
}

/** Notes how marks stand. Call it just before they are decided. */
export function noteDecided(draft: Draft, marks: Iterable<Mark>): void {
  const { characters } = draft
  for (const mark of marks) {
    if (mark.state === 'broken') continue
    const { from, to } = mark
    const dropped = [...mark.markup, ...mark.newSide].map((range) => ({ from: range.from - from, to: range.to - from }))
    const rejected = new Projection(characters.text.slice(from, to), dropped)
    const kept = rejected
      .toStored({ from: 0, to: rejected.text.length })
      .map((range) => ({ from: range.from + from, to: range.to + from }))
    const markup: [string, string] = [
      characters.text.slice(from, kept[0]?.from ?? to),
      characters.text.slice(kept.at(-1)?.to ?? to, to),
    ]
    const decided = {
      replacement: replacementOfMark(characters, mark),
      kept: characters.idsOf(kept),
      first: characters.idAt(from),
      ...(!mark.recorded && { markup }),
    }
    draft.decided.set(mark.id, { mark: decided, isNewFile: draft.file.proposed })
  }
}

function decisionsIn(draft: Draft): Extract<Change, { suggestion: string }>[] {
  return [...draft.changedRecords.values()].flatMap(({ id, status, principal }) => {
    if (status !== 'accepted' && status !== 'rejected') return []
    return { kind: status, suggestion: id, author: principal, isNewFile: false, ...draft.decided.get(id) }
  })
}

function changesToFile({ file, was, draft }: Held): Change[] {
  if (file.proposed) return []
  if (!was) return [{ kind: 'created', hash: draft ? draft.hashOf(draft.base) : file.hash }]
  const changes: Change[] = []
  if (was.deletedAt !== null && file.deletedAt === null) changes.push({ kind: 'restored' })
  else if (was.path !== file.path) changes.push({ kind: 'moved', from: was.path, to: file.path })
  if (was.deletedAt === null && file.deletedAt !== null) changes.push({ kind: 'deleted' })
  return changes
}

/** Keeps each typist's share of what was typed between two versions. */
export async function recordTyping(
  { tables }: Transaction,
  draft: Draft,
  typists: readonly string[],
  before: IdentifiedText,
  after: IdentifiedText,
): Promise<void> {
  const all = replacementsBetween(before, after)
  const { adders, removers } = await (await Authorship.of(tables, draft)).senders()
  for (const principal of typists) {
    const sender = senderOf({ principal, typed: true })
    const replacements = all.flatMap((replacement) => shareOf(replacement, sender, adders, removers))
    if (replacements.length === 0) continue
    const addedText = excerptOf(replacements.map(({ added }) => draft.characters.textOf(added)))
    await tables.changes.add(draft.file, principal, [{ kind: 'typed', replacements, addedText }])
  }
}
