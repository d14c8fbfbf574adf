import type { RecipeList } from '@stockpot/core'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button } from '../design/Button.tsx'
import { Dialog } from '../design/Dialog.tsx'
import { SearchBox } from '../design/SearchBox.tsx'
import { Failed, Loading } from '../design/states.tsx'
import { useSettled } from '../design/useSettled.ts'
import { basket, putInBasket, takeFromBasket } from './basket.ts'

export function RecipePicker({ onClose }: { onClose(): void }): VNode {
  const [typed, setTyped] = useState('')
  const query = useSettled(typed.trim())
  const load = (signal: AbortSignal): Promise<RecipeList> => api.get('/api/recipes', { query, limit: 100 }, signal)
  const { value, error, reload } = useAnswer(load, [query])
  return (
    <Dialog title="What will you cook?" onClose={onClose}>
      <div class="stack">
        <SearchBox label="Search recipes" value={typed} onValue={setTyped} autofocus />
        <div class="recipe-picker">
          {!value && (error ? <Failed error={error} retry={reload} /> : <Loading />)}
          {value?.recipes.map(({ id, title, category }) => (
            <label key={id}>
              <input
                type="checkbox"
                checked={basket.value.some((entry) => entry.id === id)}
                onChange={(event) => (event.currentTarget.checked ? putInBasket(id) : takeFromBasket(id))}
              />
              <span class="listing-text">{title}</span>
              <span class="clipped soft small">{category !== 'uncategorized' && category}</span>
            </label>
          ))}
          {value?.recipes.length === 0 && <p class="soft">No recipe matches. Try fewer words.</p>}
          {value?.next_cursor && <p class="soft small">There are more. Search to find them.</p>}
        </div>
        <div class="row dialog-actions">
          <Button look="primary" onClick={onClose}>
            Done
          </Button>
        </div>
      </div>
    </Dialog>
  )
}
