import type { Edit } from '@stockpot/core'
import { decodeText, extensionOf, quote, StockpotError } from '@stockpot/core'
import type { Draft, Transaction } from '@stockpot/documents'
import { isVisible, lockFile, writablePath } from '@stockpot/documents'

/** A new file is an empty document with its content as one suggestion. Proposing one's own again revises it. */
export async function proposeFile(
  transaction: Transaction,
  { path, content }: { path: string; content: string },
): Promise<{ draft: Draft; edit: Edit }> {
  const target = writablePath(transaction.principal, path)
  const { text, format } = decodeText(content)
  if (text === '') throw new StockpotError('invalid', 'The content of a new file is empty. Give its text.')
  const occupant = await transaction.occupant(target)
  if (occupant?.proposed && isVisible(transaction.principal, occupant)) {
    const draft = await transaction.open(await lockFile(transaction, occupant.id))
    const [own, ...others] = [...draft.records.values()]
    if (own?.principal === transaction.principal.id && others.length === 0)
      return { draft, edit: { old: '', new: text, revises: own.id } }
    const advice = 'Comment on that suggestion, wait until it is decided, or choose another path.'
    throw new StockpotError(
      'conflict',
      `${occupant.path} already exists, as a new file that ${own?.author ?? 'someone'} has suggested. ${advice}`,
    )
  }
  if (occupant) {
    throw new StockpotError(
      'conflict',
      `${occupant.path} already exists. Read it and give old_string and new_string, or choose another path.`,
    )
  }
  // Such a name is a folder's, and a mere suggestion must not keep anyone from making that folder.
  if (extensionOf(target) === '') {
    throw new StockpotError(
      'invalid',
      `${quote(target)} has no extension. End it with .cook for a recipe, or .md for a note.`,
    )
  }
  const draft = await transaction.createDocument(target, '', format)
  draft.file.proposed = true
  return { draft, edit: { old: '', new: text, at: { from: 0, to: 0 } } }
}
