import './servings.css'
import { printNumber } from '@stockpot/cooklang'
import { Minus, Plus } from 'lucide-preact'
import type { VNode } from 'preact'
import { IconButton } from '../design/Button.tsx'
import { steppedServings } from './shown.ts'

interface ServingsProps {
  /** The recipe's own servings. Without any, the number counts batches. */
  base: number | null
  value: number | undefined
  /** What the amounts on the page are for, while those for `value` are on their way. */
  shown?: number
  onValue(servings: number): void
  label?: string
}

export function Servings({ base, value, shown, onValue, label = 'Servings' }: ServingsProps): VNode {
  const amount = value ?? base ?? 1
  const named = shown ?? amount
  const [one, many] = base === null ? ['batch', 'batches'] : ['serving', 'servings']
  return (
    <fieldset class="servings" aria-label={label}>
      <IconButton icon={Minus} label={`Fewer ${many}`} compact onClick={() => onValue(steppedServings(amount, -1))} />
      <output aria-busy={named !== amount}>
        {printNumber(named, false)} {named > 1 ? many : one}
      </output>
      <IconButton icon={Plus} label={`More ${many}`} compact onClick={() => onValue(steppedServings(amount, 1))} />
    </fieldset>
  )
}
