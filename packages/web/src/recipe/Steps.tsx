import type { RecipeNote, StepPart } from '@stockpot/cooklang'
import { Timer } from 'lucide-preact'
import { Fragment, type VNode } from 'preact'
import { capitalized } from '../design/wording.ts'
import { clockFace, isDue, millisecondsLeft, type Timer as Running } from '../timers/clock.ts'
import { purposeOf } from '../timers/naming.ts'
import { now, removeTimer, startTimer, timers } from '../timers/timers.ts'
import { follow, placeAt, wordsOfSteps } from './place.ts'
import { StepPicture } from './StepPicture.tsx'
import type { ShownRecipe } from './shown.ts'

interface TimerButtonProps {
  text: string
  started: Running | undefined
  start(): void
}

function TimerButton({ text, started, start }: TimerButtonProps): VNode {
  const due = started && isDue(started, now.value)
  // A second tap must not throw away a running timer: floury thumbs tap twice. The tray stops it.
  const onClick = (): void => {
    if (!started) start()
    else if (due) removeTimer(started)
  }
  return (
    <button
      type="button"
      class={started ? 'step-timer started' : 'step-timer'}
      aria-label={started ? undefined : `Start timer: ${text}`}
      aria-disabled={started && !due}
      onClick={onClick}
    >
      <Timer />
      {text}
      {started && <span class="screen-only">· {due ? 'done' : clockFace(millisecondsLeft(started, now.value))}</span>}
    </button>
  )
}

/** A number stays on one line with its unit. */
function Mention({ text, amount }: { text: string; amount: string }): VNode {
  const measured = amount.length < 16 && text.startsWith(amount)
  return (
    <strong>
      {measured && <span class="step-amount">{amount}</span>}
      {measured ? text.slice(amount.length) : text}
    </strong>
  )
}

export function StepText({ recipe, index }: { recipe: ShownRecipe; index: number }): VNode {
  const step = recipe.steps[index]
  const show = (part: StepPart, position: number, parts: StepPart[]): VNode | string => {
    if (part.type === 'ingredient') return <Mention key={position} {...part} />
    if (part.type !== 'timer' || !part.seconds) return part.text
    const { seconds } = part
    const nth = parts.slice(0, position).filter((other) => other.type === 'timer' && other.seconds === seconds).length
    // A running timer stays with its button while its step is edited or moved.
    const started = timers.value.find(
      ({ origin }) =>
        origin?.recipe === recipe.id &&
        origin.seconds === seconds &&
        origin.nth === nth &&
        follow(wordsOfSteps(recipe), origin.place).step === index,
    )
    const start = (): void => {
      const label = capitalized(part.name ?? purposeOf(parts, position)) || `Step ${index + 1}`
      const place = placeAt(wordsOfSteps(recipe), index)
      startTimer(label, recipe.title, { recipe: recipe.id, place, seconds, nth })
    }
    return <TimerButton key={position} text={part.text} started={started} start={start} />
  }
  return <p class="step-text">{step?.parts.map(show)}</p>
}

export function Notes({ notes = [] }: { notes?: RecipeNote[] }): VNode {
  return (
    <>
      {notes.map(({ text }, index) => (
        <p key={index} class="recipe-note">
          {text}
        </p>
      ))}
    </>
  )
}

export function Steps({ recipe }: { recipe: ShownRecipe }): VNode {
  const notes = Map.groupBy(recipe.notes, (note) => note.after_step)
  let section: string | null = null
  const heading = (next: string | null): VNode | false => {
    const changed = next !== section
    section = next
    return changed && next !== null && <h3 class="step-section">{next}</h3>
  }
  const notesAfter = (steps: number): VNode[] | undefined =>
    notes.get(steps)?.map((note, index) => (
      <Fragment key={index}>
        {heading(note.section)}
        <Notes notes={[note]} />
      </Fragment>
    ))
  return (
    <div class="steps">
      {notesAfter(0)}
      {recipe.steps.map((step, index) => (
        <Fragment key={index}>
          {heading(step.section)}
          <div class="step">
            <span class="step-number">{index + 1}</span>
            <StepText recipe={recipe} index={index} />
            <StepPicture recipe={recipe} index={index} />
          </div>
          {notesAfter(index + 1)}
        </Fragment>
      ))}
    </div>
  )
}
