// What people do to a list, as data. A browser shows a change at once and sends it when it can, and the server applies
// it to the files as they are by then. Applying one twice is the same as once.
import { applySplices, isMenuPath, type Splice, StockpotError } from '@stockpot/core'
import { keyIn, readAisles } from '../aisles.ts'
import { scaleFor } from '../recipe.ts'
import { moveToAisle } from './aisle-edits.ts'
import { menuLines, recipeLines } from './dish-lines.ts'
import { needsOf, type Resolved, resolveList } from './entries.ts'
import { withLines } from './lines.ts'
import { itemLine, multiplierOf, readList, rescale } from './list-file.ts'
import { type StockChange, setStock } from './pantry.ts'
import { listPathIn, type ShoppingContext, type ShoppingTexts, type StoredItem, storedList } from './stored-list.ts'
import { emptyTicks, listNumberOf, readTicks, tickLines, withTick } from './ticks.ts'

/** `menu` is the plan as the person saw it, whose last edits may arrive later. */
interface DishChange {
  id: number
  servings?: number
  menu?: string
  /** It takes back a change to the plan, so what was bought for it still counts. */
  undo?: boolean
}

/** `list` is the number of the list that the person saw. */
export type ShoppingChange =
  /** An update does nothing once its recipe or plan has left the list. */
  | ({ type: 'add' | 'update' } & DishChange)
  /** With `again`, it is wanted although it has been ticked. */
  | { type: 'item'; text: string; again?: boolean }
  | { type: 'remove'; keys: string[] }
  /** `amounts` is what has been bought. After an untick, that is what an earlier tick was for. */
  | { type: 'tick'; list: number; name: string; checked: boolean; amounts: string[] }
  /** With `keep`, what has not been bought goes on the next list. */
  | { type: 'finish'; list: number; keys: string[]; keep?: boolean }
  | { type: 'restore'; lines: string; checked?: string }
  | { type: 'aisle'; name: string; aisle: string }
  | ({ type: 'stock' } & StockChange)

type Removal = Extract<ShoppingChange, { keys: string[] }>

const cut = ({ line }: Resolved): Splice => ({ at: line.from, remove: line.to - line.from })
const keysIn = (texts: ShoppingTexts): ((name: string) => string) => keyIn(readAisles(texts.aisles))

function resolve(text: string, { folder, dishes }: ShoppingContext): Promise<Resolved[]> {
  return resolveList(listPathIn(folder), text, dishes)
}

/** The lines with these keys, and all the others. */
async function split(list: string, keys: string[], context: ShoppingContext): Promise<{ gone: string; rest: string }> {
  const found = (await resolve(list, context)).filter(({ key }) => keys.includes(key))
  return {
    gone: found.map(({ line }) => list.slice(line.from, line.to)).join(''),
    rest: applySplices(list, found.map(cut)),
  }
}

async function itemsOf(texts: ShoppingTexts, context: ShoppingContext): Promise<Map<string, StoredItem>> {
  const keyOf = keysIn(texts)
  const { aisles } = await storedList(texts, context)
  return new Map(aisles.flatMap(({ items }) => items.map((item) => [keyOf(item.name), item] as const)))
}

export async function applyChange(
  texts: ShoppingTexts,
  change: ShoppingChange,
  context: ShoppingContext,
): Promise<ShoppingTexts> {
  if ('list' in change && change.list < listNumberOf(texts.checked)) return texts
  switch (change.type) {
    case 'add':
    case 'update':
      return addDish(texts, change, context)
    case 'item':
      return addItem(texts, change, context)
    case 'remove':
      return { ...texts, list: (await split(texts.list, change.keys, context)).rest }
    case 'tick':
      return { ...texts, checked: withTick(texts.checked, change, keysIn(texts)) }
    case 'finish':
      return finish(texts, change, context)
    case 'restore': {
      const present = new Set((await resolve(texts.list, context)).map(({ key }) => key))
      const absent = (await resolve(change.lines, context)).filter(({ key }) => !present.has(key))
      const lines = absent.map(({ line }) => change.lines.slice(line.from, line.to).trimEnd())
      const since = texts.checked.split('\n').filter((line) => line && !line.startsWith('-- list '))
      const isBack = change.checked === undefined || (change.checked !== '' && texts.checked.startsWith(change.checked))
      const checked = isBack ? texts.checked : withLines(change.checked ?? '', since)
      return { ...texts, list: withLines(texts.list, lines), checked }
    }
    case 'aisle':
      return { ...texts, aisles: moveToAisle(texts.aisles, change.name, change.aisle) }
    case 'stock':
      return { ...texts, pantry: setStock(texts.pantry, change) }
  }
}

/** The changes that take back a `remove` or a `finish`. */
export async function undoOf(
  texts: ShoppingTexts,
  change: Removal,
  context: ShoppingContext,
): Promise<ShoppingChange[]> {
  const { gone, rest } = await split(texts.list, change.keys, context)
  const others = new Set((await resolve(rest, context)).map(({ key }) => key))
  const after = await resolve((await applyChange(texts, change, context)).list, context)
  return [
    { type: 'remove', keys: after.flatMap(({ key }) => (others.has(key) ? [] : key)) },
    { type: 'restore', lines: gone, ...(change.type === 'finish' && { checked: texts.checked }) },
  ]
}

/** What the finisher had not seen stays, with the ticks that were for it alone. */
async function finish(
  texts: ShoppingTexts,
  { list, keys, keep }: Extract<ShoppingChange, { type: 'finish' }>,
  context: ShoppingContext,
): Promise<ShoppingTexts> {
  const { gone, rest } = await split(texts.list, keys, context)
  const finished = await itemsOf({ ...texts, list: gone }, context)
  const staying = await itemsOf({ ...texts, list: rest }, context)
  const ticks = [...staying].flatMap(([key, { name, checked, to_tick }]) =>
    checked && !finished.has(key) ? tickLines(name, true, to_tick) : [],
  )
  const left = [...finished.values()].filter(({ checked, in_stock }) => keep && !checked && !in_stock)
  const lines = left.flatMap(({ name, amounts }) =>
    amounts.length > 0 ? amounts.map(({ amount }) => itemLine(`${name}{${amount}}`)) : itemLine(name),
  )
  return { ...texts, list: withLines(rest, lines), checked: withLines(emptyTicks(list + 1), ticks) }
}

/**
 * The ticks for when `list` takes the place of the present one. A tick on something that had left the list goes, or it
 * would come back as bought. One that names no amount gets the present one, so that needing more shows the rest.
 */
async function ticksFor(list: string, texts: ShoppingTexts, context: ShoppingContext): Promise<string> {
  const keyOf = keysIn(texts)
  const ticks = readTicks(texts.checked, keyOf)
  if (ticks.size === 0) return texts.checked
  const before = await itemsOf(texts, context)
  const { entries, purchases } = await needsOf(listPathIn(context.folder), list, context.dishes)
  const needed = new Set(purchases.map(({ name }) => keyOf(name)))
  // A recipe that this person cannot find may be there for another, who has ticked what it needs.
  const seesAll = !entries.flatMap((entry) => entry.recipes ?? entry).some(({ kind }) => kind === 'missing')
  const lines = [...ticks].flatMap(([key, { name, amounts }]) => {
    const item = before.get(key)
    if (item) return amounts.length === 0 ? tickLines(name, true, item.to_tick) : []
    return seesAll || needed.has(key) ? tickLines(name, false) : []
  })
  return withLines(texts.checked, lines)
}

async function addItem(
  texts: ShoppingTexts,
  { text, again }: Extract<ShoppingChange, { type: 'item' }>,
  context: ShoppingContext,
): Promise<ShoppingTexts> {
  const line = itemLine(text)
  const [item] = readList(line)
  if (!item) throw new StockpotError('invalid', 'Give the item a name, such as "bin bags".')
  const isListed = texts.list.split('\n').some((other) => other.toLowerCase() === line.toLowerCase())
  const list = isListed ? texts.list : withLines(texts.list, [line])
  const checked = await ticksFor(list, texts, context)
  // A new line with an amount adds to what is needed, and so shows as the rest by itself.
  if (!again || (item.amount && !isListed)) return { ...texts, list, checked }
  return { ...texts, list, checked: withTick(checked, { name: item.name, checked: false, amounts: [] }, keysIn(texts)) }
}

/** A recipe that is on the list gets the new servings, and a plan its present recipes. */
async function addDish(
  texts: ShoppingTexts,
  { type, id, servings, menu, undo }: Extract<ShoppingChange, { id: number }>,
  context: ShoppingContext,
): Promise<ShoppingTexts> {
  const [listed, ...twice] = (await resolve(texts.list, context)).filter((each) => each.dish?.id === id)
  if (!listed && type === 'update') return texts
  const dish = await context.dishes.byId(id)
  if (!dish)
    throw new StockpotError('not_found', 'A recipe could not be added to the list, since it is no longer there.')
  const isMenu = isMenuPath(dish.path)
  const written = isMenu && listed ? multiplierOf(listed.line) : 1
  const multiplier = dish.recipe ? scaleFor(dish.recipe, servings) : (servings ?? written)
  const lines = isMenu
    ? await menuLines({ ...dish, menu: menu ?? dish.menu }, multiplier, context)
    : await recipeLines(dish, multiplier, context)
  let list = withLines(texts.list, lines)
  if (listed) {
    const splices = isMenu ? [{ ...cut(listed), insert: withLines('', lines) }] : rescale(listed.line, multiplier)
    list = applySplices(texts.list, [...splices, ...twice.map(cut)])
  }
  return { ...texts, list, checked: undo ? texts.checked : await ticksFor(list, texts, context) }
}
