import type { VNode } from 'preact'
import type { ShownRecipe } from './shown.ts'
import { usePicture } from './usePicture.ts'

export function StepPicture({ recipe, index }: { recipe: ShownRecipe; index: number }): VNode | null {
  const picture = usePicture(recipe.steps[index]?.image ?? null, 'large')
  return picture ? <img class="step-picture" alt={`Step ${index + 1}`} loading="lazy" {...picture} /> : null
}
