import { openAsBlob } from 'node:fs'
import {
  type Conversion,
  type ConvertedRecipe,
  convertPage,
  convertRecipes,
  convertText,
  type ImportReport,
  isPageName,
  type LineRole,
  type Picture,
  slugify,
  type WebPage,
} from '@stockpot/cooklang'
import type { Limits, Principal } from '@stockpot/core'
import { checkLimit, joinPath, normalizeFolder, recipeStemOf, StockpotError } from '@stockpot/core'
import type { Store } from '@stockpot/store'
import type { Documents } from '../files/documents.ts'
import type { Files } from '../files/files.ts'
import { imageUrls } from '../recipes/images.ts'
import { RecipePlacer } from './recipe-placer.ts'

export interface Upload {
  name: string
  folder: string
  /** What is too large to pass to a worker comes as a file on this machine. */
  bytes: Uint8Array | { file: string }
}

/** A stored recipe whose picture is still to be fetched. */
export type LinkedPicture = Omit<ConvertedRecipe, 'text'> & { path: string }

export interface StoredImport extends ImportReport {
  linked: LinkedPicture[]
}

/** The steps of an import that take work, and so may run in a worker. `Importer` puts them together. */
export class Imports {
  constructor(
    private readonly store: Store,
    private readonly files: Files,
    private readonly documents: Documents,
    private readonly limits: Limits,
  ) {}

  /** Brings in one file. Another app's export becomes recipes with their pictures; anything else is stored as it is. */
  async importFile(principal: Principal, { name, folder, bytes: given }: Upload): Promise<StoredImport> {
    const path = joinPath(normalizeFolder(folder), name)
    const source = 'file' in given ? await openAsBlob(given.file) : given
    const conversion = await convertRecipes(name, source, this.limits)
    // A page with no recipe is a file like any other.
    if (conversion && (conversion.recipes.length > 0 || !isPageName(name)))
      return this.place(principal, conversion, folder)
    if (source instanceof Blob) checkLimit(this.limits, 'attachmentBytes', source.size, `The size of ${name} in bytes`)
    const bytes = source instanceof Blob ? new Uint8Array(await source.arrayBuffer()) : source
    const report: StoredImport = { files: [], problems: [], linked: [] }
    for (const result of await this.files.import(principal, [{ path, bytes }])) {
      if (result.outcome === 'failed')
        throw new StockpotError(result.error.code, result.error.message, result.error.details)
      report.files.push(result)
    }
    for (const { message } of conversion?.problems ?? [])
      report.problems.push({ name, message: `${message} It was stored as it is.`, warning: true })
    return report
  }

  addRecipes(principal: Principal, conversion: Conversion, folder: string): Promise<StoredImport> {
    return this.place(principal, conversion, folder)
  }

  convertPage(page: WebPage): Promise<Conversion> {
    return convertPage(page, this.limits)
  }

  async convertText(source: string, roles?: Record<number, LineRole>): Promise<Conversion> {
    const { title, text, doubts } = convertText(source, roles)
    return { recipes: [{ title, text }], problems: doubts.map((message) => ({ name: title, message, warning: true })) }
  }

  /** Stores a picture beside its recipe, and adds the outcome to the report. */
  async addPicture(
    principal: Principal,
    { title, path }: LinkedPicture,
    picture: Picture,
    report: ImportReport,
  ): Promise<void> {
    const file = { path: recipeStemOf(path) + picture.extension, bytes: picture.bytes }
    for (const result of await this.files.import(principal, [file])) {
      if (result.outcome === 'failed') report.problems.push({ name: title, message: result.error.message })
      else report.files.push(result)
    }
  }

  private async place(principal: Principal, { recipes, problems }: Conversion, given: string): Promise<StoredImport> {
    const report: StoredImport = { files: [], problems, linked: [] }
    const placers = new Map<string, RecipePlacer>()
    for (const { text, ...recipe } of recipes) {
      const folder = normalizeFolder(joinPath(normalizeFolder(given), slugify(recipe.group ?? '')))
      const placer = placers.get(folder) ?? new RecipePlacer(this.files, this.documents, this.store, principal, folder)
      placers.set(folder, placer)
      const result = await placer.addRecipe(recipe.title, text)
      if (result.outcome === 'failed') {
        report.problems.push({ name: recipe.title, message: result.error.message })
        continue
      }
      report.files.push(result)
      const placed = { ...recipe, path: result.path }
      if (!recipe.imageLinks && recipe.image) await this.addPicture(principal, placed, recipe.image, report)
      if (recipe.imageLinks && (result.outcome === 'created' || !(await this.hasPicture(principal, result.path))))
        report.linked.push(placed)
    }
    return report
  }

  private async hasPicture(principal: Principal, path: string): Promise<boolean> {
    return (await imageUrls(this.store, principal, [{ path, image: null }]))[0] !== null
  }
}
