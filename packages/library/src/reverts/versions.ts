import { isUndone, replacementsBetween, StockpotError } from '@stockpot/core'
import type { Transaction } from '@stockpot/documents'
import type { FileRow } from '@stockpot/store'
import { readVersion } from '../history/history.ts'
import { revertByLines } from './format-1.ts'
import { currentOf, Reversal } from './reversal.ts'

/** Takes back what one version of a locked document changed from the one before. */
export async function revertVersion(transaction: Transaction, file: FileRow, revision: number): Promise<void> {
  const { tables } = transaction
  const version = await readVersion(tables, file.id, revision)
  const previous = (await tables.versions.of(file.id)).find((other) => other.revision < revision)
  const rows = (await tables.changes.between(file.id, previous?.revision ?? -1, revision)).filter(({ change }) =>
    'suggestion' in change ? change.kind === 'accepted' && change.mark : 'replacements' in change || 'hash' in change,
  )
  const earlier = previous && (await readVersion(tables, file.id, previous.revision))
  const reversal = new Reversal(transaction)
  const isNewFile = earlier?.text === '' && rows.some(({ change }) => 'isNewFile' in change && change.isNewFile)
  if (!earlier || isNewFile) {
    if (file.proposed) throw new StockpotError('conflict', `${file.path} is only suggested so far. Reject it instead.`)
    await reversal.discard(file, version.hash)
    await reversal.close(rows)
  } else if (earlier.ids && version.ids) {
    const replacements = replacementsBetween({ ...earlier, ids: earlier.ids }, { ...version, ids: version.ids })
    const current = await currentOf(transaction, await transaction.open(file))
    if (rows.every(({ standing }) => !standing) && isUndone(current, replacements)) return
    await reversal.takeBackText(file, replacements, rows)
  } else {
    revertByLines(await transaction.open(file), version.text, earlier.text)
    await reversal.close(rows)
  }
  await reversal.finish()
}
