// The list as people see it: what is needed, less what is in the pantry, less what has been bought.
import { joinPath } from '@stockpot/core'
import { keyIn, readAisles } from '../aisles.ts'
import { type Amount, groupsOf, multiplyAmount, printAmount, subtractAmounts, sumAmounts } from '../amounts.ts'
import { amountsToBuy, arrangePurchases, type Purchase, type ShoppingItem } from '../shopping.ts'
import type { UnitSystem } from '../unit-systems.ts'
import { type Dish, type Dishes, needsOf, type ShoppingEntry } from './entries.ts'
import { writeAmount } from './lines.ts'
import { beyondStock, type PantryItem, readPantry } from './pantry.ts'
import { listNumberOf, readTicks, type Tick } from './ticks.ts'

export const shoppingFiles = {
  list: '.shopping-list',
  checked: '.shopping-checked',
  aisles: 'config/aisle.conf',
  pantry: 'config/pantry.conf',
} as const

export type ShoppingTexts = Record<keyof typeof shoppingFiles, string>

export interface ShoppingContext {
  /** The folder that holds the list. */
  folder: string
  dishes: Dishes
  /** Such as `2026-03-07`. */
  today: string
}

interface Standing {
  checked: boolean
  /** Someone wrote it on the list by itself. */
  free?: true
  /** The pantry has enough. */
  in_stock?: true
  /** How much the pantry has. Unless that is enough, the item's amount is the rest. */
  stock?: string
  /** How much was ticked before more came to be needed. The item's amount is the rest. */
  bought?: string
  /** What a tick on it records, such as `400%g`. */
  to_tick: string[]
  /** What stays bought if it is unticked, where the last tick was for the rest. */
  to_untick?: string[]
}

export type StoredItem = ShoppingItem & Standing

export interface StoredList {
  /** Counts up each time that the list is finished. */
  number: number
  entries: ShoppingEntry[]
  aisles: { name: string; items: StoredItem[] }[]
  messages: string[]
}

/** Rounding lets an amount that is over by this little pass for the step below. */
const HAIR = 0.995

export const listPathIn = (folder: string): string => joinPath(folder, shoppingFiles.list)

function withAmounts(same: [Purchase, ...Purchase[]], amounts: Amount[]): Purchase[] {
  return [...amounts.map((amount) => ({ ...same[0], amount })), ...same.map((each) => ({ ...each, amount: null }))]
}

function beyondTick(need: Amount[], amounts: Amount[]): Amount[] {
  const counted = need.filter(({ value }) => typeof value !== 'string')
  const almost = counted.map((amount) => multiplyAmount(amount, HAIR))
  return amounts.length === 0 || subtractAmounts(almost, amounts).length === 0 ? [] : subtractAmounts(counted, amounts)
}

/** For one product: the purchases to show, and how it stands. */
function settle(same: [Purchase, ...Purchase[]], stock: PantryItem[], tick: Tick | undefined): [Purchase[], Standing] {
  const all = same.flatMap(({ amount }) => amount ?? [])
  const short = stock.length > 0 ? beyondStock(same[0].name, all, stock) : []
  const [need, purchases] = short.length > 0 ? [short, withAmounts(same, short)] : [all, same]
  const rest = tick ? beyondTick(need, tick.amounts) : []
  const earlier = tick && rest.length === 0 && beyondTick(need, tick.earlier).length > 0 ? tick.earlier : []
  const toBuy = amountsToBuy(purchases, undefined).map(writeAmount)
  const held = sumAmounts(stock.flatMap(({ amount }) => amount ?? []))
  const standing: Standing = {
    checked: tick !== undefined && rest.length === 0,
    ...(stock.length > 0 && short.length === 0 && { in_stock: true }),
    ...(held.length > 0 && { stock: held.map(printAmount).join(' + ') }),
    ...(rest.length > 0 && { bought: tick?.amounts.map(printAmount).join(' + ') }),
    // Butter to grease a tin is not the 250 g that a cake turns out to need.
    to_tick: toBuy.length > 0 ? toBuy : ['some'],
    ...(earlier.length > 0 && { to_untick: earlier.map(writeAmount) }),
  }
  return [rest.length > 0 ? withAmounts(same, rest) : purchases, standing]
}

export async function storedList(
  texts: ShoppingTexts,
  { folder, dishes, today }: ShoppingContext,
  units?: UnitSystem,
): Promise<StoredList> {
  const listPath = listPathIn(folder)
  const { entries, purchases, messages } = await needsOf(listPath, texts.list, dishes)
  const aisles = readAisles(texts.aisles)
  const keyOf = keyIn(aisles)
  const ticks = readTicks(texts.checked, keyOf)
  const pantry = readPantry(texts.pantry, today)
  const stocked = pantry.items.filter(({ state }) => state === 'stocked')
  const stock = new Map(groupsOf(stocked, ({ name }) => keyOf(name)).map((same) => [keyOf(same[0].name), same]))
  const standings = new Map<string, Standing>()
  const shown = groupsOf(purchases, ({ name }) => keyOf(name)).flatMap((same) => {
    const key = keyOf(same[0].name)
    // Whoever wrote it on the list knows better than the pantry.
    const isAskedFor = same.some(({ path }) => path === listPath)
    const [left, standing] = settle(same, (!isAskedFor && stock.get(key)) || [], ticks.get(key))
    standings.set(key, isAskedFor ? { ...standing, free: true } : standing)
    return left
  })
  return {
    number: listNumberOf(texts.checked),
    entries,
    aisles: arrangePurchases(shown, aisles, units).map(({ name, items }) => ({
      name,
      items: items.map((item) => ({
        ...item,
        recipes: item.recipes.filter((path) => path !== listPath),
        ...(standings.get(keyOf(item.name)) ?? { checked: false, to_tick: [] }),
      })),
    })),
    messages: pantry.problem ? [...messages, pantry.problem] : messages,
  }
}

/** What a list is worked out from. */
export interface ShoppingSources {
  folder: string
  texts: ShoppingTexts
  dishes: Dish[]
  pantry_path: string
}
