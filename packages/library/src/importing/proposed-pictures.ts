// The picture of an imported recipe that is only suggested so far. It is no file until the recipe is accepted.
import type { Picture } from '@stockpot/cooklang'
import { isRefusal, type Limits, type Principal, recipeStemOf } from '@stockpot/core'
import type { Transaction } from '@stockpot/documents'
import type { FileRow, Store } from '@stockpot/store'

/** False if the recipe has been decided meanwhile, or this agent's waiting pictures would pass its limit. */
export function holdPicture(
  store: Store,
  limits: Limits,
  principal: Principal,
  path: string,
  picture: Picture,
): Promise<boolean> {
  return store.transaction(async ({ files, library, proposedPictures }) => {
    await library.lock('names')
    const file = await files.byPath(path)
    if (!file?.proposed) return false
    await proposedPictures.take(file.id)
    if ((await proposedPictures.bytesOf(principal.id)) + picture.bytes.length > limits.suggestionBytesPerPrincipal)
      return false
    await proposedPictures.put(file.id, principal.id, picture)
    return true
  })
}

/** Ends the wait: the picture becomes a file beside the recipe if that was accepted, and is dropped if not. */
export async function settlePicture(transaction: Transaction, recipe: FileRow, accepted: boolean): Promise<void> {
  const picture = await transaction.tables.proposedPictures.take(recipe.id)
  if (!picture || !accepted) return
  // A file that has taken its place since stays, and must not keep the recipe from being accepted.
  await transaction.createAttachment(recipeStemOf(recipe.path) + picture.extension, picture.bytes).catch((error) => {
    if (!isRefusal(error, 'conflict') && !isRefusal(error, 'too_large')) throw error
  })
}
