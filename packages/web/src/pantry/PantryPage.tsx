import '../shopping/shopping.css'
import { type PantryItem, readPantry } from '@stockpot/cooklang'
import type { RecipeList } from '@stockpot/core'
import { nameOf } from '@stockpot/core'
import { CircleOff, Pencil, Refrigerator, ShoppingBasket, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { isRecipeAt, useChangesTo } from '../connection/files.ts'
import { may } from '../connection/session.ts'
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
import { change, shopping } from '../shopping/list.ts'

const RECIPES_AT_A_TIME = 8

function stock(name: string, quantity: string | null): void {
  if (name.trim()) change({ type: 'stock', name: name.trim(), quantity: quantity?.slice(0, 200) ?? null })
}

function StockDialog({ item, onClose }: { item?: PantryItem; onClose(): void }): VNode {
  const [name, setName] = useState(item?.name ?? '')
  const [amount, setAmount] = useState(item?.state === 'stocked' ? item.shown : '')
  return (
    <FormDialog
      title={item ? capitalized(item.name) : 'Add to the pantry'}
      action="Save"
      onSubmit={() => stock(name, amount)}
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
    </FormDialog>
  )
}

const edit = (item?: PantryItem): void => openDialog((close) => <StockDialog item={item} onClose={close} />)

function Row({ item }: { item: PantryItem }): VNode {
  const { name, shown, state } = item
  const writer = may('recipes:write')
  const buy = (): void => {
    change({ type: 'item', text: name })
    toast(`Put ${name} on the shopping list.`)
  }
  return (
    <li>
      <span class="listing-text">{name}</span>
      <span class="soft">{state === 'stocked' ? shown : state === 'out' ? 'Run out' : 'Expired'}</span>
      <Menu
        label={`More for ${name}`}
        items={[
          writer && { label: 'Change the amount…', icon: Pencil, run: () => edit(item) },
          writer && state !== 'out' && { label: 'It has run out', icon: CircleOff, run: () => stock(name, '0') },
          { label: 'Put on the list', icon: ShoppingBasket, run: buy },
          writer && { label: 'Remove', icon: X, danger: true, run: () => stock(name, null) },
        ]}
      />
    </li>
  )
}

function WhatCanICook(): VNode {
  const [typed, setTyped] = useState('')
  const [limit, setLimit] = useState(RECIPES_AT_A_TIME)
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
  const add = may('recipes:write') && !pantry?.problem && (
    <Button look="primary" icon={Refrigerator} onClick={() => edit()}>
      Add stock
    </Button>
  )
  return (
    <Page narrow title="Pantry" lead="What is in stock is set apart on the shopping list." actions={add}>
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
            <h2>{place === '' ? 'Always there' : place === 'pantry' ? 'In stock' : capitalized(place)}</h2>
            <ul class="listing card">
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
