import { presentRecipe, type TextConversion } from '@stockpot/cooklang'
import type { ComponentChildren, VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { useAnswer } from '../connection/useAnswer.ts'
import { Failed, Notice } from '../design/states.tsx'
import { count } from '../design/wording.ts'
import { RecipeSkeleton, RecipeView } from '../recipe/RecipeView.tsx'

/** The recipe that a text would become, beside its source. */
export function TextPreview({
  conversion,
  children,
}: {
  conversion: TextConversion
  children: ComponentChildren
}): VNode {
  const { title, text, lines, missing } = conversion
  const parser = useAnswer(async () => (await import('../editor/preview/parser.ts')).loadCooklang(), [])
  const recipe = useMemo(
    () =>
      parser.value && {
        ...presentRecipe(parser.value.parse(text)),
        id: 0,
        path: '',
        title,
        image: null,
        content: text,
      },
    [parser.value, text],
  )
  const doubtful = lines.filter(({ doubt }) => doubt).length
  return (
    <div class="import-preview">
      <section class="stack" aria-label="Your text">
        <h2 class="eyebrow">Your text{doubtful > 0 && ` · ${count(doubtful, 'line')} to check`}</h2>
        {missing.length > 0 && <Notice>{missing.join(' ')}</Notice>}
        {children}
      </section>
      <section class="stack" aria-label="Preview">
        <h2 class="eyebrow">The recipe</h2>
        <div class="card import-recipe">
          {recipe && <RecipeView recipe={recipe} compact />}
          {!recipe && (parser.error ? <Failed error={parser.error} retry={parser.reload} /> : <RecipeSkeleton />)}
        </div>
      </section>
    </div>
  )
}
