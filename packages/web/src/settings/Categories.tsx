import { pathKey } from '@stockpot/core'
import { Plus, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button, IconButton } from '../design/Button.tsx'
import { Failed, Loading } from '../design/states.tsx'
import { toastFailure } from '../design/toasts.tsx'
import { capitalized } from '../design/wording.ts'
import { SectionHead } from './Principals.tsx'

interface CategoryList {
  categories: string[]
  custom: string[]
}

const load = (signal?: AbortSignal): Promise<CategoryList> => api.get('/api/categories', {}, signal)

/** The list is saved whole, so each change waits for the one before it and starts from the server's list. */
let saving: Promise<unknown> = Promise.resolve()

export function Categories(): VNode {
  const { value, error, reload } = useAnswer(load, [])
  const [name, setName] = useState('')
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />

  const save = (change: (custom: string[]) => string[], onSaved?: () => void): void => {
    saving = saving
      .then(async () => {
        await api.put('/api/categories', { custom: change((await load()).custom) })
        onSaved?.()
        reload()
      })
      .catch(toastFailure)
  }
  const add = (event: Event): void => {
    event.preventDefault()
    save(
      (custom) => [...custom, name.trim()],
      () => setName((typed) => (typed === name ? '' : typed)),
    )
  }
  const listed = new Set([...value.custom.map(pathKey), 'uncategorized'])
  const others = value.categories.filter((category) => !listed.has(pathKey(category)))
  return (
    <>
      <SectionHead>
        Where a new recipe can be filed, by you or by an agent. Removing a category deletes no recipe.
      </SectionHead>
      <form class="settings-add" onSubmit={add}>
        <input
          class="input"
          aria-label="New category"
          placeholder="New category"
          required
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Button type="submit" icon={Plus}>
          Add
        </Button>
      </form>
      {value.custom.length > 0 && (
        <ul class="listing card settings-categories">
          {value.custom.map((category) => (
            <li key={category}>
              <span class="listing-text">{capitalized(category)}</span>
              <IconButton
                icon={X}
                label={`Remove ${category}`}
                compact
                onClick={() => save((custom) => custom.filter((other) => other !== category))}
              />
            </li>
          ))}
        </ul>
      )}
      {others.length > 0 && <p class="soft small">Folders that hold a recipe count too: {others.join(', ')}.</p>}
    </>
  )
}
