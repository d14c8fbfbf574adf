import './cooking.css'
import { ArrowLeft, ArrowRight, Check, ListChecks, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { Button, IconButton } from '../design/Button.tsx'
import { Modal } from '../design/Dialog.tsx'
import { useKeys } from '../design/keys.ts'
import { TimerTray } from '../timers/TimerTray.tsx'
import { Ingredients } from './Ingredients.tsx'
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
  const index = Math.min(progressOf(recipe.id).step, length - 1)
  const move = (by: number): void => {
    const from = Math.min(progressOf(recipe.id).step, length - 1)
    recordProgress(recipe.id, { step: Math.max(0, Math.min(length - 1, from + by)) })
    setListing(false)
  }
  const finish = (): void => {
    recordProgress(recipe.id, { step: 0, ticked: [] })
    onClose()
  }
  const onKeyDown = ({ key, altKey, metaKey }: KeyboardEvent): void => {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[key]
    if (by && !altKey && !metaKey) move(by)
  }
  useKeys(onKeyDown, [length])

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
          </div>
        </section>
      </div>
      <TimerTray />
      {!awake && (
        <p class="cooking-hint soft">The screen may go to sleep. Keeping it on needs HTTPS, and battery saving off.</p>
      )}
      <div class="cooking-moves">
        <Button icon={ArrowLeft} aria-disabled={index === 0} onClick={() => move(-1)}>
          Back
        </Button>
        <Button look="primary" autofocus onClick={last ? finish : () => move(1)}>
          {last ? 'Finish' : 'Next'} {last ? <Check /> : <ArrowRight />}
        </Button>
      </div>
    </Modal>
  )
}
