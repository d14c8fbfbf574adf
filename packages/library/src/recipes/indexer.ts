import type { ParsedRecipe } from '@stockpot/cooklang'
import { errorsOf, slugify } from '@stockpot/cooklang'
import { isRecipePath, stemOf } from '@stockpot/core'
import type { Indexer, IndexingTransaction } from '@stockpot/documents'
import type { FileRow } from '@stockpot/store'
import { cooklang } from './parser.ts'
export const recipeIndexer: Indexer = {
  async index(transaction, { draft: { file, base }, hasNewBase, isRebuilt }) {
    if (!hasNewBase) return
    if (isRecipePath(file.path)) await listRecipe(transaction, file, cooklang.parse(base))
    else if (isRebuilt) await transaction.tables.recipes.release(file.id)
  },
  remove: (tables, file) => tables.recipes.release(file.id),
}

async function listRecipe(transaction: IndexingTransaction, file: FileRow, recipe: ParsedRecipe): Promise<void> {
  const known = await transaction.tables.recipes.of(file.id)
  const namedFor = slugify(recipe.title ?? '') || known?.namedFor || slugify(stemOf(file.path)) || 'recipe'
  await transaction.sequence()
  const taken = await transaction.tables.recipes.slugsLike(namedFor)
  const isFree = (slug: string): boolean => (taken.get(slug) ?? file.id) === file.id
  let slug = known?.namedFor === namedFor ? known.slug : namedFor
  for (let number = 2; !isFree(slug); number++) slug = `${namedFor}-${number}`
  await transaction.tables.recipes.put({
    document: file.id,
    slug,
    namedFor,
    title: recipe.title,
    tags: recipe.tags,
    ingredients: [...new Set(recipe.ingredients.map(({ name }) => name))],
    image: recipe.image,
    broken: errorsOf(recipe).length > 0,
  })
}
