// The list as this browser shows it: the server's files, with the changes made here applied on top.
import { batch, effect, signal } from '@preact/signals'
import {
  applyChange,
  itemLine,
  keyIn,
  readAisles,
  readList,
  type ShoppingChange,
  type ShoppingContext,
  type ShoppingEntry,
  type ShoppingTexts,
  type StoredItem,
  type StoredList,
  storedList,
  undoOf,
} from '@stockpot/cooklang'
import { isRefusal } from '@stockpot/core'
import { filesLoaded, places } from '../connection/files.ts'
import { toast } from '../design/toasts.tsx'
import { today } from '../plan/today.ts'
import { units } from '../recipe/UnitSwitch.tsx'
import {
  dropQueued,
  keepQueued,
  oldBasket,
  oldTicks,
  ownQueue,
  type Queued,
  queue,
  queueOwner,
  sharesList,
} from './queue.ts'
import { dishById, dishes, sources, takeOverQueue } from './sources.ts'

/** Later than any, for a tick on something that the server has not heard of, whichever list is the present one. */
const ANY_LIST = 1e8
const NOTHING: ShoppingTexts = { list: '', checked: '', aisles: '', pantry: '' }

export interface Shopping {
  texts: ShoppingTexts
  context: ShoppingContext
  list: StoredList
  /** The list without the changes made here. */
  received: StoredList
}

export const shopping = signal<Shopping>()

/** The last replay. With no connection the queue only grows, so a tick costs one change and not all of them. */
let replayed: { inputs: unknown[]; texts: ShoppingTexts } | undefined

async function replay(base: ShoppingTexts, changes: Queued[], context: ShoppingContext): Promise<ShoppingTexts> {
  const givens = [sources.peek(), places.peek(), context.today, queueOwner()]
  const inputs = [...givens, ...changes.map(({ id }) => id)]
  const earlier = replayed?.inputs.every((input, index) => input === inputs[index]) ? replayed : undefined
  let texts = earlier?.texts ?? base
  for (const { change } of changes.slice(earlier ? earlier.inputs.length - givens.length : 0)) {
    // The server says why, once it has the change.
    texts = await applyChange(texts, change, context).catch((error) =>
      isRefusal(error) ? texts : Promise.reject(error),
    )
  }
  replayed = { inputs, texts }
  return texts
}

effect(() => {
  const [from, changes, system, date] = [sources.value, ownQueue(), units.value ?? undefined, today()]
  if (from === undefined || !filesLoaded.value || !places.value) {
    shopping.value = undefined
    return
  }
  let isCurrent = true
  const context = { folder: from?.folder ?? '', dishes, today: date }
  const base = { ...(from?.texts ?? NOTHING), ...(!sharesList() && { list: '', checked: '' }) }
  queueMicrotask(async () => {
    if (!isCurrent) return
    const texts = await replay(base, changes, context)
    const list = await storedList(texts, context, system)
    const received = texts.list === base.list ? list : await storedList(base, context)
    if (isCurrent) shopping.value = { texts, context, list, received }
  })
  return () => {
    isCurrent = false
  }
})

export function change(...changes: ShoppingChange[]): void {
  const owner = queueOwner()
  const first = Math.max(Date.now(), (queue.peek().at(-1)?.at ?? 0) + 1)
  const id = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-')
  batch(() => {
    keepQueued(changes.map((change, index) => ({ id: id(), at: first + index, owner, change })))
    takeOverQueue()
  })
}

export function itemsOf({ aisles }: StoredList): StoredItem[] {
  return aisles.flatMap(({ items }) => items)
}

function itemIn(list: 'list' | 'received', name: string): StoredItem | undefined {
  const current = shopping.peek()
  if (!current) return undefined
  const keyOf = keyIn(readAisles(current.texts.aisles))
  return itemsOf(current[list]).find((item) => keyOf(item.name) === keyOf(name))
}

export function tickOf(name: string, checked: boolean, amounts: string[] = []): ShoppingChange {
  const list = itemIn('received', name) ? (shopping.peek()?.list.number ?? 1) : ANY_LIST
  return { type: 'tick', list, name, checked, amounts }
}

/** Only someone who sees that it is ticked asks for it again: another may have bought it while this phone was offline. */
export function addItem(text: string): void {
  const [line] = readList(itemLine(text))
  change({ type: 'item', text, again: line && itemIn('list', line.name)?.checked })
}

export function entryOf(id: number): ShoppingEntry | undefined {
  return shopping.value?.list.entries.find((entry) => entry.id === id)
}

/** The servings that someone chooses on a recipe's page are those that they shop for. */
export function followServings(id: number, servings: number): void {
  if (entryOf(id)) change({ type: 'update', id, servings })
}

/** A plan that is on the list takes its changes there. */
export function followPlan(id: number, menu: string, undo: boolean): void {
  if (entryOf(id)) change({ type: 'update', id, menu, undo })
}

export function offerUndo(message: string, undo: ShoppingChange[]): void {
  toast(message, { label: 'Undo', run: () => change(...undo) }, 'shopping')
}

export async function takeOff(entries: readonly ShoppingEntry[]): Promise<void> {
  const before = shopping.peek()
  if (!before) return
  const made = { type: 'remove' as const, keys: entries.map(({ key }) => key) }
  const undo = await undoOf(before.texts, made, before.context)
  change(made)
  offerUndo(`Took ${entries[0]?.name} off the list.`, undo)
}

/** With `keep`, what has not been bought stays. */
export async function finish({ texts, context, list }: Shopping, keep: boolean): Promise<void> {
  const keys = list.entries.map(({ key }) => key)
  // With no copy of the list, this browser cannot say which one it finishes.
  const made = sources.peek()
    ? { type: 'finish' as const, list: list.number, keys, keep }
    : { type: 'remove' as const, keys }
  const undo = await undoOf(texts, made, context)
  if (sharesList()) change(made)
  else {
    // A private list is its queue, which would otherwise grow for good.
    const { list: lines } = await applyChange(texts, made, context)
    batch(() => {
      dropQueued(ownQueue().filter(({ change }) => change.type !== 'aisle'))
      change({ type: 'restore', lines })
    })
  }
  offerUndo('The list is finished.', undo)
}

effect(() => {
  if (!shopping.value || oldBasket.value.length === 0) return
  // The first release passed over a recipe that was gone.
  const present = oldBasket.value.filter(({ id }) => dishById(id))
  const recipes = present.map(({ id, servings }): ShoppingChange => ({ type: 'add', id, servings }))
  const ticks = oldTicks.value.map((line) => {
    const [name = line, amount] = line.split(/: (.*)/)
    return tickOf(name, true, amount?.split(' + '))
  })
  batch(() => {
    change(...recipes, ...ticks)
    oldBasket.value = []
    oldTicks.value = []
  })
})
