// The part of the list that every page loads: what this browser holds.
import { signal } from '@preact/signals'
import type { ShoppingChange } from '@stockpot/cooklang'
import { may, session } from '../connection/session.ts'
import { storedSignal } from '../offline/stored-signal.ts'

export interface Queued {
  id: string
  /** Puts them in order. */
  at: number
  /** Whose it is, in which store, and for which of their lists. */
  owner: string
  change: ShoppingChange
  /** The server has it, and this browser's copy of the list does not yet. */
  sent?: true
}

/** Each change is stored under a key of its own, so that two tabs which write at once cannot lose one. */
const PREFIX = 'stockpot:shopping-change:'

const inOrder = (changes: Queued[]): Queued[] => changes.sort((a, b) => a.at - b.at)

/** Where storage is blocked or full, the queue lasts as long as the page. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage)
  } catch {
    return undefined
  }
}

function readStored(storage: Storage): Queued[] {
  return inOrder(Object.entries(storage).flatMap(([key, json]) => (key.startsWith(PREFIX) ? JSON.parse(json) : [])))
}

/** Changes on their way to the server. Those to a private list stay for good: they are that list. */
export const queue = signal(withStorage(readStored) ?? [])

addEventListener('storage', ({ key }) => {
  if (key === null || key.startsWith(PREFIX)) queue.value = withStorage(readStored) ?? []
})

/** Adds these to the queue, or replaces them there. */
export function keepQueued(changes: readonly Queued[]): void {
  for (const each of changes) withStorage((storage) => storage.setItem(PREFIX + each.id, JSON.stringify(each)))
  queue.value = inOrder([...new Map([...queue.peek(), ...changes].map((each) => [each.id, each])).values()])
}

export function dropQueued(changes: readonly Queued[]): void {
  const ids = new Set(changes.map(({ id }) => id))
  for (const id of ids) withStorage((storage) => storage.removeItem(PREFIX + id))
  if (ids.size > 0) queue.value = queue.peek().filter(({ id }) => !ids.has(id))
}

/** The first release kept a list in each browser: its recipes, and its ticks as `name: amount`. */
export const oldBasket = storedSignal<{ id: number; servings?: number }[]>('basket', [])
export const oldTicks = storedSignal<string[]>('bought', [])

/** With several folders it is private too: stored in one of them, it would show that folder's people the others' recipes. */
export function sharesList(): boolean {
  return may('recipes:write') && (session.value?.principal.folders?.length ?? 0) <= 1
}

export function ownQueue(): Queued[] {
  return queue.value.filter(({ owner }) => owner === queueOwner())
}

export function queueOwner(): string {
  return `${session.value?.store.id} ${session.value?.principal.id} ${sharesList() ? 'shared' : 'private'}`
}

export function hasUnsentShopping(): boolean {
  return sharesList() && ownQueue().some(({ sent }) => !sent)
}
