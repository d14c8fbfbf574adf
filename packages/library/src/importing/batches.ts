// Converted recipes, a few at a time. An export's batches wait in files, so that the main thread holds only one.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import type { ConvertedRecipe } from '@stockpot/cooklang'
import { writeTemporaryFile } from './temporary-files.ts'

/** What one job in a worker stores, so that no deadline covers a whole export, and other writers get their turn. */
const BATCH = { recipes: 50, bytes: 4 * 1024 * 1024 }

/** Recipes that follow each other and go into one folder. */
export function* batchesOf(recipes: ConvertedRecipe[]): Generator<ConvertedRecipe[]> {
  let batch: ConvertedRecipe[] = []
  let bytes = 0
  for (const recipe of recipes) {
    if (batch.length === BATCH.recipes || bytes > BATCH.bytes || (batch[0] && batch[0].group !== recipe.group)) {
      yield batch
      batch = []
      bytes = 0
    }
    batch.push(recipe)
    bytes += recipe.text.length + (recipe.image?.bytes.length ?? 0)
  }
  if (batch.length > 0) yield batch
}

/** Resolves to the files, in order. */
export async function writeBatches(recipes: ConvertedRecipe[], directory: string): Promise<string[]> {
  const files: string[] = []
  for (const batch of batchesOf(recipes)) {
    const file = join(directory, String(files.length))
    await writeTemporaryFile(file, [serialize(batch)])
    files.push(file)
  }
  return files
}

export async function* readBatches(files: string[]): AsyncGenerator<ConvertedRecipe[]> {
  for (const file of files) yield deserialize(await readFile(file))
}
