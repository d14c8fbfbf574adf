import type { RecipeContent } from '@stockpot/cooklang'
import { type SuggestionInfo, stemOf } from '@stockpot/core'
import type { VNode } from 'preact'
import { useAnswer } from '../connection/useAnswer.ts'
import { RecipeView } from '../recipe/RecipeView.tsx'
import { CookView } from './SuggestionBody.tsx'

export type RecipeDraft = RecipeContent & { title: string | null }

interface NewRecipeViewProps {
  suggestion: SuggestionInfo
  parse(text: string, signal: AbortSignal): Promise<RecipeDraft>
}

/** A suggested recipe as its page would show it. If it cannot be parsed, its text shows. */
export function NewRecipeView({
  suggestion: { document_id: id, path, new: content },
  parse,
}: NewRecipeViewProps): VNode {
  const { value, error } = useAnswer((signal) => parse(content, signal), [content])
  const recipe = value && { ...value, id, path, title: value.title ?? stemOf(path), image: null, content }
  const waiting = error ? content : <div class="skeleton" role="status" aria-label="Loading the recipe" />
  return (
    <div class="new-recipe">
      <CookView source={content}>
        <span class="eyebrow">New recipe</span>
        {recipe ? <RecipeView recipe={recipe} compact /> : waiting}
      </CookView>
    </div>
  )
}
