import './cooking.css'
import { ArrowLeft, ArrowRight, Check, ListChecks, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useLayoutEffect, useState } from 'preact/hooks'
import { Button, IconButton } from '../design/Button.tsx'
import { Modal } from '../design/Dialog.tsx'
import { useKeys } from '../design/keys.ts'
import { toast } from '../design/toasts.tsx'
import { navigate } from '../shell/router.ts'
import { TimerTray } from '../timers/TimerTray.tsx'
import { Ingredients } from './Ingredients.tsx'
import { follow, type Place, placeAt, wordsOfSteps } from './place.ts'
import { progressOf, recordProgress } from './progress.ts'
import { StepPicture } from './StepPicture.tsx'
import { Notes, StepText } from './Steps.tsx'
import type { ShownRecipe } from './shown.ts'
import { useWakeLock } from './useWakeLock.ts'

/** One step at a time, in type that can be read from across the counter. */
export function CookingMode({ recipe, onClose }: { recipe: ShownRecipe; onClose(): void }): VNode {
  const awake = useWakeLock()
  const [listing, setListing] = useState(false)
  const { length } = recipe.steps
  const steps = wordsOfSteps(recipe)
  const place = (): Place => follow(steps, progressOf(recipe.id))
  const index = place().step
  useLayoutEffect(() => recordProgress(recipe.id, place()), [steps])
  const move = (by: number): void => {
    recordProgress(recipe.id, placeAt(steps, Math.max(0, Math.min(length - 1, place().step + by))))
    setListing(false)
  }
  const finish = (): void => {
    const reached = { ...place(), ticked: progressOf(recipe.id).ticked }
    const undo = (): void => {
      recordProgress(recipe.id, reached)
      navigate(`/r/${recipe.id}?cooking`)
    }
    recordProgress(recipe.id, { ...placeAt([], 0), ticked: [] })
    onClose()
    toast('Finished. The ticks are cleared for next time.', { label: 'Undo', run: undo })
  }
  const onKeyDown = ({ key, altKey, metaKey }: KeyboardEvent): void => {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[key]
    if (by && !altKey && !metaKey) move(by)
  }
  useKeys(onKeyDown, [steps])

  const section = recipe.steps[index]?.section
  const last = index === length - 1
  return (
    <Modal
      label={`Cooking ${recipe.title}`}
      class={listing ? 'cooking listing-ingredients' : 'cooking'}
      onClose={onClose}
    >
      <div class="cooking-head">
        <h2 class="clipped">{recipe.title}</h2>
        <Button class="cooking-toggle" icon={ListChecks} aria-pressed={listing} onClick={() => setListing(!listing)}>
          Ingredients
        </Button>
        <IconButton icon={X} label="Leave cooking mode" onClick={onClose} />
      </div>
      <progress aria-label="Steps" max={length} value={index + 1} />
      <div class="cooking-body">
        <section class="cooking-ingredients" aria-label="Ingredients">
          <h3 class="eyebrow">Ingredients</h3>
          <Ingredients recipe={recipe} ticking />
        </section>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long step scrolls, and keys must be able to scroll it */}
        <section class="cooking-step" aria-label="Step" aria-live="polite" tabIndex={0}>
          <div key={index} class="stack">
            <p class="eyebrow">
              Step {index + 1} of {length}
              {section && ` · ${section}`}
            </p>
            {index === 0 && <Notes notes={recipe.notes.filter((note) => note.after_step === 0)} />}
            <StepText recipe={recipe} index={index} />
            <StepPicture recipe={recipe} index={index} />
            <Notes notes={recipe.notes.filter((note) => note.after_step === index + 1)} />
            {/* Away from Next, where the second of two taps would land. */}
            {last && (
              <Button class="cooking-finish" look="primary" icon={Check} onClick={finish}>
                Finish
              </Button>
            )}
          </div>
        </section>
      </div>
      <TimerTray />
      {!awake && (
        <p class="cooking-hint soft">
          The screen may go to sleep, and timers with it. Keeping it on needs{' '}
          {isSecureContext ? 'battery saving off' : 'HTTPS'}.
        </p>
      )}
      <div class="cooking-moves">
        <Button icon={ArrowLeft} aria-disabled={index === 0} onClick={() => move(-1)}>
          Back
        </Button>
        <Button look="primary" autofocus aria-disabled={last} onClick={() => move(1)}>
          Next <ArrowRight />
        </Button>
      </div>
    </Modal>
  )
}
