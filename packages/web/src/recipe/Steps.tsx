import type { RecipeNote, StepPart } from '@stockpot/cooklang'
import { Timer } from 'lucide-preact'
import { Fragment, type VNode } from 'preact'
import { capitalized } from '../design/wording.ts'
import { clockFace, isDue, millisecondsLeft } from '../timers/clock.ts'
import { now, removeTimer, startTimer, timers } from '../timers/timers.ts'
import { wordsOfStep } from './place.ts'
import { StepPicture } from './StepPicture.tsx'
import type { ShownRecipe } from './shown.ts'

interface TimerButtonProps {
  timer: Parameters<typeof startTimer>[0]
  text: string
  seconds: number
}

function TimerButton({ timer, text, seconds }: TimerButtonProps): VNode {
  const started = timers.value.find(({ key }) => key === timer.key)
  const due = started && isDue(started, now.value)
  // A second tap must not throw away a running timer: floury thumbs tap twice. The tray stops it.
  const onClick = (): void => {
    if (!started) startTimer(timer, seconds)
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

/** An unnamed timer goes by its step and, where the step has several, by the words that lead up to it. */
function labelOf(parts: StepPart[], position: number, step: number): string {
  const isTimer = ({ type }: StepPart): boolean => type === 'timer'
  if (parts.filter(isTimer).length === 1) return `Step ${step}`
  const before = parts.slice(0, position)
  const lead = before
    .slice(before.findLastIndex(isTimer) + 1)
    .map(({ text }) => text)
    .join('')
  const words =
    lead
      .split(/[.;!?]\s/)
      .at(-1)
      ?.match(/\p{L}[\p{L}\p{M}'’-]*/gu) ?? []
  const letter = String.fromCharCode(97 + (before.filter(isTimer).length % 26))
  return `Step ${step}${letter}${words.length > 0 ? `: ${words.slice(0, 4).join(' ')}` : ''}`
}

export function StepText({ recipe, index }: { recipe: ShownRecipe; index: number }): VNode {
  const step = recipe.steps[index]
  const show = (part: StepPart, position: number): VNode | string => {
    if (part.type === 'ingredient') return <Mention key={position} {...part} />
    if (part.type !== 'timer' || !part.seconds) return part.text
    // By the step's words, so that a step added above leaves a running timer with its button.
    const twins = recipe.steps.slice(0, index).filter((other) => other.text === step?.text).length
    const key = `${recipe.id}/${wordsOfStep(step)}/${twins}/${position}/${part.seconds}`
    const label = part.name ?? labelOf(step?.parts ?? [], position, index + 1)
    const timer = { key, label: capitalized(label), recipe: recipe.title }
    return <TimerButton key={position} timer={timer} text={part.text} seconds={part.seconds} />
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
