import {
  canSee,
  comparePaths,
  folderOf,
  isRefusal,
  joinPath,
  normalizeFolder,
  type Principal,
  pathKey,
  quote,
  StockpotError,
} from '@stockpot/core'
import type { Tables } from '@stockpot/store'

const UNCATEGORIZED = 'uncategorized'
const defaultCategories = ['breakfast', 'mains', 'sides', 'soups', 'salads', 'desserts', 'baking', 'drinks']

export function categoryOf(path: string): string {
  return folderOf(path) || UNCATEGORIZED
}

export function folderOfCategory(category: string): string {
  return category === UNCATEGORIZED ? '' : category
}

export function canUse(principal: Principal, category: string): boolean {
  return canSee(principal, joinPath(folderOfCategory(category), 'recipe.cook'))
}

export async function customCategories(tables: Tables): Promise<string[]> {
  return (await tables.library.read()).categories ?? defaultCategories
}

/** The root, the folders that hold these recipes, and the owner's list. An existing folder's spelling wins. */
export async function validCategories(
  tables: Tables,
  principal: Principal,
  recipes: readonly { path: string }[],
): Promise<string[]> {
  const byKey = new Map(recipes.map(({ path }) => [pathKey(categoryOf(path)), categoryOf(path)]))
  byKey.set(UNCATEGORIZED, UNCATEGORIZED)
  for (const category of await customCategories(tables)) {
    if (byKey.has(pathKey(category))) continue
    const [inside] = await tables.files.list({ folders: [category], limit: 1 })
    byKey.set(pathKey(category), inside?.path.split('/', category.split('/').length).join('/') ?? category)
  }
  return [...byKey.values()]
    .filter((category) => canUse(principal, category))
    .sort((a, b) => comparePaths(pathKey(a), pathKey(b)))
}

/** The valid category that `asked` means. */
export async function findCategory(tables: Tables, principal: Principal, asked: string): Promise<string> {
  return categoryAmong(await validCategories(tables, principal, await tables.recipes.list(principal.folders)), asked)
}

/** Refuses a category that is none of these, and names them. */
export function categoryAmong(categories: readonly string[], asked: string): string {
  const key = keyOf(asked)
  const category = categories.find((valid) => pathKey(valid) === key)
  if (category !== undefined) return category
  const message = `${quote(asked)} is not a category. The valid categories are: ${categories.join(', ')}.`
  throw new StockpotError('invalid', message, { error: 'Invalid category', categories })
}

export function keyOf(category: string): string | undefined {
  try {
    return pathKey(normalizeFolder(category.trim()))
  } catch (error) {
    if (isRefusal(error)) return undefined
    throw error
  }
}
