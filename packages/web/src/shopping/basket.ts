import { storedSignal } from '../offline/stored-signal.ts'

export interface BasketEntry {
  id: number
  servings?: number
}

/** The recipes to shop for. */
export const basket = storedSignal<BasketEntry[]>('basket', [])

/** What has been ticked off, each as its name and amount: so an item comes back when more of it is needed. */
export const bought = storedSignal<string[]>('bought', [])

export function putInBasket(id: number, servings?: number): void {
  const known = basket.value.some((entry) => entry.id === id)
  const entries = known ? basket.value : [...basket.value, { id }]
  basket.value = entries.map((entry) => (entry.id === id ? { id, servings } : entry))
}

export function takeFromBasket(id: number): void {
  basket.value = basket.value.filter((entry) => entry.id !== id)
  if (basket.value.length === 0) bought.value = []
}
