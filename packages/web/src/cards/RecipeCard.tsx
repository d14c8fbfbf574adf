import { ExternalLink } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useAnswer } from '../connection/useAnswer.ts'
import { LinkButton } from '../design/Button.tsx'
import { Failed } from '../design/states.tsx'
import { RecipeSkeleton, RecipeView } from '../recipe/RecipeView.tsx'
import { Servings } from '../recipe/Servings.tsx'
import type { ShownRecipe } from '../recipe/shown.ts'
import { TimerTray } from '../timers/TimerTray.tsx'
import { loadData, loadPicture, webUrl } from './host.ts'

interface RecipeCardProps {
  id: number
  servings?: number
  units?: unknown
}

/** It starts as the model asked for it. Of the pictures, only the dish's is fetched through the host. */
export function RecipeCard({ id, servings: asked, units }: RecipeCardProps): VNode {
  const [servings = asked, setServings] = useState<number>()
  const { value, error, reload } = useAnswer(
    (signal) => loadData<ShownRecipe>({ recipe: id, servings, units }, signal),
    [servings],
  )
  const picture = useAnswer(async (signal) => (value?.image ? loadPicture(id, signal) : undefined), [value?.image])
  const open = webUrl.value && (
    <LinkButton compact icon={ExternalLink} href={`/r/${id}`}>
      Open in Stockpot
    </LinkButton>
  )
  return (
    <>
      {error !== undefined && <Failed error={error} retry={reload} />}
      {!value && !error && <RecipeSkeleton />}
      {value && (
        <RecipeView
          recipe={{
            ...value,
            image: picture.value ?? null,
            steps: value.steps.map((step) => ({ ...step, image: undefined })),
          }}
          actions={open}
          servings={<Servings base={value.base_servings} value={servings} onValue={setServings} />}
        />
      )}
      <TimerTray />
    </>
  )
}
