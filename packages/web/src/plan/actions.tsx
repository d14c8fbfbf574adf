// A dialog or a drag may outlast someone else's edit, so days and entries are found again by what they say.
import {
  addToMenu,
  type Dish,
  freeLine,
  MEALS,
  type MenuDay,
  type MenuEntry,
  moveInMenu,
  recipeLine,
  recipesIn,
  removeFromMenu,
  setMenuServings,
} from '@stockpot/cooklang'
import { StockpotError } from '@stockpot/core'
import { Plus } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { Button } from '../design/Button.tsx'
import { Dialog, openDialog } from '../design/Dialog.tsx'
import { toast } from '../design/toasts.tsx'
import { RecipePicker } from '../shopping/RecipePicker.tsx'
import { dishAt } from '../shopping/sources.ts'
import { shortDate } from './Meal.tsx'
import type { Plan } from './usePlan.ts'

const MOST_MEALS = 8

/** An entry as it was shown. */
export interface Placed {
  day: MenuDay
  entry: MenuEntry
}

/** Undefined for a day that is not in the file, which makes it the queue. */
function dayIn({ days }: Plan, { name, date, end }: MenuDay): MenuDay | undefined {
  const same = days.filter((day) => day.name === name && day.date === date)
  return same.find((day) => day.end === end) ?? same[0]
}

function entryIn(plan: Plan, { day, entry }: Placed): MenuEntry {
  const same = dayIn(plan, day)?.entries.filter(({ source }) => source === entry.source) ?? []
  const found = same.find(({ from }) => from === entry.from) ?? same[0]
  if (found) return found
  throw new StockpotError('conflict', 'Someone has just changed that meal. Look at the plan again.')
}

export function move(plan: Plan, placed: Placed, to: MenuDay, meal = placed.entry.meal): void {
  plan.edit((now) => moveInMenu(now.text, entryIn(now, placed), dayIn(now, to), meal))
}

/** For the entry's recipe at `index`. */
export function setServings(plan: Plan, placed: Placed, index: number, servings: number, inBatches: boolean): void {
  plan.edit((now) => {
    const recipe = recipesIn([entryIn(now, placed)])[index]
    return recipe ? setMenuServings(recipe, servings, inBatches) : []
  })
}

export function remove(plan: Plan, placed: Placed, name: string): void {
  const { source, meal, comment } = placed.entry
  plan.edit((now) => removeFromMenu(now.text, entryIn(now, placed)))
  const undo = (): void => plan.edit((now) => addToMenu(now.text, dayIn(now, placed.day), source, meal, comment), true)
  toast(`Took ${name} off the plan.`, { label: 'Undo', run: undo }, 'plan')
}

/** The usual three meals, and the plan's own. Pressing the chosen one again chooses none. */
function MealChoice(props: { plan: Plan; meal: string | null; onMeal(meal: string | null): void }): VNode {
  const { plan, meal, onMeal } = props
  const own = plan.days.flatMap(({ entries }) => entries.flatMap((entry) => entry.meal ?? []))
  const meals = new Map([...MEALS, ...own].map((name) => [name.toLowerCase(), name]))
  return (
    <fieldset class="meal-choice" aria-label="Meal">
      {[...meals].slice(0, MOST_MEALS).map(([key, name]) => {
        const isChosen = key === meal?.toLowerCase()
        return (
          <button
            key={key}
            type="button"
            class="chip"
            aria-pressed={isChosen}
            onClick={() => onMeal(isChosen ? null : name)}
          >
            <span class="clipped">{name}</span>
          </button>
        )
      })}
    </fieldset>
  )
}

function MoveTo(props: { plan: Plan; placed: Placed; days: MenuDay[]; onClose(): void }): VNode {
  const { plan, placed, days, onClose } = props
  const [meal, setMeal] = useState(placed.entry.meal)
  return (
    <Dialog title="Move to" onClose={onClose}>
      <div class="stack">
        <MealChoice plan={plan} meal={meal} onMeal={setMeal} />
        <div class="plan-days-choice">
          {days.map((day) => (
            <Button
              key={day.end}
              once
              disabled={day === placed.day && meal === placed.entry.meal}
              onClick={() => {
                move(plan, placed, day, meal)
                onClose()
              }}
            >
              <span class="clipped">{day.name || 'Any day'}</span> <span class="soft small">{shortDate(day)}</span>
            </Button>
          ))}
        </div>
      </div>
    </Dialog>
  )
}

export function chooseDay(plan: Plan, placed: Placed, days: MenuDay[]): void {
  openDialog((close) => <MoveTo plan={plan} placed={placed} days={days} onClose={close} />)
}

function AddToDay({ opened, day, onClose }: { opened: Plan; day: MenuDay; onClose(): void }): VNode {
  const [plan, setPlan] = useState(opened)
  const [meal, setMeal] = useState<string | null>(null)
  const add = (line: () => string): void => plan.edit((now) => addToMenu(now.text, dayIn(now, day), line(), meal))
  const entryFor = (now: Plan, { id }: Dish): MenuEntry | undefined =>
    dayIn(now, day)?.entries.findLast(
      (entry) =>
        (meal === null || entry.meal?.toLowerCase() === meal.toLowerCase()) &&
        recipesIn([entry]).some(({ target }) => dishAt(now.path, target)?.id === id),
    )
  const choose = (dish: Dish, chosen: boolean): void => {
    if (chosen) add(() => recipeLine(dish.path))
    else plan.edit((now) => [entryFor(now, dish) ?? []].flat().flatMap((entry) => removeFromMenu(now.text, entry)))
    setPlan(plan.now())
  }
  const asLine = (typed: string): VNode => (
    <Button
      icon={Plus}
      onClick={() => {
        add(() => freeLine(typed))
        onClose()
      }}
    >
      <span class="clipped">Add “{typed}” as a line</span>
    </Button>
  )
  return (
    <RecipePicker
      title={day.name || 'Any day'}
      label="Find a recipe, or write a line"
      isChosen={(dish) => entryFor(plan, dish) !== undefined}
      onChoose={choose}
      other={asLine}
      onClose={onClose}
    >
      <MealChoice plan={plan} meal={meal} onMeal={setMeal} />
    </RecipePicker>
  )
}

export function addToDay(plan: Plan, day: MenuDay): void {
  openDialog((close) => <AddToDay opened={plan} day={day} onClose={close} />)
}
