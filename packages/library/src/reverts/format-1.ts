// Format 1 kept no Yjs ids of what changed, so its changes are taken back by the texts of their versions.
import { lineAt, planWrite, StockpotError } from '@stockpot/core'
import type { Draft, Transaction } from '@stockpot/documents'
import type { FileRow, SuggestionRow } from '@stockpot/store'
import { readVersion } from '../history/history.ts'
import type { Reversal } from './reversal.ts'

/** Any later change to the same line refuses it. */
export function revertByLines(draft: Draft, text: string, earlier: string): void {
  const { splices, conflicts, blocked } = planWrite(draft.marked, text, earlier)
  const [obstacle] = [...conflicts, ...blocked]
  if (obstacle) {
    const place = `Line ${lineAt(draft.base, obstacle.from)} of ${draft.file.path}`
    const cause = conflicts[0]
      ? 'has been changed since. Edit it by hand instead'
      : 'has a pending suggestion. Decide it first'
    throw new StockpotError('conflict', `${place} ${cause}.`)
  }
  draft.splice(splices, { cause: 'reverted' })
}

/** It works only if the version that followed the accept changed nothing else. */
export async function revertFormat1Accept(
  transaction: Transaction,
  reversal: Reversal,
  file: FileRow,
  row: SuggestionRow,
): Promise<void> {
  const { tables } = transaction
  const versions = await tables.versions.of(file.id)
  const index = versions.findLastIndex(({ cause, at }) => cause === 'accepted' && at >= (row.outcome?.at ?? 0))
  const [version, earlier] = await Promise.all(
    (index === -1 ? [] : versions.slice(index, index + 2)).map(({ revision }) =>
      readVersion(tables, file.id, revision),
    ),
  )
  if (!version || !earlier || !isReplacedOnce(earlier.text, version.text, row)) {
    const advice = `Take its version back in the history of ${file.path} instead.`
    throw new StockpotError(
      'conflict',
      `Suggestion ${row.id} was accepted by an earlier release of Stockpot. ${advice}`,
    )
  }
  if (earlier.text === '') await reversal.discard(file, version.hash)
  else if (file.deletedAt !== null)
    throw new StockpotError('conflict', `${file.path} is in the trash. Restore it first.`)
  else revertByLines(await transaction.open(file), version.text, earlier.text)
  await reversal.markReverted(file, row)
}

function isReplacedOnce(before: string, after: string, { old, new: fresh }: SuggestionRow): boolean {
  if (after.length - before.length !== fresh.length - old.length) return false
  let [head, tail] = [0, 0]
  while (head < before.length && before[head] === after[head]) head++
  while (tail < before.length && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  for (let at = Math.max(0, before.length - tail - old.length); at <= head; at++)
    if (before.startsWith(old, at) && after.startsWith(fresh, at)) return true
  return false
}
