// Which text a whole new text was made from. Merged against any other, it would undo edits that its writer never saw.
import { extensionOf, planWrite, StockpotError } from '@stockpot/core'
import type { Draft } from '@stockpot/documents'
import type { Tables } from '@stockpot/store'
import { type Reader, type Reads, textName } from './reads.ts'

/** Each costs a merge. With more, only a receipt will do. */
const MOST_COMPARED = 8
const NUMBERED = /^ *1\t.*\r?\n *2\t/

/** The base view that the reader started from, or the refusal to give. */
export async function findAncestor(
  tables: Tables,
  reads: Reads,
  reader: Reader,
  { file, base, marked }: Draft,
  { text, receipt }: { text: string; receipt?: string },
): Promise<string | StockpotError> {
  const named = async (name: string): Promise<string | undefined> =>
    name === textName(base) ? base : reads.textNamed(tables, file, name)
  const known = await reads.known(tables, reader, file, receipt)
  if (known?.parts) {
    const cause = `You have read only a part of ${file.path} as it is now, and content would replace all of it.`
    const advice =
      'Read every page, passing on each receipt, and give the last one; or use old_string and new_string, or append.'
    return new StockpotError('invalid', `${cause} ${advice}`)
  }
  // Only `recipe_update` comes here with no read: its text then replaces what is there.
  const ancestor = known ? await named(known.name) : receipt ? undefined : base
  if (ancestor === undefined)
    return new StockpotError(
      'conflict',
      'The text that you read is no longer known. Read it again, and redo your change.',
    )

  const others = (await reads.sharedVersions(tables, reader, file, receipt)).filter((name) => name !== known?.name)
  if (others.length > MOST_COMPARED) return receiptNeeded(file.path)
  const mergeFrom = (start: string): string => JSON.stringify(planWrite(marked, start, text))
  const merge = others.length > 0 && mergeFrom(ancestor)
  for (const name of others) {
    const other = await named(name)
    if (other === undefined || mergeFrom(other) !== merge) return receiptNeeded(file.path)
  }
  return ancestor
}

export function receiptNeeded(path: string): StockpotError {
  const cause = `${path} has been read in several versions with this credential, perhaps by another chat.`
  const advice = 'Pass the receipt of the read that you worked from. Without one, read it again and redo your change.'
  return new StockpotError('conflict', `${cause} ${advice}`)
}

/** Other kinds of file, such as a table, may well start their lines with a number and a tab. */
export function refuseLineNumbers({ file, base }: Draft, text: string): void {
  if (!['.md', '.cook'].includes(extensionOf(file.path)) || !NUMBERED.test(text) || NUMBERED.test(base)) return
  throw new StockpotError(
    'invalid',
    'The content holds the line numbers that read prints. Send it without the number and the tab before each line.',
  )
}
