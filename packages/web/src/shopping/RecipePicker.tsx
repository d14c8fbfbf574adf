import './recipe-picker.css'
import type { Dish } from '@stockpot/cooklang'
import type { RecipeList } from '@stockpot/core'
import { folderOf, foldWords, isRefusal } from '@stockpot/core'
import type { ComponentChildren, VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { isRecipeAt, places } from '../connection/files.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button } from '../design/Button.tsx'
import { Dialog } from '../design/Dialog.tsx'
import { SearchBox } from '../design/SearchBox.tsx'
import { Failed, Loading } from '../design/states.tsx'
import { useSettled } from '../design/useSettled.ts'
import { dishById } from './sources.ts'

const MOST_SHOWN = 100

/** With no connection, by the titles and paths that this browser has. */
async function search(query: string, signal: AbortSignal): Promise<Dish[]> {
  try {
    return (await api.get<RecipeList>('/api/recipes', { query, limit: MOST_SHOWN + 1 }, signal)).recipes
  } catch (error) {
    if (!isRefusal(error, 'unavailable')) throw error
    const all = places.value.flatMap(({ id, path }) => (isRecipeAt(path) && dishById(id)) || [])
    const words = foldWords(query).split(' ')
    return all.filter(({ title, path }) => words.every((word) => foldWords(`${title} ${path}`).includes(word)))
  }
}

interface PickerProps {
  title: string
  isChosen(dish: Dish): boolean
  onChoose(dish: Dish, chosen: boolean): void
  /** Offers another use for the words that were typed. */
  other?(typed: string): ComponentChildren
  label?: string
  /** Stands above the search. */
  children?: ComponentChildren
  onClose(): void
}

export function RecipePicker({
  title,
  isChosen,
  onChoose,
  other,
  label = 'Search recipes',
  children,
  onClose,
}: PickerProps): VNode {
  const [typed, setTyped] = useState('')
  const query = useSettled(typed.trim())
  const { value, error, reload } = useAnswer((signal) => search(query, signal), [query])
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="stack">
        {children}
        <SearchBox label={label} value={typed} onValue={setTyped} autofocus />
        {typed.trim() && other?.(typed.trim())}
        <div class="recipe-picker">
          {!value && (error ? <Failed error={error} retry={reload} /> : <Loading />)}
          {value?.slice(0, MOST_SHOWN).map((dish) => (
            <label key={dish.id}>
              <input
                type="checkbox"
                checked={isChosen(dish)}
                onChange={(event) => onChoose(dish, event.currentTarget.checked)}
              />
              <span class="listing-text">{dish.title}</span>
              <span class="clipped soft small">{folderOf(dish.path)}</span>
            </label>
          ))}
          {value?.length === 0 && <p class="soft">No recipe matches. Try fewer words.</p>}
          {value && value.length > MOST_SHOWN && <p class="soft small">There are more. Search to find them.</p>}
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
