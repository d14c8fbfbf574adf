// The part of the list that every page loads: what this browser holds.
import type { ShoppingChange } from '@stockpot/cooklang'
import { may, session } from '../connection/session.ts'
import { storedSignal } from '../offline/stored-signal.ts'

export interface Queued {
  id: string
  /** Whose it is, in which store, and for which of their lists. */
  owner: string
  change: ShoppingChange
  /** The server has it, and this browser's copy of the list does not yet. */
  sent?: true
}

/** Changes on their way to the server. Those to a private list stay for good: they are that list. */
export const queue = storedSignal<Queued[]>('shopping-changes', [])

/** The first release kept a list in each browser: its recipes, and its ticks as `name: amount`. */
export const oldBasket = storedSignal<{ id: number; servings?: number }[]>('basket', [])
export const oldTicks = storedSignal<string[]>('bought', [])

export function ownQueue(): Queued[] {
  return queue.value.filter(({ owner }) => owner === queueOwner())
}

export function queueOwner(): string {
  return `${session.value?.store.id} ${session.value?.principal.id} ${may('recipes:write') ? 'shared' : 'private'}`
}

/** The changes that this tab made, by id. */
export const madeHere = new Set<string>()

export function hasUnsentShopping(): boolean {
  return may('recipes:write') && ownQueue().some(({ sent }) => !sent)
}
