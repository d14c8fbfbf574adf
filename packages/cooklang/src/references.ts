import { type Amount, amountKey, unitSize } from './amounts.ts'
import { anyLanguage } from './languages/vocabulary.ts'
import { readSpan } from './numbers.ts'
import type { RecipeContent, RecipeMetadata } from './recipe.ts'

/** What one batch makes, from a `yield` such as `500 ml`. */
export function readYield(text: string): Amount | null {
  const made = readSpan(text)
  return made ? { value: { low: made.low, high: made.high }, unit: made.rest || null, fixed: false } : null
}

/** `{2}` is twice the recipe, `{4%servings}` goes by its servings, and `{150%ml}` by its yield. */
export function shareOf(
  amount: Amount,
  { servings, yields }: Pick<RecipeMetadata, 'servings' | 'yields'>,
): number | undefined {
  if (typeof amount.value === 'string') return undefined
  const asked = amount.value.high
  if (amount.unit === null || /^batch(es)?$/i.test(amount.unit)) return asked
  if (anyLanguage.words('servings').get(amount.unit)) return asked / (servings ?? 1)
  if (!yields || typeof yields.value === 'string' || amountKey(yields) !== amountKey(amount)) return undefined
  return yields.value.low > 0 ? (asked * unitSize(amount)) / (yields.value.low * unitSize(yields)) : undefined
}

/** The servings at which a recipe makes what a link to it asks for, such as `300 ml`. Undefined if it cannot say. */
export function servingsToMake(
  asked: string,
  recipe: Pick<RecipeContent, 'base_servings' | 'metadata'>,
): number | undefined {
  const amount = readYield(asked)
  const servings = recipe.base_servings
  const share = amount && shareOf(amount, { servings, yields: readYield(recipe.metadata.yield ?? '') })
  const wanted = (share ?? 0) * (servings ?? 1)
  return wanted > 0 && wanted <= 1e6 ? Number(wanted.toPrecision(12)) : undefined
}
