import { sharesList } from '../shopping/queue.ts'
import './pantry.css'
import { type PantryItem, readPantry } from '@stockpot/cooklang'
import type { RecipeList } from '@stockpot/core'
import { nameOf } from '@stockpot/core'
import { CircleOff, FileText, Pencil, Refrigerator, ShoppingBasket, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { fileAt, isRecipeAt, useChangesTo } from '../connection/files.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button } from '../design/Button.tsx'
import { FormDialog, openDialog } from '../design/Dialog.tsx'
import { Field } from '../design/Field.tsx'
import { Menu } from '../design/Menu.tsx'
import { Page } from '../design/Page.tsx'
import { SearchBox } from '../design/SearchBox.tsx'
import { Empty, Failed, Loading, Notice } from '../design/states.tsx'
import { toast } from '../design/toasts.tsx'
import { useSettled } from '../design/useSettled.ts'
import { capitalized } from '../design/wording.ts'
import { withOfflineCache } from '../offline/cache.ts'
import { navigate } from '../shell/router.ts'
import { addItem, change, offerUndo, shopping } from '../shopping/list.ts'
import { sources } from '../shopping/sources.ts'
import { asChange } from './stock.ts'

const RECIPES_AT_FIRST = 5
const USUAL_PLACES = ['pantry', 'fridge', 'freezer']

const nameOfPlace = (place: string): string => (place === '' ? 'Always there' : capitalized(place))

function StockDialog({ item, onClose }: { item?: PantryItem; onClose(): void }): VNode {
  const stocked = item?.state === 'stocked' ? item : undefined
  const [name, setName] = useState(item?.name ?? '')
  const [amount, setAmount] = useState(stocked?.shown ?? '')
  const [expires, setExpires] = useState(stocked?.expires ?? '')
  const [chosen, setChosen] = useState(item?.place)
  const { items } = readPantry(shopping.value?.texts.pantry ?? '', '')
  const places = [...new Set([...USUAL_PLACES, ...items.flatMap((each) => each.place || [])])]
  const place = chosen ?? items.find((each) => each.name.toLowerCase() === name.trim().toLowerCase())?.place ?? 'pantry'
  const save = (): void => {
    if (!name.trim()) return
    change({ type: 'stock', name: name.trim(), quantity: amount.slice(0, 200), place, expires: expires || undefined })
    if (!item) toast(`Put ${name.trim()} in the pantry.`)
  }
  return (
    <FormDialog
      title={item ? capitalized(item.name) : 'Add to the pantry'}
      action="Save"
      onSubmit={save}
      onClose={onClose}
    >
      {!item && <Field label="What" value={name} onValue={setName} required autofocus />}
      <Field
        label="How much"
        hint="Such as 500 g. Leave it empty if there is enough."
        value={amount}
        onValue={setAmount}
        autofocus={!!item}
      />
      <label class="field">
        <span class="field-label">Use by, if it goes off</span>
        <input
          class="input"
          type="date"
          min="1900-01-01"
          max="9999-01-01"
          value={expires}
          onInput={(event) => setExpires(event.currentTarget.value)}
        />
      </label>
      {!item && (
        <div class="row">
          {places.map((each) => (
            <button key={each} type="button" class="chip" aria-pressed={each === place} onClick={() => setChosen(each)}>
              <span class="clipped">{nameOfPlace(each)}</span>
            </button>
          ))}
        </div>
      )}
    </FormDialog>
  )
}

const edit = (item?: PantryItem): void => openDialog((close) => <StockDialog item={item} onClose={close} />)

function Row({ item }: { item: PantryItem }): VNode {
  const { name, shown, state, expires } = item
  const writer = sharesList()
  const buy = (): void => {
    addItem(name)
    toast(`Put ${name} on the shopping list.`)
  }
  const set = (quantity: string | null, message: string): void => {
    change({ ...asChange(item), quantity, expires: undefined })
    offerUndo(message, [asChange(item)])
  }
  return (
    <li>
      <span class="listing-text">
        {name}
        {expires && state !== 'out' && (
          <span class="soft small">
            Use by {new Date(`${expires}T12:00`).toLocaleDateString(undefined, { dateStyle: 'medium' })}
          </span>
        )}
      </span>
      {state === 'stocked' ? (
        <span class="soft">{shown}</span>
      ) : (
        <span class="pantry-lack">{state === 'out' ? 'Run out' : 'Expired'}</span>
      )}
      <Menu
        label={`More for ${name}`}
        items={[
          writer && { label: 'Change the amount…', icon: Pencil, run: () => edit(item) },
          writer &&
            state !== 'out' && {
              label: 'It has run out',
              icon: CircleOff,
              run: () => set('0', `${capitalized(name)} has run out.`),
            },
          { label: 'Put on the list', icon: ShoppingBasket, run: buy },
          writer && { label: 'Remove', icon: X, danger: true, run: () => set(null, `Took ${name} out of the pantry.`) },
        ]}
      />
    </li>
  )
}

function WhatCanICook(): VNode {
  const [typed, setTyped] = useState('')
  const [limit, setLimit] = useState(RECIPES_AT_FIRST)
  const have = useSettled(typed.trim())
  const changes = useChangesTo(({ path }) => isRecipeAt(path) || /^(pantry|aisle)\.conf$/.test(nameOf(path)))
  const { value, error, reload } = useAnswer(
    (signal) => {
      const load = (): Promise<RecipeList> => api.get('/api/recipes', { pantry: 'true', have, limit }, signal)
      return have ? load() : withOfflineCache('what can I cook', load)
    },
    [have, limit],
    [changes],
  )
  return (
    <section class="stack">
      <h2>What can I cook?</h2>
      <SearchBox label="What else is there? leeks, cream" value={typed} onValue={setTyped} />
      {!value && (error ? <Failed error={error} retry={reload} /> : <Loading />)}
      {value?.recipes.length === 0 && <p class="soft">There are no recipes yet.</p>}
      {!!value?.recipes.length && (
        <ul class="listing card" aria-label="Recipes, by what is missing">
          {value.recipes.map(({ id, title, broken, missing = [] }) => (
            <li key={id}>
              <a class="listing-text" href={`/r/${id}`}>
                <strong>{title}</strong>{' '}
                <span class="soft small">
                  {broken
                    ? 'Has a mistake to fix'
                    : missing.length > 0
                      ? `Missing: ${missing.join(', ')}`
                      : 'Nothing is missing'}
                </span>
              </a>
            </li>
          ))}
        </ul>
      )}
      {value?.next_cursor && (
        <div class="row">
          <Button onClick={() => setLimit(limit * 2)}>Show more</Button>
        </div>
      )}
    </section>
  )
}

export function PantryPage(): VNode {
  const current = shopping.value
  const pantry = current && readPantry(current.texts.pantry, current.context.today)
  const add = sharesList() && !pantry?.problem && (
    <Button look="primary" icon={Refrigerator} onClick={() => edit()}>
      Add stock
    </Button>
  )
  const file = sources.value?.pantry_path === undefined ? undefined : fileAt(sources.value.pantry_path)
  const actions = (
    <>
      {add}
      <Menu
        label="More"
        items={[file && { label: 'Open as text', icon: FileText, run: () => navigate(`/d/${file.id}`) }]}
      />
    </>
  )
  return (
    <Page narrow title="Pantry" lead="What is in stock is set apart on the shopping list." actions={actions}>
      <div class="stack">
        {pantry?.problem && <Notice failure>{pantry.problem}</Notice>}
        <WhatCanICook />
        {!pantry && <Loading />}
        {pantry?.items.length === 0 && !pantry.problem && (
          <Empty icon={Refrigerator} title="The pantry is empty">
            Start with what you always have, such as salt, oil and flour.
          </Empty>
        )}
        {[...Map.groupBy(pantry?.items ?? [], ({ place }) => place)].map(([place, items]) => (
          <section key={place} class="stack">
            <h2>{nameOfPlace(place)}</h2>
            <ul class="listing card pantry-items">
              {items.map((item) => (
                <Row key={item.name} item={item} />
              ))}
            </ul>
          </section>
        ))}
      </div>
    </Page>
  )
}
