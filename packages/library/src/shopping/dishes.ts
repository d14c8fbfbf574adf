import type { Dish, Dishes } from '@stockpot/cooklang'
import {
  checkLimit,
  isMenuPath,
  isRecipe,
  type Limits,
  nameKey,
  nameOf,
  type Principal,
  recipeStemOf,
  stemOf,
} from '@stockpot/core'
import { isVisible } from '@stockpot/documents'
import type { FileRow, Tables } from '@stockpot/store'
import { resolverFor } from '../links/links.ts'
import { cooklang } from '../recipes/parser.ts'

/** Beside those on the list, there are the recipes that they use. */
const DISHES_PER_RECIPE = 5

/** The recipes and plans that a principal may see, each read once. */
export class StoredDishes implements Dishes {
  readonly loaded = new Map<number, Dish>()
  private readonly followed = new Map<string, Dish | undefined>()

  constructor(
    private readonly tables: Tables,
    private readonly principal: Principal,
    private readonly limits: Limits,
  ) {}

  async byId(id: number): Promise<Dish | undefined> {
    return this.loaded.get(id) ?? this.load((await this.tables.files.byIds([id]))[0])
  }

  async follow(from: string, target: string): Promise<Dish | undefined> {
    const { tables, followed } = this
    const key = `${from}\n${target}`
    if (followed.has(key)) return followed.get(key)
    const path = (await resolverFor(tables, [nameKey(target)], this.principal)).resolve(
      { kind: 'recipe', target },
      from,
    )
    const file = path === undefined ? undefined : await tables.files.byPath(path)
    followed.set(key, file && (this.loaded.get(file.id) ?? (await this.load(file))))
    return followed.get(key)
  }

  private async load(file: FileRow | undefined): Promise<Dish | undefined> {
    if (!isVisible(this.principal, file) || file.kind !== 'document' || file.proposed) return undefined
    const { id, path } = file
    const count = Math.floor(this.loaded.size / DISHES_PER_RECIPE)
    checkLimit(this.limits, 'recipesPerShoppingList', count, 'Recipes in a shopping list', 'Take some off it.')
    const { base } = await this.tables.contents.textsOf(id)
    if (isMenuPath(path)) this.loaded.set(id, { id, path, title: stemOf(path), menu: base })
    else if (isRecipe(path, base)) {
      const recipe = { ...cooklang.parse(base), steps: [], notes: [] }
      this.loaded.set(id, { id, path, title: recipe.title ?? nameOf(recipeStemOf(path)), recipe })
    }
    return this.loaded.get(id)
  }
}
