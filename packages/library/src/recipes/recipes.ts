import {
  type ParsedRecipe,
  presentRecipe,
  type RecipeContent,
  type ShoppingList,
  shoppingList,
  slugify,
  type UnitSystem,
} from '@stockpot/cooklang'
import type { Limits, RecipeList, RecipeSummary } from '@stockpot/core'
import {
  canSee,
  checkLimit,
  comparePaths,
  extensionOf,
  fileRoute,
  folderOf,
  foldWords,
  isInside,
  isRecipe,
  nameKey,
  nameOf,
  normalize,
  normalizePath,
  type Principal,
  pathKey,
  quote,
  recipeStemOf,
  requireScope,
  StockpotError,
  wordsOf,
} from '@stockpot/core'
import type { RecipeRow, Store, Tables } from '@stockpot/store'
import { pathsNamed, resolverFor } from '../links/links.ts'
import { type PageQuery, pageOf, placeOf } from '../pages.ts'
import { rankByMissing, type Stock } from '../shopping/ranking.ts'
import { canUse, categoryOf, customCategories, keyOf, validCategories } from './categories.ts'
import { imageUrls, rankedImagesOf } from './images.ts'
import { cooklang } from './parser.ts'
import { picturesOfSteps } from './step-pictures.ts'

const MOST_CATEGORIES = 200

/** A recipe's id or its slug. */
export type RecipeRef = number | string
export type Recipe = RecipeSummary & RecipeContent & { content: string; steps: { image?: string }[] }
export type Listed = RecipeRow & { path: string; missing?: string[] }

export interface RecipeQuery extends PageQuery, Stock {
  query?: string
  category?: string
  tag?: string
  ingredient?: string
}

export function recipeNotFound(ref: RecipeRef, meant?: string): StockpotError {
  const name = typeof ref === 'number' ? `the id ${ref}` : `the slug ${quote(ref)}`
  const advice = meant ? `Did you mean ${quote(meant)}?` : 'List the recipes to see what there is.'
  return new StockpotError('not_found', `No recipe has ${name}. ${advice}`, {
    error: 'Recipe not found',
  })
}

export async function findRecipe(tables: Tables, principal: Principal, ref: RecipeRef): Promise<Listed> {
  const slug =
    typeof ref === 'string'
      ? normalize(ref.trim().toLowerCase())
      : Number.isSafeInteger(ref) && (await tables.recipes.of(ref))?.slug
  const recipe = slug ? await tables.recipes.bySlug(slug) : undefined
  if (recipe && canSee(principal, recipe.path) && (typeof ref === 'string' || recipe.document === ref)) return recipe
  throw recipeNotFound(ref, typeof ref === 'string' ? await slugMeant(tables, principal, ref) : undefined)
}

/** Search gives paths, and people give titles. */
async function slugMeant(tables: Tables, principal: Principal, given: string): Promise<string | undefined> {
  const file = await tables.files.byPath(normalize(given.trim()))
  const candidates = [
    file && (await tables.recipes.of(file.id))?.slug,
    slugify(given),
    slugify(recipeStemOf(nameOf(given))),
  ]
  for (const slug of candidates) {
    const recipe = slug ? await tables.recipes.bySlug(slug) : undefined
    if (recipe && canSee(principal, recipe.path)) return recipe.slug
  }
  return undefined
}

/** Reading recipes, always from their base views. */
export class Recipes {
  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
  ) {}

  /** By slug, or by how little is missing from `have` and the pantry. Every word of `query` must be in the title, path, tags or ingredients. */
  async list(principal: Principal, query: RecipeQuery = {}): Promise<RecipeList> {
    requireScope(principal, 'recipes:read')
    const { store, limits } = this
    for (const filter of ['query', 'category', 'tag', 'ingredient'] as const)
      checkLimit(limits, 'patternChars', query[filter]?.length ?? 0, `Characters in the ${filter}`)
    for (const name of query.have ?? []) checkLimit(limits, 'patternChars', name.length, 'Characters in an ingredient')
    const all = await store.recipes.list(principal.folders)
    const after = Buffer.from(placeOf(query))
    const matching = all.filter(matcher(query))
    const sorted: (Listed & { place?: string })[] =
      query.have || query.pantry ? await rankByMissing(store, principal, matching, query) : matching
    const placeIn = ({ place, slug }: (typeof sorted)[number]): string => place ?? slug
    const rest = sorted.filter((row) => after.compare(Buffer.from(placeIn(row))) < 0)
    const { items, ...page } = pageOf(rest, query, placeIn)
    return {
      recipes: await this.summaries(principal, items),
      categories: await validCategories(store, principal, all),
      ...page,
    }
  }

  async get(principal: Principal, ref: RecipeRef, servings?: number, units?: UnitSystem): Promise<Recipe> {
    requireScope(principal, 'recipes:read')
    const { store } = this
    const row = await findRecipe(store, principal, ref)
    const { base } = await store.contents.textsOf(row.document)
    const [summary] = await this.summaries(principal, [row])
    const shown = presentRecipe(cooklang.parse(base), servings, units)
    const pictures = picturesOfSteps(shown.steps, await rankedImagesOf(store, row.path))
    const steps = shown.steps.map((step, index) => ({
      ...step,
      ...(pictures[index] && { image: fileRoute(pictures[index].file.path) }),
    }))
    return { ...(summary as RecipeSummary), ...shown, steps, content: base }
  }

  /** A text that is no recipe of the library yet, such as a suggested one. */
  async preview(principal: Principal, text: string): Promise<RecipeContent & { title: string | null }> {
    requireScope(principal, 'recipes:read')
    const parsed = cooklang.parse(text)
    return { ...presentRecipe(parsed), title: parsed.title }
  }

  async shoppingList(
    principal: Principal,
    wanted: readonly { slug: string; servings?: number }[],
    units?: UnitSystem,
  ): Promise<ShoppingList> {
    requireScope(principal, 'recipes:read')
    const { store } = this
    checkLimit(this.limits, 'recipesPerShoppingList', wanted.length, 'Recipes in a shopping list', 'Choose fewer.')
    const textAt = async (path: string): Promise<string> =>
      (await store.contents.textsOf((await store.files.byPath(path))?.id ?? 0)).base
    const load = async (path: string): Promise<{ path: string; recipe: ParsedRecipe }> => ({
      path,
      recipe: cooklang.parse(await textAt(path)),
    })
    const recipes = []
    for (const { slug, servings } of wanted)
      recipes.push({ ...(await load((await findRecipe(store, principal, slug)).path)), servings })
    const follow = async (
      from: string,
      target: string,
    ): Promise<{ path: string; recipe: ParsedRecipe } | undefined> => {
      const path = (await resolverFor(store, [nameKey(target)], principal)).resolve({ kind: 'recipe', target }, from)
      const isNote = path !== undefined && extensionOf(path) === '.md' && !isRecipe(path, await textAt(path))
      return path === undefined || isNote ? undefined : load(path)
    }
    const confs = await pathsNamed(store, ['aisle.conf'], principal)
    const conf = nearestAisles(confs, recipes[0]?.path ?? '')
    return shoppingList(recipes, follow, conf && (await textAt(conf)), units)
  }

  /** `custom` is the owner's list; `categories` are all that are valid. */
  async categories(principal: Principal): Promise<{ categories: string[]; custom: string[] }> {
    requireScope(principal, 'recipes:read')
    const { store } = this
    const categories = await validCategories(store, principal, await store.recipes.list(principal.folders))
    return { categories, custom: (await customCategories(store)).filter((category) => canUse(principal, category)) }
  }

  async setCategories(
    principal: Principal,
    given: readonly string[],
  ): Promise<{ categories: string[]; custom: string[] }> {
    requireScope(principal, 'admin')
    const { store, limits } = this
    if (given.length > MOST_CATEGORIES)
      throw new StockpotError('too_large', `Give at most ${MOST_CATEGORIES} categories.`)
    const names = given.map((name) => normalizePath(name.trim().replace(/\/$/, '')))
    for (const name of names) {
      checkLimit(limits, 'pathBytes', Buffer.byteLength(name), 'A category, in bytes')
      if (!canUse(principal, name)) throw new StockpotError('forbidden', `${quote(name)} is outside your folders.`)
    }
    const hidden = (await customCategories(store)).filter((category) => !canUse(principal, category))
    await store.library.setCategories([...new Map([...hidden, ...names].map((name) => [pathKey(name), name])).values()])
    return this.categories(principal)
  }

  private async summaries(principal: Principal, rows: readonly Listed[]): Promise<RecipeSummary[]> {
    const images = await imageUrls(this.store, principal, rows)
    return rows.map(({ document: id, slug, title, path, tags, broken, missing }, index) => {
      return {
        id,
        slug,
        title: title ?? nameOf(recipeStemOf(path)),
        category: categoryOf(path),
        path,
        tags,
        image: images[index] ?? null,
        broken,
        ...(missing && { missing }),
      }
    })
  }
}

/** Folded, with each word in the singular. */
function singularWords(text: string): string {
  return foldWords(text).replace(/[a-z]{3,}s\b/g, (word) => wordsOf(word).join(''))
}

/** Whether a folded text holds `wanted`, in the singular or the plural. */
function finder(wanted: string): (folded: string) => boolean {
  const [asGiven, stem] = [foldWords(wanted), singularWords(wanted)]
  return (folded) => folded.includes(asGiven) || folded.includes(stem) || singularWords(folded).includes(stem)
}

function matcher({ query, category, tag, ingredient }: RecipeQuery): (recipe: Listed) => boolean {
  const words = (query ?? '').split(/\s+/).filter(Boolean).map(finder)
  const isIngredient = ingredient && finder(ingredient.trim())
  return (recipe) => {
    if (category && !`${pathKey(categoryOf(recipe.path))}/`.startsWith(`${keyOf(category)}/`)) return false
    if (tag && !recipe.tags.some((own) => singularWords(own) === singularWords(tag.trim()))) return false
    if (isIngredient && !recipe.ingredients.some((own) => isIngredient(foldWords(own)))) return false
    if (words.length === 0) return true
    const text = foldWords(
      [recipe.title, recipe.slug, recipeStemOf(recipe.path), ...recipe.tags, ...recipe.ingredients].join('\n'),
    )
    return words.every((isIn) => isIn(text))
  }
}

/** The `aisle.conf` of the deepest collection that holds the recipe, else the shallowest one that there is. */
function nearestAisles(confs: readonly string[], recipe: string): string | undefined {
  const sorted = confs.toSorted((a, b) => a.length - b.length || comparePaths(a, b))
  return sorted.findLast((conf) => isInside(recipe, folderOf(conf).replace(/(^|\/)config$/i, ''))) ?? sorted[0]
}
