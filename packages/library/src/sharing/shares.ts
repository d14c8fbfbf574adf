import { createHmac } from 'node:crypto'
import type { Principal, ShareInfo } from '@stockpot/core'
import {
  canSee,
  fileRoute,
  folderOf,
  hasScope,
  isInside,
  isRefusal,
  nameOf,
  recipeStemOf,
  requireScope,
  StockpotError,
} from '@stockpot/core'
import { findFile, hashOf, isVisible } from '@stockpot/documents'
import { type FileRow, randomName, type Store } from '@stockpot/store'
import { describeCredential, makersFrom, SHARES, type Standing, standingOf } from '../access/makers.ts'
import { covers } from '../access/rights.ts'
import { fileEntry } from '../files/entries.ts'
import type { Pictures } from '../pictures/pictures.ts'
import { type Recipe, type Recipes, recipeNotFound } from '../recipes/recipes.ts'

/** Stored under the hash of its secret, with the recipe's id as its owner. */
interface Share {
  id: string
  recipe: number
  /** Its maker first, and then those on whom the maker depends. */
  makers: string[]
  createdAt: number
}

/** What a link shows. It leaves out the recipe's source, which may hold comments. */
export type SharedRecipe = Pick<
  Recipe,
  'title' | 'description' | 'tags' | 'servings_text' | 'metadata' | 'ingredients' | 'cookware' | 'notes' | 'steps'
> & {
  readable: boolean
  /** The numbers that `picture` takes: 0 for the dish, and a step's own. */
  pictures: number[]
}

export const SHARE_PATH = '/share'
const SECRET_LENGTH = 32
const LINK = new RegExp(`^${SHARE_PATH}/[\\w-]{${SECRET_LENGTH}}(/|$)`)

/** Whether a path has the form of a link, or of one of its pictures. */
export function isShareLink(path: string): boolean {
  return LINK.test(path)
}

function ended(): StockpotError {
  return new StockpotError('not_found', 'This link no longer works. Ask whoever sent it for a new one.')
}

/** Links that show one recipe to someone with no account. Each is a credential, and works while its maker may share. */
export class Shares {
  constructor(
    private readonly store: Store,
    private readonly recipes: Recipes,
    private readonly pictures: Pictures,
  ) {}

  /** A maker has one link to a recipe, so asking again gives the same. Its `url` is a path on this server. */
  async create(by: Principal, recipe: number): Promise<{ id: string; url: string }> {
    requireScope(by, 'recipes:write')
    await this.recipes.get(by, recipe)
    const makers = makersFrom(by)
    const { secret } = await this.store.library.read()
    const { id } = await this.store.transaction(async ({ files, entries }) => {
      // The lock orders this with a second click, and with the trash.
      if (!isVisible(by, (await files.lock([recipe]))[0])) throw recipeNotFound(recipe)
      const known = await entries.of<Share>(SHARES, String(recipe))
      const own = known.find(({ value }) => value.makers.join() === makers.join())
      if (own) return own.value
      const value: Share = { id: `share_${randomName(10)}`, recipe, makers, createdAt: Date.now() }
      const name = hashOf(secretOf(secret, value.id))
      await entries.put(SHARES, { name, owner: String(recipe), value, updatedAt: value.createdAt, expiresAt: null })
      return value
    })
    return { id, url: `${SHARE_PATH}/${secretOf(secret, id)}` }
  }

  /** The links to the recipes that the asker may share, the oldest first. Only its maker is shown a link's `url`. */
  async list(by: Principal, recipe?: number): Promise<ShareInfo[]> {
    requireScope(by, 'recipes:write')
    const { store } = this
    const { secret } = await store.library.read()
    const infos: ShareInfo[] = []
    for await (const { value: share } of store.entries.every<Share>(SHARES)) {
      const live = (recipe ?? share.recipe) === share.recipe && (await this.standingOf(share))
      if (!live || !canSee(by, live.file.path)) continue
      const credential = describeCredential(live.maker, share.createdAt, share.makers[0])
      infos.push({
        id: share.id,
        ...credential,
        name: (await store.recipes.of(share.recipe))?.title ?? nameOf(recipeStemOf(live.file.path)),
        scopes: ['recipes:read'],
        folders: [folderOf(live.file.path)],
        ends_with: hasScope(by, 'admin') && covers(by, live.maker.principal) ? credential.ends_with : [],
        recipe_id: share.recipe,
        // Someone else's link would go on working for a person who has been removed.
        url: share.makers[0] === by.id ? `${SHARE_PATH}/${secretOf(secret, share.id)}` : null,
      })
    }
    return infos.sort((a, b) => a.created_at.localeCompare(b.created_at))
  }

  /** Ends every link to a recipe, whoever made it. */
  async revokeAll(by: Principal, recipe: number): Promise<void> {
    requireScope(by, 'recipes:write')
    await findFile(this.store, by, recipe, 'document')
    await this.store.entries.removeOf(SHARES, String(recipe))
  }

  async revoke(by: Principal, id: string): Promise<void> {
    if (!(await this.list(by)).some((share) => share.id === id))
      throw new StockpotError('not_found', 'There is no such share link. It may have been revoked already.')
    await this.store.entries.remove(SHARES, hashOf(secretOf((await this.store.library.read()).secret, id)))
  }

  async view(secret: string): Promise<SharedRecipe> {
    const { recipe, pictures } = await this.open(secret)
    const { title, description, tags, servings_text, metadata, ingredients, cookware, notes, steps } = recipe
    const shown = { title, description, tags, servings_text, metadata, ingredients, cookware, notes, steps }
    return { ...shown, readable: recipe.errors.length === 0, pictures: [...pictures.keys()] }
  }

  /** A JPEG without the original's metadata, which may say where the cook lives. */
  async picture(secret: string, number: number): Promise<Uint8Array> {
    const path = (await this.open(secret)).pictures.get(number)
    const file = path && (await this.store.files.byPath(path))
    const bytes = file && (await this.pictures.resized(fileEntry(file), 'large'))
    if (bytes) return bytes
    throw ended()
  }

  private async open(secret: string): Promise<{ recipe: Recipe; pictures: Map<number, string> }> {
    const share = (await this.store.entries.get<Share>(SHARES, hashOf(secret)))?.value
    const live = share && (await this.standingOf(share))
    if (!live) throw ended()
    const recipe = await this.recipes.get(live.maker.principal, live.file.id).catch((error) => {
      throw isRefusal(error, 'not_found') ? ended() : error
    })
    const folder = folderOf(recipe.path)
    const steps: { image?: string }[] = recipe.steps
    const pictures = new Map<number, string>()
    for (const [number, url] of [recipe.image, ...steps.map(({ image }) => image)].entries()) {
      const path = url && decodeURIComponent(url.slice(fileRoute('').length))
      // Whoever may edit the recipe can name any picture in `image:`, even one outside their own folders.
      if (path && (folder === '' || isInside(path, folder))) pictures.set(number, path)
    }
    return { recipe, pictures }
  }

  private async standingOf(share: Share): Promise<{ maker: Standing; file: FileRow } | undefined> {
    const [id = '', ...makers] = share.makers
    const [maker, file] = [await standingOf(this.store, { id, makers }), await this.store.files.byId(share.recipe)]
    if (!maker || !hasScope(maker.principal, 'recipes:write') || !isVisible(maker.principal, file)) return undefined
    return { maker, file }
  }
}

/** Derived, so that a link can be shown again without being stored. */
function secretOf(storeSecret: string, id: string): string {
  return createHmac('sha256', storeSecret).update(`share ${id}`).digest('base64url').slice(0, SECRET_LENGTH)
}
