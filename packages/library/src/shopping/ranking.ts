import { keyIn, missingFrom, readAisles, readPantry } from '@stockpot/cooklang'
import type { Principal } from '@stockpot/core'
import type { RecipeRow, Tables } from '@stockpot/store'
import { readTexts, today } from './files.ts'

export interface Stock {
  /** Ingredients that are at hand. */
  have?: string[]
  /** Whether what is in the pantry is at hand too. */
  pantry?: boolean
}

const MOST = 9999

/** With the least missing first, and of those the ones that use most. `place` sorts in that order. */
export async function rankByMissing<Row extends RecipeRow>(
  tables: Tables,
  principal: Principal,
  rows: readonly Row[],
  { have = [], pantry }: Stock,
): Promise<(Row & { place: string; missing: string[] })[]> {
  const texts = await readTexts(tables, principal)
  const stocked = pantry ? readPantry(texts.pantry, today()).items.filter(({ state }) => state === 'stocked') : []
  const missingOf = missingFrom([...have, ...stocked.map(({ name }) => name)], keyIn(readAisles(texts.aisles)))
  const digits = (count: number): string => `${Math.max(0, Math.min(count, MOST))}`.padStart(4, '0')
  const ranked = rows.map((row) => {
    const missing = missingOf(row.ingredients.filter((name) => !row.optional?.includes(name)))
    // Nothing is missing from a recipe that could not be read, and it cannot be cooked either.
    const rank = row.ingredients.length === 0 ? MOST : missing.length
    return { ...row, missing, place: `${digits(rank)}${digits(MOST - row.ingredients.length)}${row.slug}` }
  })
  return ranked.sort((a, b) => Buffer.from(a.place).compare(Buffer.from(b.place)))
}
