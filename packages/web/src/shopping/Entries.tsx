import type { ShoppingEntry } from '@stockpot/cooklang'
import { X } from 'lucide-preact'
import type { VNode } from 'preact'
import { Button, IconButton } from '../design/Button.tsx'
import { Servings } from '../recipe/Servings.tsx'
import { change, takeOff } from './list.ts'

const namesOf = (recipes: ShoppingEntry[]): string => [...new Set(recipes.map(({ name }) => name))].join(', ')

function Entry({ entry }: { entry: ShoppingEntry }): VNode {
  const { id, kind, name, servings, base_servings = null, recipes, outdated } = entry
  return (
    <li>
      {id === undefined ? (
        <span class="listing-text soft">{name}</span>
      ) : (
        <span class="listing-text">
          <a href={kind === 'menu' ? `/plan/${id}` : `/r/${id}`}>
            <strong>{name}</strong>
          </a>
          {recipes && (
            <span class="soft small shopping-plan-recipes">
              {outdated ? 'The plan has changed since it was put on the list.' : namesOf(recipes)}
            </span>
          )}
        </span>
      )}
      {kind === 'recipe' && id !== undefined && (
        <Servings
          label={`Servings of ${name}`}
          base={base_servings}
          value={servings}
          onValue={(servings) => change({ type: 'update', id, servings })}
        />
      )}
      {outdated && id !== undefined && (
        <Button compact once class="screen-only" onClick={() => change({ type: 'update', id })}>
          Update
        </Button>
      )}
      <IconButton
        icon={X}
        label={`Take ${name} off the list`}
        compact
        once
        class="screen-only"
        onClick={() => takeOff([entry])}
      />
    </li>
  )
}

/** The recipes and plans on the list. Free items show only in their aisles. */
export function Entries({ entries }: { entries: ShoppingEntry[] }): VNode | null {
  const dishes = entries.filter(({ kind }) => kind !== 'item')
  if (dishes.length === 0) return null
  return (
    <ul class="listing card shopping-dishes" aria-label="Recipes on the list">
      {dishes.map((entry, index) => (
        <Entry key={`${entry.key} ${index}`} entry={entry} />
      ))}
    </ul>
  )
}
