import { keyIn, readAisles, readPantry, type StoredItem } from '@stockpot/cooklang'
import { CircleOff, ListRestart, Refrigerator, ShoppingBasket, Signpost, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { FormDialog, openDialog } from '../design/Dialog.tsx'
import { Field } from '../design/Field.tsx'
import { Menu } from '../design/Menu.tsx'
import { capitalized } from '../design/wording.ts'
import { displayName } from '../library/tree.ts'
import { asChange } from '../pantry/stock.ts'
import { Unscaled } from '../recipe/Ingredients.tsx'
import { addItem, change, offerUndo, type Shopping, takeOff, tickOf } from './list.ts'
import { sharesList } from './queue.ts'

function AisleDialog({ name, aisles, onClose }: { name: string; aisles: string[]; onClose(): void }): VNode {
  const [aisle, setAisle] = useState('')
  const move = (to: string): void => {
    if (to.trim()) change({ type: 'aisle', name, aisle: to.trim().slice(0, 200) })
    onClose()
  }
  return (
    <FormDialog title={`Where is ${name}?`} action="Move" onSubmit={() => move(aisle)} onClose={onClose}>
      <div class="row">
        {aisles.map((each) => (
          <button key={each} type="button" class="chip" onClick={() => move(each)}>
            <span class="clipped">{capitalized(each)}</span>
          </button>
        ))}
      </div>
      <Field
        label="New aisle"
        hint="It goes there on every list from now on."
        value={aisle}
        onValue={setAisle}
        required
      />
    </FormDialog>
  )
}

export function Item({ item, shopping: { texts, list, context } }: { item: StoredItem; shopping: Shopping }): VNode {
  const { name, checked, in_stock, stock, bought, recipes } = item
  const aisles = (): ReturnType<typeof readAisles> => readAisles(texts.aisles)
  const takeOffFree = (): Promise<void> => {
    const keyOf = keyIn(aisles())
    return takeOff(list.entries.filter((entry) => entry.kind === 'item' && keyOf(entry.name) === keyOf(name)))
  }
  const inPantry = stock && `${in_stock ? '' : 'besides '}${stock} in the pantry`
  const detail = [bought && `${bought} bought already`, inPantry].filter(Boolean).join(', ')
  /** Changes it in the pantry, under the name and in the places that it has there. */
  const restock = (quantity: string, message: string): void => {
    const keyOf = keyIn(aisles())
    const held = readPantry(texts.pantry, context.today).items.filter((each) => keyOf(each.name) === keyOf(name))
    if (held.length === 0) change({ type: 'stock', name, quantity })
    else change(...held.map((each) => ({ ...asChange(each), quantity, expires: undefined })))
    offerUndo(message, held.length === 0 ? [{ type: 'stock', name, quantity: null }] : held.map(asChange))
  }
  const moveItem = (): void =>
    openDialog((close) => <AisleDialog name={name} aisles={aisles().names} onClose={close} />)
  return (
    <li class="shopping-item">
      <label class="tick" title={recipes.length > 0 ? `For ${recipes.map(displayName).join(', ')}` : undefined}>
        <input
          type="checkbox"
          checked={checked}
          onChange={() => change(tickOf(name, !checked, checked ? item.to_untick : item.to_tick))}
        />
        <span class="tick-name">
          {name}
          {item.optional && <span class="soft">, optional</span>}
          {item.unscaled && <Unscaled />}
          {detail && <span class="soft small"> {detail}</span>}
        </span>{' '}
        <strong class="tick-amount">{item.amount}</strong>
      </label>
      <span class="screen-only">
        <Menu
          label={`More for ${name}`}
          items={[
            { label: 'Move to another aisle…', icon: Signpost, run: moveItem },
            !!bought && { label: 'None of it is bought', icon: ListRestart, run: () => change(tickOf(name, false)) },
            in_stock && { label: 'Buy it anyway', icon: ShoppingBasket, run: () => addItem(name) },
            !item.free &&
              sharesList() &&
              (in_stock
                ? {
                    label: 'It has run out',
                    icon: CircleOff,
                    run: () => restock('0', `${capitalized(name)} has run out.`),
                  }
                : { label: 'We have this', icon: Refrigerator, run: () => restock('', `Put ${name} in the pantry.`) }),
            item.free && { label: 'Take off the list', icon: X, run: takeOffFree },
          ]}
        />
      </span>
    </li>
  )
}
