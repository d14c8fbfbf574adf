import {
  applyChange,
  type Dish,
  keyIn,
  listPathIn,
  needsOf,
  readAisles,
  readList,
  referenceLine,
  type ShoppingChange,
  type ShoppingContext,
  type ShoppingSources,
  type ShoppingTexts,
  type StoredList,
  storedList,
  type UnitSystem,
} from '@stockpot/cooklang'
import type { Limits, Principal } from '@stockpot/core'
import {
  checkLimit,
  diffSplices,
  isMenuPath,
  isRefusal,
  quote,
  requireScope,
  StockpotError,
  storedSplices,
} from '@stockpot/core'
import { findFile, type Transaction, type Writer } from '@stockpot/documents'
import type { FileRow, Store, Tables } from '@stockpot/store'
import { findRecipe } from '../recipes/recipes.ts'
import { StoredDishes } from './dishes.ts'
import { listFolderOf, type Part, parts, pathOf, readTexts, textOfAttachment, today } from './files.ts'

export type NewEntry = { slug: string; servings?: number } | { menu: string } | { item: string }

type Context = ShoppingContext & { dishes: StoredDishes }
type Plan = (texts: ShoppingTexts, context: Context) => Promise<ShoppingTexts>

/** The stored shopping list, with its ticks, aisles and pantry. All four are documents. */
export class Shopping {
  constructor(
    private readonly store: Store,
    private readonly writer: Writer,
    private readonly limits: Limits,
  ) {}

  async list(principal: Principal, units?: UnitSystem): Promise<StoredList> {
    requireScope(principal, 'recipes:read')
    return storedList(await readTexts(this.store, principal), this.contextOf(this.store, principal), units)
  }

  /** What one plan needs, whatever is on the list. Nothing is stored. */
  async forMenu(principal: Principal, path: string, units?: UnitSystem): Promise<StoredList> {
    requireScope(principal, 'recipes:read')
    const context = this.contextOf(this.store, principal)
    const list = referenceLine(context.folder, (await this.findMenu(principal, path)).path, 1)
    return storedList({ ...(await readTexts(this.store, principal)), list, checked: '' }, context, units)
  }

  /** All that a browser needs to work the list out by itself, also once the files with these ids are added. */
  async sources(principal: Principal, ids: readonly number[]): Promise<ShoppingSources> {
    requireScope(principal, 'recipes:read')
    const texts = await readTexts(this.store, principal)
    const { folder, dishes } = this.contextOf(this.store, principal)
    const asked: Dish[] = []
    for (const id of ids) asked.push(...[(await dishes.byId(id)) ?? []].flat())
    const lines = asked.map(({ path }) => referenceLine(folder, path, 1))
    await needsOf(listPathIn(folder), [...lines, texts.list].join('\n'), dishes)
    const pantry_path = await pathOf(this.store, principal, 'pantry')
    return { folder, texts, dishes: [...dishes.loaded.values()], pantry_path }
  }

  async add(principal: Principal, entry: NewEntry): Promise<void> {
    requireScope(principal, 'recipes:write')
    const change = await this.changeFor(principal, entry)
    await this.write(principal, (texts, context) => applyChange(texts, change, context))
  }

  /** A tick records how much is needed now. */
  async check(principal: Principal, name: string, checked: boolean): Promise<void> {
    requireScope(principal, 'recipes:write')
    await this.write(principal, async (texts, context) => {
      const { number, aisles } = await storedList(texts, context)
      const keyOf = keyIn(readAisles(texts.aisles))
      const item = aisles.flatMap(({ items }) => items).find((each) => keyOf(each.name) === keyOf(name))
      if (!item && !checked) return texts
      if (!item) throw new StockpotError('not_found', `${quote(name)} is not on the shopping list. Add it first.`)
      return applyChange(
        texts,
        { type: 'tick', list: number, name: item.name, checked, amounts: checked ? item.to_tick : [] },
        context,
      )
    })
  }

  /** Applies changes in order. One that no longer fits does not stop the rest; resolves to why each such did not. */
  async change(principal: Principal, changes: readonly ShoppingChange[]): Promise<{ skipped: string[] }> {
    requireScope(principal, 'recipes:write')
    const skipped = new Set<string>()
    await this.write(principal, async (before, context) => {
      let texts = before
      for (const change of changes) {
        try {
          texts = this.checked(texts, await applyChange(texts, change, context))
        } catch (error) {
          if (!isRefusal(error) || error.code === 'unavailable') throw error
          skipped.add(error.message)
        }
      }
      return texts
    })
    return { skipped: [...skipped] }
  }

  private contextOf(tables: Tables, principal: Principal): Context {
    return { folder: listFolderOf(principal), dishes: new StoredDishes(tables, principal, this.limits), today: today() }
  }

  private async findMenu(principal: Principal, path: string): Promise<FileRow> {
    const file = await findFile(this.store, principal, path, 'document')
    if (file.proposed)
      throw new StockpotError('conflict', `${file.path} is only suggested so far. It must be accepted first.`)
    if (isMenuPath(file.path)) return file
    throw new StockpotError('invalid', `${file.path} is not a plan. Give the path of a .menu file.`)
  }

  private async changeFor(principal: Principal, entry: NewEntry): Promise<ShoppingChange> {
    if ('item' in entry) return { type: 'item', text: entry.item, again: true }
    if ('menu' in entry) return { type: 'add', id: (await this.findMenu(principal, entry.menu)).id }
    return { type: 'add', id: (await findRecipe(this.store, principal, entry.slug)).document, servings: entry.servings }
  }

  /** A list that is too long may still be made shorter. */
  private checked(before: ShoppingTexts, after: ShoppingTexts): ShoppingTexts {
    if (after.list.length <= before.list.length) return after
    const references = readList(after.list).filter(({ isReference }) => isReference)
    const count = references.reduce((sum, { name, children }) => sum + (isMenuPath(name) ? children.length : 1), 0)
    checkLimit(this.limits, 'recipesPerShoppingList', count, 'Recipes in a shopping list', 'Take some off it.')
    return after
  }

  private async write(principal: Principal, plan: Plan): Promise<void> {
    if (principal.folders && principal.folders.length > 1)
      throw new StockpotError(
        'forbidden',
        'A stored list lies in one folder, where it would show the recipes of your other folders. Use a credential for one folder, or for all.',
      )
    // Another writer may make one of the files between the look for them and the lock on names.
    while (!(await this.writer.run(principal, (transaction) => this.writeOnce(transaction, plan))));
  }

  private async writeOnce(transaction: Transaction, plan: Plan): Promise<boolean> {
    const { tables, principal } = transaction
    const places: { part: Part; path: string; id?: number }[] = []
    for (const part of parts) {
      const path = await pathOf(tables, principal, part)
      places.push({ part, path, id: (await tables.files.byPath(path))?.id })
    }
    await transaction.lock(places.flatMap(({ id }) => id ?? []))
    const before = { list: '', checked: '', aisles: '', pantry: '' }
    for (const { part, path, id } of places) {
      const file = await transaction.occupant(path)
      if (file?.id !== id) return false
      if (file?.kind === 'attachment') before[part] = await textOfAttachment(tables, file)
      else if (file) before[part] = (await transaction.open(file)).base
    }
    const after = this.checked(before, await plan(before, this.contextOf(tables, principal)))
    for (const { part, path } of places) if (after[part] !== before[part]) await save(transaction, path, after[part])
    return true
  }
}

/** An attachment goes to the trash with its bytes, and a document takes its place. */
async function save(transaction: Transaction, path: string, text: string): Promise<void> {
  const file = await transaction.occupant(path)
  if (file?.proposed)
    throw new StockpotError(
      'conflict',
      `Someone has suggested a new ${path}. Accept or reject that in the inbox first.`,
    )
  if (file?.kind === 'document') {
    const draft = await transaction.open(file)
    draft.splice(storedSplices(draft.marked, diffSplices(draft.base, text)), { cause: 'written' })
    return
  }
  if (file) await transaction.trash(file)
  await transaction.createDocument(path, text)
}
