import { printNumber } from '@stockpot/cooklang'
import { Check, ShoppingBasket } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { Button } from '../design/Button.tsx'
import { toast } from '../design/toasts.tsx'
import { progressOf } from '../recipe/progress.ts'
import { navigate } from '../shell/router.ts'
import { change, entryOf, takeOff } from './list.ts'
import { want } from './sources.ts'

export function putOnList(dish: { id: number; servings?: number; menu?: string }): void {
  change({ type: 'add', ...dish })
  toast('Added to the shopping list.', { label: 'See it', run: () => navigate('/shopping') }, 'shopping')
}

export function ShopButton({ id }: { id: number }): VNode {
  // A recipe that has been opened can then be added with no connection.
  useEffect(() => want([id]), [id])
  const entry = entryOf(id)
  const { servings } = progressOf(id)
  const differs = entry?.servings !== undefined && entry.servings !== (servings ?? entry.base_servings ?? 1)
  return (
    <Button
      once
      icon={entry ? Check : ShoppingBasket}
      aria-pressed={entry !== undefined}
      title="On the shopping list"
      onClick={() => (entry ? takeOff([entry]) : putOnList({ id, servings }))}
    >
      Shop{differs && ` for ${printNumber(entry.servings ?? 1, false)}`}
    </Button>
  )
}
