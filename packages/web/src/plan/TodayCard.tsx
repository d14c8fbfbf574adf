import type { VNode } from 'preact'
import { Meal, useDishes } from './Meal.tsx'
import { type PlannedDay, useToday } from './plans.ts'

function Meals({ file: { path }, day: { entries } }: PlannedDay): VNode {
  useDishes(path, entries)
  return (
    <ul class="meals">
      {entries.map((entry) => (
        <li key={entry.from}>
          {entry.meal && <span class="soft">{entry.meal}: </span>}
          <Meal path={path} entry={entry} />
        </li>
      ))}
    </ul>
  )
}

export function TodayCard(): VNode | null {
  const planned = useToday().value?.filter(({ day }) => day.entries.length > 0) ?? []
  if (!planned[0]) return null
  return (
    <section class="card today screen-only" aria-label="Today">
      <header>
        <h2 class="eyebrow">Today</h2>
        <a class="small" href={`/plan/${planned[0].file.id}`}>
          The whole week
        </a>
      </header>
      {planned.map((each) => (
        <Meals key={`${each.file.id} ${each.day.end}`} {...each} />
      ))}
    </section>
  )
}
