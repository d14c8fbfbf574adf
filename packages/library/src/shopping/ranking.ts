import { keyIn, missingFrom, readAisles, readPantry } from '@stockpot/cooklang'
import { LinkResolver, nameOf, type Principal, recipeStemOf } from '@stockpot/core'
import type { RecipeRow, Tables } from '@stockpot/store'
import { readTexts, today } from './files.ts'

export interface Stock {
  /** Ingredients that are at hand. */
  have?: string[]
  /** Whether what is in the pantry is at hand too. */
  pantry?: boolean
}

const MOST = 9999
/** Past this many within one recipe, a recipe that is used counts as one ingredient. */
const MOST_USED = 30

type Placed = RecipeRow & { path: string }

/** Gives a recipe's ingredients, with those of a recipe that it uses in that one's place, unless that one is at hand. */
async function needsIn(
  tables: Tables,
  principal: Principal,
  isAtHand: (name: string) => boolean,
): Promise<(row: Placed) => string[]> {
  const all = new Map((await tables.recipes.list(principal.folders)).map((row) => [row.path, row]))
  const paths = new Map([...all.values()].map(({ document, path }) => [document, path]))
  const resolver = new LinkResolver([...all.keys()])
  const used = new Map<string, Placed | undefined>()
  for (const { document, targets } of await tables.links.from([...paths.keys()])) {
    for (const link of targets.filter(({ kind, suggested }) => kind === 'recipe' && !suggested)) {
      const row = all.get(resolver.resolve(link, paths.get(document) ?? '') ?? '')
      for (const name of [link.target, recipeStemOf(link.target)]) used.set(`${document} ${nameOf(name)}`, row)
    }
  }
  const needsOf = ({ document, ingredients, optional }: Placed, seen: Set<number>): string[] => {
    seen.add(document)
    return ingredients.flatMap((name) => {
      if (optional?.includes(name)) return []
      const inner = used.get(`${document} ${name}`)
      if (!inner?.ingredients.length || isAtHand(name) || seen.size > MOST_USED) return name
      return seen.has(inner.document) ? [] : needsOf(inner, seen)
    })
  }
  return (row) => needsOf(row, new Set())
}

/** With the least missing first, and of those the ones that use most. `place` sorts in that order. */
export async function rankByMissing<Row extends Placed>(
  tables: Tables,
  principal: Principal,
  rows: readonly Row[],
  { have = [], pantry }: Stock,
): Promise<(Row & { place: string; missing: string[] })[]> {
  const texts = await readTexts(tables, principal)
  const stocked = pantry ? readPantry(texts.pantry, today()).items.filter(({ state }) => state === 'stocked') : []
  const missingOf = missingFrom([...have, ...stocked.map(({ name }) => name)], keyIn(readAisles(texts.aisles)))
  const needsOf = await needsIn(tables, principal, (name) => missingOf([name]).length === 0)
  const digits = (count: number): string => `${Math.max(0, Math.min(count, MOST))}`.padStart(4, '0')
  const ranked = rows.map((row) => {
    const missing = missingOf(needsOf(row))
    // Nothing is missing from a recipe that could not be read, and it cannot be cooked either.
    const rank = row.ingredients.length === 0 ? MOST : missing.length
    return { ...row, missing, place: `${digits(rank)}${digits(MOST - row.ingredients.length)}${row.slug}` }
  })
  return ranked.sort((a, b) => Buffer.from(a.place).compare(Buffer.from(b.place)))
}
