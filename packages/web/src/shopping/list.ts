// The list as this browser shows it: the server's files, with the changes made here applied on top.
import { batch, effect, signal } from '@preact/signals'
import {
  applyChange,
  type ShoppingChange,
  type ShoppingContext,
  type ShoppingEntry,
  type ShoppingTexts,
  type StoredList,
  storedList,
  undoOf,
} from '@stockpot/cooklang'
import { isRefusal } from '@stockpot/core'
import { filesLoaded, places } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { toast } from '../design/toasts.tsx'
import { today } from '../plan/today.ts'
import { units } from '../recipe/UnitSwitch.tsx'
import { oldBasket, oldTicks, ownQueue, type Queued, queue, queueOwner } from './queue.ts'
import { dishes, sources } from './sources.ts'

/** Later than any, for ticks made before this browser has ever heard which list is the present one. */
const ANY_LIST = 1e8
const NOTHING: ShoppingTexts = { list: '', checked: '', aisles: '', pantry: '' }

export interface Shopping {
  texts: ShoppingTexts
  context: ShoppingContext
  list: StoredList
}

export const shopping = signal<Shopping>()

async function replay(base: ShoppingTexts, changes: Queued[], context: ShoppingContext): Promise<ShoppingTexts> {
  let texts = base
  for (const { change } of changes) {
    // The server says why, once it has the change.
    texts = await applyChange(texts, change, context).catch((error) =>
      isRefusal(error) ? texts : Promise.reject(error),
    )
  }
  return texts
}

effect(() => {
  const [from, changes, system] = [sources.value, ownQueue(), units.value ?? undefined]
  if (from === undefined || !filesLoaded.value || !places.value) {
    shopping.value = undefined
    return
  }
  let isCurrent = true
  const context = { folder: from?.folder ?? '', dishes, today: today() }
  const base = { ...(from?.texts ?? NOTHING), ...(!may('recipes:write') && { list: '', checked: '' }) }
  queueMicrotask(async () => {
    const texts = await replay(base, changes, context)
    const list = await storedList(texts, context, system)
    if (isCurrent) shopping.value = { texts, context, list }
  })
  return () => {
    isCurrent = false
  }
})

export function change(...changes: ShoppingChange[]): void {
  const owner = queueOwner()
  const startsAfresh = !may('recipes:write') && changes[0]?.type === 'finish'
  const kept = queue.peek().filter((each) => !startsAfresh || each.owner !== owner || each.change.type === 'aisle')
  const id = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-')
  queue.value = [...kept, ...changes.map((change) => ({ id: id(), owner, change }))]
}

export function tickOf(name: string, checked: boolean, amounts: string[] = []): ShoppingChange {
  const list = sources.peek() ? (shopping.peek()?.list.number ?? 1) : ANY_LIST
  return { type: 'tick', list, name, checked, amounts }
}

export function entryOf(id: number): ShoppingEntry | undefined {
  return shopping.value?.list.entries.find((entry) => entry.id === id)
}

/** The servings that someone chooses on a recipe's page are those that they shop for. */
export function followServings(id: number, servings: number): void {
  if (entryOf(id)) change({ type: 'add', id, servings })
}

async function withUndo(made: Extract<ShoppingChange, { keys: string[] }>, message: string): Promise<void> {
  const before = shopping.peek()
  if (!before) return
  const undo = await undoOf(before.texts, made, before.context)
  change(made)
  toast(message, { label: 'Undo', run: () => change(undo) }, 'shopping')
}

export function takeOff(entries: readonly ShoppingEntry[]): Promise<void> {
  return withUndo({ type: 'remove', keys: entries.map(({ key }) => key) }, `Took ${entries[0]?.name} off the list.`)
}

export function finish({ number, entries }: StoredList): Promise<void> {
  const keys = entries.map(({ key }) => key)
  return withUndo(
    sources.peek() ? { type: 'finish', list: number, keys } : { type: 'remove', keys },
    'The list is finished.',
  )
}

effect(() => {
  if (!shopping.value || oldBasket.value.length === 0) return
  const recipes = oldBasket.value.map(({ id, servings }): ShoppingChange => ({ type: 'add', id, servings }))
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
