import './shopping.css'
import '../design/ticks.css'
import type { RecipeContent, ShoppingItem, ShoppingList } from '@stockpot/cooklang'
import type { RecipeSummary } from '@stockpot/core'
import { isRefusal, nameOf } from '@stockpot/core'
import { Eraser, ListRestart, Plus, Printer, ShoppingBasket, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { api, online } from '../connection/api.ts'
import { isRecipeAt, useChangesTo } from '../connection/files.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button, IconButton } from '../design/Button.tsx'
import { CopyButton } from '../design/CopyButton.tsx'
import { openDialog } from '../design/Dialog.tsx'
import { Menu } from '../design/Menu.tsx'
import { Page } from '../design/Page.tsx'
import { Empty, Failed, Loading, Notice } from '../design/states.tsx'
import { toast } from '../design/toasts.tsx'
import { capitalized } from '../design/wording.ts'
import { withOfflineCache } from '../offline/cache.ts'
import { Unscaled } from '../recipe/Ingredients.tsx'
import { Servings } from '../recipe/Servings.tsx'
import { UnitSwitch, units } from '../recipe/UnitSwitch.tsx'
import { type BasketEntry, basket, bought, putInBasket, takeFromBasket } from './basket.ts'
import { RecipePicker } from './RecipePicker.tsx'

type Dish = BasketEntry & Pick<RecipeSummary, 'slug' | 'title'> & Pick<RecipeContent, 'base_servings'>
type Shopping = ShoppingList & { dishes: Dish[] }

/** The basket holds ids, which outlive a new title and its slug. A recipe that is gone is left out. */
async function loadShopping(entries: BasketEntry[], signal: AbortSignal): Promise<Shopping> {
  const dishOf = async (entry: BasketEntry): Promise<Dish[]> => {
    try {
      const { slug, title, base_servings } = await api.get<Dish>(`/api/recipes/${entry.id}`, {}, signal)
      return [{ ...entry, slug, title, base_servings }]
    } catch (error) {
      if (isRefusal(error, 'not_found')) return []
      throw error
    }
  }
  const dishes = (await Promise.all(entries.map(dishOf))).flat()
  if (dishes.length === 0) return { dishes, aisles: [], messages: [] }
  const recipes = dishes.map(({ slug, servings }) => ({ slug, servings }))
  return {
    dishes,
    ...(await api.post<ShoppingList>('/api/shopping-list', { recipes, units: units.value ?? undefined }, signal)),
  }
}

const lineOf = ({ name, amount }: ShoppingItem): string => (amount ? `${name}: ${amount}` : name)

function leftToBuy({ aisles }: ShoppingList): string {
  const sections = aisles.flatMap(({ name, items }) => {
    const lines = items.map(lineOf).filter((line) => !bought.value.includes(line))
    return lines.length > 0 ? [[capitalized(name), ...lines].join('\n- ')] : []
  })
  return sections.join('\n\n')
}

function Item({ item }: { item: ShoppingItem }): VNode {
  const line = lineOf(item)
  const ticked = bought.value.includes(line)
  const toggle = (): void => {
    bought.value = ticked ? bought.value.filter((other) => other !== line) : [...bought.value, line]
  }
  return (
    <li>
      <label class="tick" title={`For ${item.recipes.map(nameOf).join(', ')}`}>
        <input type="checkbox" checked={ticked} onChange={toggle} />
        <span class="tick-name">
          {item.name}
          {item.optional && <span class="soft">, optional</span>}
          {item.unscaled && <Unscaled />}
        </span>{' '}
        <strong class="tick-amount">{item.amount}</strong>
      </label>
    </li>
  )
}

function Dishes({ dishes }: { dishes: Dish[] }): VNode {
  return (
    <ul class="listing card shopping-dishes" aria-label="Recipes on the list">
      {dishes.map(({ id, title, base_servings }) => (
        <li key={id}>
          <a class="listing-text" href={`/r/${id}`}>
            <strong>{title}</strong>
          </a>
          {online.value && (
            <>
              <Servings
                label={`Servings of ${title}`}
                base={base_servings}
                value={basket.value.find((entry) => entry.id === id)?.servings}
                onValue={(servings) => putInBasket(id, servings)}
              />
              <IconButton
                icon={X}
                label={`Take ${title} off the list`}
                compact
                class="screen-only"
                onClick={() => takeFromBasket(id)}
              />
            </>
          )}
        </li>
      ))}
    </ul>
  )
}

function clearList(): void {
  const before = [basket.value, bought.value] as const
  basket.value = []
  bought.value = []
  toast('The list is cleared.', { label: 'Undo', run: () => ([basket.value, bought.value] = before) })
}

export function ShoppingPage(): VNode {
  const changes = useChangesTo(({ path }) => isRecipeAt(path) || nameOf(path) === 'aisle.conf')
  const { value, error, reload } = useAnswer(
    (signal) => withOfflineCache('shopping', () => loadShopping(basket.value, signal)),
    [basket.value, units.value],
    [changes, online.value],
  )
  const pick = (): void => openDialog((close) => <RecipePicker onClose={close} />)
  const add = (
    <Button look="primary" icon={Plus} disabled={!online.value} onClick={pick}>
      Add recipes
    </Button>
  )
  if (!value?.dishes.length) {
    const empty = (
      <Empty icon={ShoppingBasket} title="Nothing to buy yet" actions={add}>
        Choose what you will cook. The ingredients are added up and sorted by aisle.
      </Empty>
    )
    return (
      <Page narrow title="Shopping list">
        {value ? empty : error ? <Failed error={error} retry={reload} /> : <Loading />}
      </Page>
    )
  }
  const actions = (
    <>
      {add}
      <CopyButton text={leftToBuy(value)} title="Copy what is left to buy" />
      <Menu
        label="More"
        items={[
          { label: 'Print', icon: Printer, run: () => print() },
          bought.value.length > 0 && { label: 'Untick everything', icon: ListRestart, run: () => (bought.value = []) },
          { label: 'Clear the list', icon: Eraser, danger: true, run: clearList },
        ]}
      />
    </>
  )
  return (
    <Page narrow title="Shopping list" actions={actions}>
      <div class="stack">
        <Dishes dishes={value.dishes} />
        {online.value && <UnitSwitch />}
        {value.messages.map((message) => (
          <Notice key={message}>{message}</Notice>
        ))}
      </div>
      <div class="aisles">
        {value.aisles.map(({ name, items }) => (
          <section key={name}>
            <h2>{name === 'other' && value.aisles.length === 1 ? 'To buy' : capitalized(name)}</h2>
            <ul class="ticks">
              {items.map((item) => (
                <Item key={item.name} item={item} />
              ))}
            </ul>
          </section>
        ))}
      </div>
    </Page>
  )
}
