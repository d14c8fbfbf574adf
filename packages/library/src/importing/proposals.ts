import { type Conversion, type ConvertedRecipe, type ImportProblem, slugify } from '@stockpot/cooklang'
import { type ChangeSetInfo, joinPath, type Limits, type Principal, requireScope, StockpotError } from '@stockpot/core'
import { writablePath } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import type { Fetcher } from '../fetching/fetcher.ts'
import { findCategory, folderOfCategory } from '../recipes/categories.ts'
import type { Reader } from '../suggestions/reads.ts'
import type { Suggestions } from '../suggestions/suggestions.ts'
import { fetchPage, fetchPicture } from './downloads.ts'
import type { Imports } from './imports.ts'
import { holdPicture } from './proposed-pictures.ts'
import { recipeName } from './recipe-placer.ts'

export type ImportSource = { url: string } | { text: string }

export interface ProposedImport {
  changeSet: ChangeSetInfo
  recipes: { path: string; text: string; hasPicture: boolean }[]
  problems: ImportProblem[]
}

/** Each costs a fetch of its picture. A page with more is a collection, and no recipe. */
const MOST_RECIPES = 10

/** An agent's import: it arrives as a suggested new file, and its picture waits for the decision. */
export class ImportProposals {
  constructor(
    private readonly store: Store,
    private readonly imports: Imports,
    private readonly suggestions: Suggestions,
    private readonly fetcher: Fetcher,
    private readonly limits: Limits,
  ) {}

  async propose(
    reader: Reader,
    source: ImportSource,
    category?: string,
    signal?: AbortSignal,
  ): Promise<ProposedImport> {
    const { principal } = reader
    const { store, fetcher, limits } = this
    requireScope(principal, 'recipes:suggest')
    const folder = category
      ? folderOfCategory(await findCategory(store, principal, category))
      : (principal.folders?.[0] ?? '')
    const { recipes: converted, problems } = await this.convert(source, signal)
    const placed: (ConvertedRecipe & { path: string })[] = []
    for (const recipe of converted)
      placed.push({ ...recipe, path: await this.freePath(principal, folder, recipe, placed) })
    const pictures = await Promise.all(placed.map((recipe) => fetchPicture(fetcher, limits, recipe, signal)))
    signal?.throwIfAborted()
    problems.push(...pictures.flatMap((fetched) => fetched.problems))

    const origin = 'url' in source ? `From ${source.url}.` : 'From pasted text.'
    const changeSet = await this.suggestions.propose(reader, {
      title: `Add ${placed.map(({ title }) => title).join(', ')}`.slice(0, limits.noteChars).toWellFormed(),
      note: [origin, ...problems.map(({ message }) => message)].join('\n').slice(0, limits.noteChars).toWellFormed(),
      changes: placed.map(({ path, text }) => ({ path, content: text })),
    })
    const recipes: ProposedImport['recipes'] = []
    for (const [index, { title, path, text }] of placed.entries()) {
      const picture = pictures[index]?.picture
      const hasPicture = picture !== undefined && (await holdPicture(store, limits, principal, path, picture))
      if (picture && !hasPicture)
        problems.push({
          name: title,
          message: 'Its picture was left out, since too many wait for a decision.',
          warning: true,
        })
      recipes.push({ path, text, hasPicture })
    }
    return { changeSet, recipes, problems }
  }

  private async convert(source: ImportSource, signal?: AbortSignal): Promise<Conversion> {
    if ('text' in source) return this.imports.convertText(source.text)
    const conversion = await this.imports.convertPage(await fetchPage(this.fetcher, source.url, signal))
    const { recipes, problems } = conversion
    if (recipes.length > MOST_RECIPES)
      throw new StockpotError('too_large', `That page holds ${recipes.length} recipes. Give the address of one.`)
    if (recipes.length > 0) return conversion
    const causes = problems.map(({ message }) => message).join(' ')
    throw new StockpotError(
      'invalid',
      `Nothing was imported from that page. ${causes} Ask for the recipe's text, and give that.`,
    )
  }

  /** A path that nothing holds, or that holds this agent's proposal of the same text, so that a repeat adds nothing. */
  private async freePath(
    principal: Principal,
    folder: string,
    { title, text }: ConvertedRecipe,
    taken: { path: string }[],
  ): Promise<string> {
    for (let number = 1; ; number++) {
      const path = writablePath(principal, joinPath(folder, recipeName(slugify(title) || 'recipe', number)))
      if (taken.some((other) => other.path === path)) continue
      const file = await this.store.files.byPath(path)
      if (!file) return path
      if (file.kind !== 'document') continue
      if (!file.proposed && (await this.store.contents.textsOf(file.id)).base === text)
        throw new StockpotError(
          'conflict',
          `The library already has this recipe, as ${file.path}. Nothing was proposed.`,
        )
      const pending = file.proposed ? await this.store.suggestions.pendingIn(file.id) : []
      if (pending.some((record) => record.principal === principal.id && record.new === text)) return path
    }
  }
}
