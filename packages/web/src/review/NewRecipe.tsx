import { presentRecipe } from '@stockpot/cooklang'
import { type SuggestionInfo, stemOf } from '@stockpot/core'
import type { VNode } from 'preact'
import { useAnswer } from '../connection/useAnswer.ts'
import { RecipeView } from '../recipe/RecipeView.tsx'
import type { ShownRecipe } from '../recipe/shown.ts'
import { CookView } from './SuggestionBody.tsx'

async function present({ document_id: id, path, new: content }: SuggestionInfo): Promise<ShownRecipe> {
  const { loadCooklang } = await import('../editor/preview/parser.ts')
  const parsed = (await loadCooklang()).parse(content)
  return { ...presentRecipe(parsed), id, path, title: parsed.title ?? stemOf(path), image: null, content }
}

/** A suggested recipe as its page would show it. If the parser cannot be loaded, its text shows. */
export function NewRecipe({ suggestion }: { suggestion: SuggestionInfo }): VNode {
  const { value: recipe, error } = useAnswer(() => present(suggestion), [suggestion.path, suggestion.new])
  const waiting = error ? suggestion.new : <div class="skeleton" role="status" aria-label="Loading the recipe" />
  return (
    <div class="new-recipe">
      <CookView source={suggestion.new}>
        <span class="eyebrow">New recipe</span>
        {recipe ? <RecipeView recipe={recipe} compact /> : waiting}
      </CookView>
    </div>
  )
}
