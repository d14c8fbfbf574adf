import './unit-switch.css'
import type { UnitSystem } from '@stockpot/cooklang'
import type { VNode } from 'preact'
import { storedSignal } from '../offline/stored-signal.ts'

/** The measures that this browser shows recipes and the list in. Null leaves them as they were written. */
export const units = storedSignal<UnitSystem | null>('units', null)

const choices: [UnitSystem | null, string][] = [
  [null, 'As written'],
  ['metric', 'Metric'],
  ['us', 'US'],
]

export function UnitSwitch(): VNode {
  return (
    <fieldset class="unit-switch screen-only" aria-label="Measures">
      {choices.map(([system, label]) => (
        <button
          key={label}
          type="button"
          class="chip"
          aria-pressed={units.value === system}
          onClick={() => (units.value = system)}
        >
          {label}
        </button>
      ))}
    </fieldset>
  )
}
