// A dialog or a drag may outlast someone else's edit, so days and entries are found again by what they say.
import {
  addToMenu,
  type Dish,
  freeLine,
  type MenuDay,
  type MenuEntry,
  moveInMenu,
  recipeLine,
  recipesIn,
  removeFromMenu,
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

export function move(plan: Plan, placed: Placed, to: MenuDay): void {
  plan.edit((now) => moveInMenu(now.text, entryIn(now, placed), dayIn(now, to)))
}

export function remove(plan: Plan, placed: Placed, name: string): void {
  const { source, meal, comment } = placed.entry
  plan.edit((now) => removeFromMenu(now.text, entryIn(now, placed)))
  const undo = (): void => plan.edit((now) => addToMenu(now.text, dayIn(now, placed.day), source, meal, comment))
  toast(`Took ${name} off the plan.`, { label: 'Undo', run: undo }, 'plan')
}

export function chooseDay(plan: Plan, placed: Placed, days: MenuDay[]): void {
  openDialog((close) => (
    <Dialog title="Move to" onClose={close}>
      <div class="plan-days-choice">
        {days.map((day) => (
          <Button
            key={day.end}
            disabled={day === placed.day}
            onClick={() => {
              move(plan, placed, day)
              close()
            }}
          >
            {day.name || 'Any day'} <span class="soft small">{shortDate(day)}</span>
          </Button>
        ))}
      </div>
    </Dialog>
  ))
}

function AddToDay({ opened, day, onClose }: { opened: Plan; day: MenuDay; onClose(): void }): VNode {
  const [plan, setPlan] = useState(opened)
  const add = (line: () => string): void => plan.edit((now) => addToMenu(now.text, dayIn(now, day), line()))
  const entryFor = (now: Plan, { id }: Dish): MenuEntry | undefined =>
    dayIn(now, day)?.entries.findLast((entry) =>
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
    />
  )
}

export function addToDay(plan: Plan, day: MenuDay): void {
  openDialog((close) => <AddToDay opened={plan} day={day} onClose={close} />)
}
