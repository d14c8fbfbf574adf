import './plan.css'
import { type MenuDay, type MenuEntry, recipesIn } from '@stockpot/cooklang'
import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { dishAt, want } from '../shopping/sources.ts'

/** Fetches the titles and servings of the recipes that these entries name. */
export function useDishes(path: string, entries: readonly MenuEntry[]): void {
  const ids = recipesIn(entries).flatMap(({ target }) => dishAt(path, target)?.id ?? [])
  useEffect(() => want(ids), [ids.join()])
}

export function shortDate({ date }: MenuDay): string {
  const day = new Date(`${date}T12:00`)
  return Number.isNaN(day.getTime()) ? '' : day.toLocaleDateString(undefined, { day: 'numeric', month: 'short' })
}

/** One line of the plan at `path`, with its recipes as links. */
export function Meal({ path, entry }: { path: string; entry: MenuEntry }): VNode {
  return (
    <span class="meal">
      {entry.parts.map((part, index) => {
        if (typeof part === 'string') return part
        const dish = dishAt(path, part.target)
        return dish ? (
          <a key={index} href={`/r/${dish.id}`} draggable={false}>
            {dish.title}
          </a>
        ) : (
          <span key={index}>
            {part.name} <span class="soft small">(not found)</span>
          </span>
        )
      })}
    </span>
  )
}
