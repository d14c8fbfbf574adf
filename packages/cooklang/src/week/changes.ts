// What people do to a list, as data. A browser shows a change at once and sends it when it can, and the server applies
// it to the files as they are by then. Applying one twice is the same as once.
import { applySplices, isMenuPath, type Splice, StockpotError } from '@stockpot/core'
import { keyIn, readAisles } from '../aisles.ts'
import { scaleFor } from '../recipe.ts'
import { moveToAisle } from './aisle-edits.ts'
import { type Dish, needsOf, portionsOf, type Resolved, resolveList } from './entries.ts'
import { escaped, withLines } from './lines.ts'
import { itemLine, readList, referenceLine, writeMultiplier } from './list-file.ts'
import { setStock } from './pantry.ts'
import { listPathIn, type ShoppingContext, type ShoppingTexts } from './stored-list.ts'
import { emptyTicks, listNumberOf, readTicks, tickLines } from './ticks.ts'

/** `list` is the number of the list that the person saw, and `menu` the plan, whose last edits may arrive later. */
export type ShoppingChange =
  | { type: 'add'; id: number; servings?: number; menu?: string }
  | { type: 'item'; text: string }
  | { type: 'remove'; keys: string[] }
  | { type: 'tick'; list: number; name: string; checked: boolean; amounts: string[] }
  | { type: 'finish'; list: number; keys: string[] }
  | { type: 'restore'; lines: string; checked?: string }
  | { type: 'aisle'; name: string; aisle: string }
  | { type: 'stock'; name: string; quantity: string | null }

const cut = ({ line }: Resolved): Splice => ({ at: line.from, remove: line.to - line.from })

export async function applyChange(
  texts: ShoppingTexts,
  change: ShoppingChange,
  context: ShoppingContext,
): Promise<ShoppingTexts> {
  const resolve = (text: string): Promise<Resolved[]> => resolveList(listPathIn(context.folder), text, context.dishes)
  const without = async (keys: string[]): Promise<string> =>
    applySplices(texts.list, (await resolve(texts.list)).filter(({ key }) => keys.includes(key)).map(cut))
  if ('list' in change && change.list < listNumberOf(texts.checked)) return texts
  switch (change.type) {
    case 'add':
      return addDish(texts, change, await resolve(texts.list), context)
    case 'item':
      return addItem(texts, itemLine(change.text), context)
    case 'remove':
      return { ...texts, list: await without(change.keys) }
    case 'tick': {
      const lines = tickLines(change.name, change.checked, change.amounts)
      // Other programs match by spelling, so each spelling that was ticked has to be unticked.
      const keyOf = keyIn(readAisles(texts.aisles))
      const { name = change.name } = readTicks(texts.checked, keyOf).get(keyOf(change.name)) ?? {}
      const other = change.checked || name.toLowerCase() === change.name.toLowerCase() ? [] : tickLines(name, false)
      return { ...texts, checked: withLines(texts.checked, [...other, ...lines]) }
    }
    case 'finish':
      return { ...texts, list: await without(change.keys), checked: emptyTicks(change.list + 1) }
    case 'restore': {
      const present = new Set((await resolve(texts.list)).map(({ key }) => key))
      const absent = (await resolve(change.lines)).filter(({ key }) => !present.has(key))
      const lines = absent.map(({ line }) => change.lines.slice(line.from, line.to).trimEnd())
      const since = texts.checked.split('\n').filter((line) => line && !line.startsWith('-- list '))
      const checked = change.checked === undefined ? texts.checked : withLines(change.checked, since)
      return { ...texts, list: withLines(texts.list, lines), checked }
    }
    case 'aisle':
      return { ...texts, aisles: moveToAisle(texts.aisles, change.name, change.aisle) }
    case 'stock':
      return { ...texts, pantry: setStock(texts.pantry, change.name, change.quantity) }
  }
}

/** The change that takes back a `remove` or a `finish`. */
export async function undoOf(
  texts: ShoppingTexts,
  { type, keys }: Extract<ShoppingChange, { keys: string[] }>,
  { folder, dishes }: ShoppingContext,
): Promise<ShoppingChange> {
  const gone = (await resolveList(listPathIn(folder), texts.list, dishes)).filter(({ key }) => keys.includes(key))
  const lines = gone.map(({ line }) => texts.list.slice(line.from, line.to)).join('')
  return { type: 'restore', lines, ...(type === 'finish' && { checked: texts.checked }) }
}

/** Unticks what is no longer on the list, which would otherwise come back as bought, and `again` too. */
async function withoutOldTicks(texts: ShoppingTexts, context: ShoppingContext, again?: string): Promise<string> {
  const keyOf = keyIn(readAisles(texts.aisles))
  const ticks = readTicks(texts.checked, keyOf)
  if (ticks.size === 0) return texts.checked
  const { purchases } = await needsOf(listPathIn(context.folder), texts.list, context.dishes)
  const needed = new Set(purchases.map(({ name }) => keyOf(name)))
  if (again) needed.delete(keyOf(again))
  const old = [...ticks].flatMap(([key, { name }]) => (needed.has(key) ? [] : tickLines(name, false)))
  return withLines(texts.checked, old)
}

/** Writing down what is there already asks for it again. */
async function addItem(texts: ShoppingTexts, line: string, context: ShoppingContext): Promise<ShoppingTexts> {
  const [item] = readList(line)
  if (!item) throw new StockpotError('invalid', 'Give the item a name, such as "bin bags".')
  const isListed = texts.list.split('\n').some((other) => other.toLowerCase() === line.toLowerCase())
  const checked = await withoutOldTicks(texts, context, isListed || !item.amount ? item.name : undefined)
  return { ...texts, checked, list: isListed ? texts.list : withLines(texts.list, [line]) }
}

async function menuLines(menu: Dish, { folder, dishes }: ShoppingContext): Promise<string[]> {
  const nested = (await portionsOf(menu, dishes)).map(({ target, dish, multiplier }) =>
    dish ? referenceLine(folder, dish.path, multiplier) : escaped(target.replace(/^(\.\.\/)+/, './')),
  )
  // A recipe of the same name would be found first.
  const isClear =
    (await dishes.follow(listPathIn(folder), `./${menu.path.replace(/\.menu$/i, '')}`))?.recipe === undefined
  const line = referenceLine(folder, menu.path, 1)
  return [isClear ? line.replace(/\.menu$/i, '') : line, ...nested.map((line) => `  ${line}`)]
}

/** A recipe that is on the list gets the new servings, and a plan its present recipes. */
async function addDish(
  texts: ShoppingTexts,
  { id, servings, menu }: Extract<ShoppingChange, { type: 'add' }>,
  lines: Resolved[],
  context: ShoppingContext,
): Promise<ShoppingTexts> {
  const dish = await context.dishes.byId(id)
  if (!dish)
    throw new StockpotError('not_found', 'A recipe could not be added to the list, since it is no longer there.')
  const [listed, ...twice] = lines.filter((each) => each.dish?.id === id)
  const multiplier = dish.recipe ? scaleFor(dish.recipe, servings) : (servings ?? 1)
  const isMenu = isMenuPath(dish.path)
  const added = isMenu
    ? await menuLines({ ...dish, menu: menu ?? dish.menu }, context)
    : [referenceLine(context.folder, dish.path, multiplier)]
  if (!listed) return { ...texts, checked: await withoutOldTicks(texts, context), list: withLines(texts.list, added) }
  const { from, to } = listed.line.braces
  const splice = isMenu
    ? { ...cut(listed), insert: withLines('', added) }
    : { at: from, remove: to - from, insert: writeMultiplier(multiplier) }
  const checked = isMenu ? await withoutOldTicks(texts, context) : texts.checked
  return { ...texts, checked, list: applySplices(texts.list, [splice, ...twice.map(cut)]) }
}
