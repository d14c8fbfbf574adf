import { describeEntry, isOn, type MenuDay, QUEUE, recipesIn, servingsOf } from '@stockpot/cooklang'
import { CalendarArrowDown, Plus, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { IconButton } from '../design/Button.tsx'
import { Menu } from '../design/Menu.tsx'
import { Servings } from '../recipe/Servings.tsx'
import { dishAt } from '../shopping/sources.ts'
import { addToDay, chooseDay, move, type Placed, remove, setServings } from './actions.tsx'
import { Meal, shortDate, useDishes } from './Meal.tsx'
import { today } from './today.ts'
import type { Plan } from './usePlan.ts'

const EMPTY_QUEUE: MenuDay = { name: QUEUE, date: null, entries: [], notes: [], end: -1 }

interface WeekProps {
  plan: Plan
  editable: boolean
}

let dragged: Placed | undefined

function Entry({ plan, editable, days, day, entry }: WeekProps & Placed & { days: MenuDay[] }): VNode {
  const placed = { day, entry }
  const above = day.entries[day.entries.indexOf(entry) - 1]
  const recipes = recipesIn([entry]).map((recipe) => ({ recipe, dish: dishAt(plan.path, recipe.target) }))
  const name = recipes[0]?.dish?.title ?? describeEntry(entry)
  const startDrag = ({ dataTransfer }: DragEvent): void => {
    dragged = placed
    dataTransfer?.setData('text/plain', name)
  }
  return (
    <li
      class={above && above.meal !== entry.meal ? 'plan-entry next-meal' : 'plan-entry'}
      draggable={editable}
      onDragStart={startDrag}
      onDragEnd={() => (dragged = undefined)}
    >
      <div>
        {entry.meal && entry.meal !== above?.meal && <span class="eyebrow">{entry.meal}</span>}
        <Meal path={plan.path} entry={entry} />
        {entry.comment && <span class="soft small">{entry.comment.replace(/^--|^\[-|-\]$/g, '')}</span>}
      </div>
      {recipes.map(({ recipe, dish }, index) => {
        if (!dish?.recipe) return null
        const [base, servings] = [dish.recipe.servings, servingsOf(recipe.amount, dish)]
        const set = (value: number): void => setServings(plan, placed, index, value, base === null)
        return (
          <fieldset key={index} class="plan-servings" disabled={!editable}>
            <Servings label={`Servings of ${dish.title}`} base={base} value={servings} onValue={set} />
          </fieldset>
        )
      })}
      {editable && (
        <Menu
          label={`More for ${name}`}
          items={[
            { label: 'Move to…', icon: CalendarArrowDown, run: () => chooseDay(plan, placed, days) },
            { label: 'Take off the plan', icon: X, run: () => remove(plan, placed, name) },
          ]}
        />
      )}
    </li>
  )
}

function Day({ day, days, ...week }: WeekProps & { day: MenuDay; days: MenuDay[] }): VNode {
  const [isOver, setOver] = useState(false)
  const name = day.name || 'Any day'
  const isToday = isOn(day, today(), navigator.language)
  const hover = (event: DragEvent): void => {
    if (!dragged) return
    event.preventDefault()
    setOver(true)
  }
  const drop = (event: DragEvent): void => {
    setOver(false)
    if (!dragged) return
    event.preventDefault()
    move(week.plan, dragged, day)
    dragged = undefined
  }
  return (
    <section
      class={isOver ? 'plan-day card over' : 'plan-day card'}
      aria-label={`${name} ${shortDate(day)}`.trim()}
      aria-current={isToday ? 'date' : undefined}
      onDragOver={hover}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
    >
      <header>
        <h2>{name}</h2>
        <span class="soft small">{isToday ? 'Today' : day.name === QUEUE ? 'No date yet' : shortDate(day)}</span>
      </header>
      <div class="plan-meals">
        <ul class="meals">
          {day.entries.map((entry, index) => (
            <Entry key={index} {...week} days={days} day={day} entry={entry} />
          ))}
        </ul>
        {day.notes.map((note) => (
          <p key={note} class="soft small">
            {note}
          </p>
        ))}
      </div>
      {week.editable && (
        <IconButton icon={Plus} label={`Add to ${name}`} class="screen-only" onClick={() => addToDay(week.plan, day)} />
      )}
    </section>
  )
}

export function Week({ plan, editable }: WeekProps): VNode {
  useDishes(
    plan.path,
    plan.days.flatMap(({ entries }) => entries),
  )
  const days = plan.days.filter(({ name, entries, notes }) => name !== '' || entries.length + notes.length > 0)
  if (editable && !days.some(({ name }) => name.toLowerCase() === QUEUE.toLowerCase())) days.push(EMPTY_QUEUE)
  return (
    <div class="plan-week">
      {days.map((day, index) => (
        <Day key={index} plan={plan} editable={editable} day={day} days={days} />
      ))}
    </div>
  )
}
