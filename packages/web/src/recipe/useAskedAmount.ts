import { servingsToMake } from '@stockpot/cooklang'
import { useEffect } from 'preact/hooks'
import { toast } from '../design/toasts.tsx'
import { address, navigate } from '../shell/router.ts'
import { recordProgress } from './progress.ts'
import type { ShownRecipe } from './shown.ts'

/** A link from another recipe says how much that one needs, as `?make=300 ml`. This scales the recipe to it, once. */
export function useAskedAmount(id: number, recipe: ShownRecipe | undefined): void {
  const asked = address.value.searchParams.get('make')
  useEffect(() => {
    if (asked === null || recipe?.id !== id || address.value.pathname !== `/r/${id}`) return
    const servings = servingsToMake(asked, recipe)
    if (servings === undefined) toast('This recipe does not say how much it makes, so it is shown as written.')
    recordProgress(id, { servings })
    navigate(`/r/${id}`, { replace: true })
  }, [asked, id, recipe?.id])
}
