import './shopping.css'
import '../design/ticks.css'
import { type Dish, keyOfFile, listPathIn, type StoredItem, type StoredList } from '@stockpot/cooklang'
import {
  CheckCheck,
  Eye,
  EyeOff,
  History,
  ListRestart,
  Plus,
  Printer,
  Refrigerator,
  ShoppingBasket,
} from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { online } from '../connection/api.ts'
import { fileAt } from '../connection/files.ts'
import { Button, LinkButton } from '../design/Button.tsx'
import { CopyButton } from '../design/CopyButton.tsx'
import { openDialog } from '../design/Dialog.tsx'
import { Menu } from '../design/Menu.tsx'
import { Page } from '../design/Page.tsx'
import { Empty, Loading, Notice } from '../design/states.tsx'
import { capitalized, count } from '../design/wording.ts'
import { PlainHttpNotice } from '../offline/PlainHttpNotice.tsx'
import { storedSignal } from '../offline/stored-signal.ts'
import { UnitSwitch } from '../recipe/UnitSwitch.tsx'
import { navigate } from '../shell/router.ts'
import { Entries } from './Entries.tsx'
import { Item } from './Item.tsx'
import { addItem, change, entryOf, finish, itemsOf, offerUndo, type Shopping, shopping, tickOf } from './list.ts'
import { hasUnsentShopping, sharesList } from './queue.ts'
import { RecipePicker } from './RecipePicker.tsx'
import { refusal, sources } from './sources.ts'

const hidesBought = storedSignal('hide-bought', false)

const isLeft = ({ checked, in_stock }: StoredItem): boolean => !checked && !in_stock

function leftToBuy({ aisles }: StoredList): string {
  const sections = aisles.flatMap(({ name, items }) => {
    const left = items.filter(isLeft)
    const lines = left.map(({ name, amount }) => (amount ? `${name}: ${amount}` : name))
    return lines.length > 0 ? [[capitalized(name), ...lines].join('\n- ')] : []
  })
  return sections.join('\n\n')
}

function pickRecipes(): void {
  const choose = ({ id }: Dish, chosen: boolean): void =>
    change(chosen ? { type: 'add', id } : { type: 'remove', keys: [keyOfFile(id)] })
  openDialog((close) => (
    <RecipePicker title="What will you cook?" isChosen={({ id }) => !!entryOf(id)} onChoose={choose} onClose={close} />
  ))
}

function AddItem(): VNode {
  const [text, setText] = useState('')
  const [added, setAdded] = useState('')
  const submit = (event: Event): void => {
    event.preventDefault()
    if (!text.trim()) return
    addItem(text.trim())
    setAdded(text.trim())
    setText('')
  }
  return (
    <form class="add-line screen-only" onSubmit={submit} onFocusOut={() => setAdded('')}>
      <input
        class="input"
        aria-label="Add an item"
        placeholder={added ? `Added ${added}. Anything else?` : 'Add an item: bin bags, 2 l milk'}
        maxLength={200}
        enterkeyhint="enter"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <Button type="submit">Add</Button>
    </form>
  )
}

function Aisles({ current }: { current: Shopping }): VNode {
  const stocked = itemsOf(current.list).filter(({ in_stock }) => in_stock)
  const aisles = current.list.aisles
    .map(({ name, items }) => ({
      name,
      items: items.filter((item) => (hidesBought.value ? isLeft(item) : !item.in_stock)),
    }))
    .filter(({ items }) => items.length > 0)
  const rows = (items: typeof stocked): VNode => (
    <ul class="ticks">
      {items.map((item) => (
        <Item key={item.name} item={item} shopping={current} />
      ))}
    </ul>
  )
  return (
    <>
      <div class="aisles">
        {aisles.map(({ name, items }) => (
          <section key={name}>
            <h2>{name === 'other' && aisles.length === 1 ? 'To buy' : capitalized(name)}</h2>
            {rows(items)}
          </section>
        ))}
      </div>
      {stocked.length > 0 && (
        <details class="shopping-fold">
          <summary>In the pantry: {count(stocked.length, 'item')}</summary>
          {rows(stocked)}
        </details>
      )}
    </>
  )
}

function Progress({ list }: { list: StoredList }): VNode | null {
  const all = itemsOf(list).filter(({ in_stock }) => !in_stock)
  const bought = all.filter(({ checked }) => checked).length
  if (all.length === 0) return null
  const hidden = hidesBought.value
  return (
    <div class="shopping-progress screen-only">
      <label>
        {bought === all.length ? 'Everything is bought' : `${bought} of ${all.length} bought`}
        <progress value={bought} max={all.length} />
      </label>
      <Button look="quiet" compact icon={hidden ? Eye : EyeOff} onClick={() => (hidesBought.value = !hidden)}>
        {hidden ? 'Show bought' : 'Hide bought'}
      </Button>
    </div>
  )
}

function Finish({ current }: { current: Shopping }): VNode {
  const items = itemsOf(current.list)
  const left = items.filter(isLeft).length
  return (
    <div class="row screen-only">
      <Button look={left === 0 ? 'primary' : undefined} icon={CheckCheck} once onClick={() => finish(current, false)}>
        Finish the list
      </Button>
      {left > 0 && sources.value && items.some(({ checked, bought }) => checked || bought) && (
        <Button once onClick={() => finish(current, true)}>
          Keep only the {count(left, 'item')} left
        </Button>
      )}
      {left > 0 && <CopyButton text={leftToBuy(current.list)} title="Copy what is left to buy" />}
    </div>
  )
}

function Suggested({ folder }: { folder: string }): VNode | null {
  const pending = sharesList() && fileAt(listPathIn(folder))?.pending
  if (!pending) return null
  return (
    <div class="screen-only">
      <Notice>
        This list has {count(pending, 'suggestion')}. <a href="/inbox">Review in the inbox</a>
      </Notice>
    </div>
  )
}

function untick(items: StoredItem[]): void {
  const undo = items.map(({ name, checked, bought, to_tick }) =>
    tickOf(name, true, checked ? to_tick : bought?.split(' + ')),
  )
  change(...items.map(({ name }) => tickOf(name, false)))
  offerUndo(`Unticked ${count(items.length, 'item')}.`, undo)
}

function status(): string {
  if (!sharesList()) return 'Your own list, kept on this device.'
  // Each fits one line, so that the list does not move under a thumb when the signal goes.
  if (hasUnsentShopping() && !online.value) return 'Saved here, and shared when online.'
  if (sources.value === null) return 'This device has no copy of the list yet. You can add to it.'
  return 'One list for everyone, on every device.'
}

function Actions({ current: { list, context } }: { current: Shopping }): VNode {
  const ticked = itemsOf(list).filter(({ checked, bought }) => checked || bought)
  const file = sharesList() && fileAt(listPathIn(context.folder))
  const isEmpty = list.entries.length === 0
  return (
    <>
      <Button look="primary" icon={Plus} onClick={pickRecipes}>
        Add recipes
      </Button>
      <LinkButton icon={Refrigerator} href="/pantry">
        Pantry
      </LinkButton>
      <Menu
        label="More"
        items={[
          !isEmpty && { label: 'Print', icon: Printer, run: () => print() },
          file && { label: 'History', icon: History, run: () => navigate(`/d/${file.id}/history`) },
          ticked.length > 0 && {
            label: 'Untick everything',
            icon: ListRestart,
            run: () => untick(ticked),
          },
        ]}
      />
    </>
  )
}

export function ShoppingPage(): VNode {
  const current = shopping.value
  if (!current) {
    return (
      <Page narrow title="Shopping list">
        <Loading />
      </Page>
    )
  }
  const { list } = current
  return (
    <Page
      narrow
      title="Shopping list"
      lead={<span class="screen-only">{status()}</span>}
      actions={<Actions current={current} />}
    >
      <div class="stack">
        {refusal.value && <Notice failure>{refusal.value}</Notice>}
        {list.entries.length > 0 && <PlainHttpNotice />}
        <Suggested folder={current.context.folder} />
        <Entries entries={list.entries} />
        {list.messages.map((message) => (
          <Notice key={message}>{message}</Notice>
        ))}
        <AddItem />
        <Progress list={list} />
      </div>
      {list.entries.length === 0 ? (
        <Empty icon={ShoppingBasket} title="Nothing to buy yet">
          Choose what you will cook. The ingredients are added up and sorted by aisle.
        </Empty>
      ) : (
        <div class="stack">
          <Aisles current={current} />
          <Finish current={current} />
          <UnitSwitch />
        </div>
      )}
    </Page>
  )
}
