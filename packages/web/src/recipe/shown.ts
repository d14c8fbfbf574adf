import type { RecipeContent, RecipeIngredient } from '@stockpot/cooklang'
import type { RecipeSummary } from '@stockpot/core'

/** What `GET /api/recipes/:id` answers, as far as the recipe view needs it. `content` is the recipe's text. */
export type ShownRecipe = RecipeContent &
  Pick<RecipeSummary, 'id' | 'title' | 'path' | 'image'> & { content: string; steps: { image?: string }[] }

/** A name for each row that stays the same when the recipe is scaled or other rows come and go. */
export function ingredientKeys(ingredients: RecipeIngredient[]): string[] {
  const seen = new Map<string, number>()
  return ingredients.map(({ name }) => {
    seen.set(name, (seen.get(name) ?? 0) + 1)
    return `${seen.get(name)} ${name}`
  })
}

/** One step up or down: by whole servings, and by halves below one. */
export function steppedServings(servings: number, direction: 1 | -1): number {
  if (direction === 1) return servings < 1 ? Math.min(1, servings * 2) : Math.floor(servings) + 1
  return servings <= 1 ? Math.max(0.25, servings / 2) : Math.ceil(servings) - 1
}
