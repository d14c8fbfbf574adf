import type { ParsedRecipe } from '@stockpot/cooklang'
import { errorsOf, slugify } from '@stockpot/cooklang'
import { isRecipe, isRecipeFile, isRecipePath, nameOf, recipeStemOf } from '@stockpot/core'
import type { Indexer, IndexingTransaction } from '@stockpot/documents'
import type { FileRow } from '@stockpot/store'
import { SHARES } from '../access/makers.ts'
import { cooklang } from './parser.ts'
export const recipeIndexer: Indexer = {
  async index(transaction, { draft: { file, base }, hasNewBase, isRebuilt, isNew }) {
    if (!hasNewBase) return
    const wasRecipe = file.recipe
    file.recipe = isRecipe(file.path, base) && !isRecipePath(file.path)
    if (isRecipeFile(file)) await listRecipe(transaction, file, cooklang.parse(base))
    else if (!isNew && (isRebuilt || wasRecipe)) await transaction.tables.recipes.release(file.id)
  },
  async remove(tables, file) {
    await tables.recipes.release(file.id)
    await tables.entries.removeOf(SHARES, String(file.id))
  },
}

async function listRecipe(transaction: IndexingTransaction, file: FileRow, recipe: ParsedRecipe): Promise<void> {
  const known = await transaction.tables.recipes.of(file.id)
  const namedFor =
    slugify(recipe.title ?? '') || known?.namedFor || slugify(nameOf(recipeStemOf(file.path))) || 'recipe'
  const wanted = known?.namedFor === namedFor ? known.slug : namedFor
  const isHeld = known?.slug === wanted && (await transaction.tables.recipes.bySlug(wanted))?.document === file.id
  const slug = isHeld ? wanted : await freeSlug(transaction, file, wanted, namedFor)
  const needed = new Set(recipe.ingredients.flatMap(({ name, optional }) => (optional ? [] : name)))
  const optional = recipe.ingredients.flatMap(({ name }) => (needed.has(name) ? [] : name))
  await transaction.tables.recipes.put({
    document: file.id,
    slug,
    namedFor,
    title: recipe.title,
    tags: recipe.tags,
    ingredients: [...new Set(recipe.ingredients.map(({ name }) => name))],
    ...(optional.length > 0 && { optional }),
    image: recipe.image,
    broken: errorsOf(recipe).length > 0,
  })
}

async function freeSlug({ tables }: IndexingTransaction, file: FileRow, wanted: string, stem: string): Promise<string> {
  await tables.library.lock('names')
  const taken = await tables.recipes.slugsLike(stem)
  let slug = wanted
  for (let number = 2; (taken.get(slug) ?? file.id) !== file.id; number++) slug = `${stem}-${number}`
  return slug
}
