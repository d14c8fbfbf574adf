import './shopping.css'
import '../design/ticks.css'
import { type Dish, keyOfFile, listPathIn, type StoredList } from '@stockpot/cooklang'
import { CheckCheck, History, ListRestart, Plus, Printer, Refrigerator, ShoppingBasket } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { online } from '../connection/api.ts'
import { fileAt } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { Button, LinkButton } from '../design/Button.tsx'
import { CopyButton } from '../design/CopyButton.tsx'
import { openDialog } from '../design/Dialog.tsx'
import { Menu } from '../design/Menu.tsx'
import { Page } from '../design/Page.tsx'
import { Empty, Loading, Notice } from '../design/states.tsx'
import { capitalized, count } from '../design/wording.ts'
import { PlainHttpNotice } from '../offline/PlainHttpNotice.tsx'
import { UnitSwitch } from '../recipe/UnitSwitch.tsx'
import { navigate } from '../shell/router.ts'
import { Entries } from './Entries.tsx'
import { Item } from './Item.tsx'
import { change, entryOf, finish, type Shopping, shopping, tickOf } from './list.ts'
import { hasUnsentShopping } from './queue.ts'
import { RecipePicker } from './RecipePicker.tsx'
import { refusal, sources } from './sources.ts'

function leftToBuy({ aisles }: StoredList): string {
  const sections = aisles.flatMap(({ name, items }) => {
    const left = items.filter(({ checked, in_stock }) => !checked && !in_stock)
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
  const submit = (event: Event): void => {
    event.preventDefault()
    if (text.trim()) change({ type: 'item', text: text.trim() })
    setText('')
  }
  return (
    <form class="add-line screen-only" onSubmit={submit}>
      <input
        class="input"
        aria-label="Add an item"
        placeholder="Add an item: bin bags, 2 l milk"
        maxLength={200}
        enterkeyhint="done"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <Button type="submit">Add</Button>
    </form>
  )
}

function Aisles({ current }: { current: Shopping }): VNode {
  const stocked = current.list.aisles.flatMap(({ items }) => items.filter(({ in_stock }) => in_stock))
  const aisles = current.list.aisles
    .map(({ name, items }) => ({ name, items: items.filter(({ in_stock }) => !in_stock) }))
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

function status(): string {
  if (!may('recipes:write')) return 'This list is your own, and stays on this device.'
  if (hasUnsentShopping() && !online.value) return 'Your changes are kept here until there is a connection.'
  if (sources.value === null) return 'This device has no copy of the list yet. You can add to it.'
  return 'One list for everyone, on every device.'
}

function Actions({ current: { list, context } }: { current: Shopping }): VNode {
  const ticked = list.aisles.flatMap(({ items }) => items.filter(({ checked, bought }) => checked || bought))
  const file = may('recipes:write') && fileAt(listPathIn(context.folder))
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
            run: () => change(...ticked.map(({ name }) => tickOf(name, false))),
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
        <Entries entries={list.entries} />
        {list.messages.map((message) => (
          <Notice key={message}>{message}</Notice>
        ))}
        <AddItem />
        {list.entries.length > 0 && <UnitSwitch />}
      </div>
      {list.entries.length === 0 ? (
        <Empty icon={ShoppingBasket} title="Nothing to buy yet">
          Choose what you will cook. The ingredients are added up and sorted by aisle.
        </Empty>
      ) : (
        <div class="stack">
          <Aisles current={current} />
          <div class="row screen-only">
            <Button icon={CheckCheck} once onClick={() => finish(list)}>
              Finish the list
            </Button>
            <CopyButton text={leftToBuy(list)} title="Copy what is left to buy" />
          </div>
        </div>
      )}
    </Page>
  )
}
