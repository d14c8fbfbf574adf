import type { PantryItem, ShoppingChange } from '@stockpot/cooklang'

/** The change that makes the pantry hold this item as it is now. */
export function asChange({ name, shown, place, expires }: PantryItem): Extract<ShoppingChange, { type: 'stock' }> {
  return { type: 'stock', name, quantity: shown, place, expires }
}
