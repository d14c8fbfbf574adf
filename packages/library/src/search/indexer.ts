import { isRecipeFile, stemOf, textToIndex } from '@stockpot/core'
import type { Indexer } from '@stockpot/documents'
import type { FileRow, Tables } from '@stockpot/store'
/** It reads a recipe's title, so it runs after the recipe indexer. */
export const searchIndexer: Indexer = {
  async index({ tables }, { draft, hasNewBase }) {
    if (hasNewBase) await indexWords(tables, draft.file, draft.base)
  },
  remove: (tables, file) => tables.search.remove(file.id),
}

export async function indexWords(tables: Tables, file: FileRow, base: string): Promise<void> {
  const recipe = isRecipeFile(file) ? await tables.recipes.of(file.id) : undefined
  await tables.search.put(file.id, textToIndex(`${stemOf(file.path)} ${recipe?.title ?? ''}`), textToIndex(base))
}
