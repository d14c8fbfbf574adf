// A suggested picture is a suggested `image:` line. The bytes that it names become a file when the line is accepted.
import type { Picture } from '@stockpot/cooklang'
import { folderOf, ignoring, joinPath, type MarkedText, viewOf } from '@stockpot/core'
import { type Draft, hashOf, type Transaction } from '@stockpot/documents'

const PREFIX = 'picture-'
export const SUGGESTED_NAME = /^picture-[0-9a-f]{10}\.\w+$/

export function nameOfSuggested({ bytes, extension }: Picture): string {
  return PREFIX + hashOf(bytes).slice(0, 10) + extension
}

/** Call it after a decision, with the text from before. */
export async function settleSuggestedPicture(
  transaction: Transaction,
  draft: Draft,
  before: MarkedText,
): Promise<void> {
  const { id, path } = draft.file
  const { proposedPictures } = transaction.tables
  const picture = before.text.includes(PREFIX) && (await proposedPictures.of(id))
  if (!picture) return
  const name = nameOfSuggested(picture)
  const isSuggestedIn = (marked: MarkedText): boolean => viewOf(marked, 'accepted').includes(name)
  if (draft.base.includes(name)) {
    // The name comes from the bytes, so a file that has it already is this picture.
    await transaction.createAttachment(joinPath(folderOf(path), name), picture.bytes).catch(ignoring('conflict'))
  } else if (!isSuggestedIn(before) || isSuggestedIn(draft.marked)) return
  await proposedPictures.take(id)
}
