import type { Cooklang } from '@stockpot/cooklang'
import { errorsOf, presentRecipe } from '@stockpot/cooklang'
import { nameOf, recipeStemOf } from '@stockpot/core'
import type { LiveDocument } from '@stockpot/editor'
import type { VNode } from 'preact'
import { useMemo, useRef } from 'preact/hooks'
import { Failed } from '../../design/states.tsx'
import { RecipeSkeleton, RecipeView } from '../../recipe/RecipeView.tsx'
import type { ShownRecipe } from '../../recipe/shown.ts'
import type { RecipeCheck } from './useRecipeCheck.ts'

interface RecipePreviewProps {
  live: LiveDocument
  parser: RecipeCheck['parser']
  text: string
}

/** Half-typed Cooklang does not parse, so the last text that did stays on show meanwhile. */
function Parsed({ live: { id, path }, cooklang, text }: RecipePreviewProps & { cooklang: Cooklang }): VNode {
  const readable = useRef<ShownRecipe>(undefined)
  const [recipe, stale] = useMemo(() => {
    const parsed = cooklang.parse(text)
    const title = parsed.title ?? nameOf(recipeStemOf(path))
    const now = { ...presentRecipe(parsed), id, path, title, image: null, content: text, warnings: [] }
    const broken = errorsOf(parsed).length > 0
    if (!broken) readable.current = now
    return [readable.current ?? now, broken && readable.current !== undefined]
  }, [text, path])
  return (
    <div class="stack">
      <RecipeView recipe={recipe} compact />
      {stale && (
        <p class="small soft">This is the recipe as it last made sense. Mend the mistake to see it as it is.</p>
      )}
    </div>
  )
}

export function RecipePreview(props: RecipePreviewProps): VNode {
  const { value, error, reload } = props.parser
  if (value) return <Parsed {...props} cooklang={value} />
  return error ? <Failed error={error} retry={reload} /> : <RecipeSkeleton />
}
