import { openAsBlob } from 'node:fs'
import {
  type Conversion,
  type ConvertedRecipe,
  convertPage,
  convertRecipes,
  convertText,
  type ImportProblem,
  type ImportReport,
  isPageName,
  type LineRole,
  mayHoldRecipes,
  type Picture,
  slugify,
  type WebPage,
} from '@stockpot/cooklang'
import type { Limits, Principal } from '@stockpot/core'
import { checkLimit, isRefusal, joinPath, normalizeFolder, recipeStemOf, StockpotError } from '@stockpot/core'
import type { Store } from '@stockpot/store'
import type { Documents } from '../files/documents.ts'
import type { Files } from '../files/files.ts'
import { imageUrls } from '../recipes/images.ts'
import { batchesOf, readBatches, writeBatches } from './batches.ts'
import { RecipePlacer } from './recipe-placer.ts'
import { withTemporaryFolder } from './temporary-files.ts'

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

/** An export that was converted. `files` hold its batches. */
interface ConvertedFile {
  files: string[]
  count: number
  problems: ImportProblem[]
}

interface PlacedPicture {
  /** Its recipe's. */
  title: string
  path: string
  picture: Picture
}

/** The steps of an import, whose heavy parts run in a worker. `Importer` puts them together. */
export class Imports {
  constructor(
    private readonly store: Store,
    private readonly files: Files,
    private readonly documents: Documents,
    private readonly limits: Limits,
  ) {}

  /** Brings in one file. Another app's export becomes recipes with their pictures; anything else is stored as it is. */
  async importFile(principal: Principal, upload: Upload): Promise<StoredImport> {
    const folder = normalizeFolder(upload.folder)
    if (!mayHoldRecipes(upload.name)) return this.addAsItIs(principal, upload)
    return withTemporaryFolder(async (directory) => {
      const converted = await this.convertFile(upload, directory)
      // A page with no recipe is a file like any other.
      if (!converted || (converted.count === 0 && isPageName(upload.name)))
        return this.addAsItIs(principal, upload, converted?.problems)
      return this.addBatches(principal, readBatches(converted.files), converted, folder)
    })
  }

  async addAsItIs(principal: Principal, upload: Upload, problems: ImportProblem[] = []): Promise<StoredImport> {
    const { name, folder } = upload
    const path = joinPath(normalizeFolder(folder), name)
    const source = await sourceOf(upload)
    if (source instanceof Blob) checkLimit(this.limits, 'attachmentBytes', source.size, `The size of ${name} in bytes`)
    const bytes = source instanceof Blob ? new Uint8Array(await source.arrayBuffer()) : source
    const report: StoredImport = { files: [], problems: [], linked: [] }
    for (const result of await this.files.import(principal, [{ path, bytes }])) {
      if (result.outcome === 'failed')
        throw new StockpotError(result.error.code, result.error.message, result.error.details)
      report.files.push(result)
    }
    for (const { message } of problems)
      report.problems.push({ name, message: `${message} It was stored as it is.`, warning: true })
    return report
  }

  addRecipes(principal: Principal, { recipes, problems }: Conversion, folder: string): Promise<StoredImport> {
    return this.addBatches(principal, batchesOf(recipes), { count: recipes.length, problems }, folder)
  }

  /** If it is stopped part of the way, what was stored stays, and the report says so. */
  private async addBatches(
    principal: Principal,
    batches: Iterable<ConvertedRecipe[]> | AsyncIterable<ConvertedRecipe[]>,
    { count, problems }: Omit<ConvertedFile, 'files'>,
    given: string,
  ): Promise<StoredImport> {
    const report: StoredImport = { files: [], problems, linked: [] }
    const placers = new Map<string, RecipePlacer>()
    let done = 0
    try {
      for await (const batch of batches) {
        const folder = normalizeFolder(joinPath(normalizeFolder(given), slugify(batch[0]?.group ?? '')))
        const placer =
          placers.get(folder) ?? new RecipePlacer(this.files, this.documents, this.store, principal, folder)
        placers.set(folder, placer)
        await this.addBatch(principal, placer, batch, report)
        done += batch.length
      }
    } catch (error) {
      if (!isRefusal(error) || report.files.length === 0) throw error
      report.problems.push({
        name: `${count - done} of ${count} recipes`,
        message: `The import stopped. ${error.message} Import it again for the rest: nothing is added twice.`,
      })
    }
    return report
  }

  /** Undefined if the file is no export or page. */
  async convertFile(upload: Upload, directory: string): Promise<ConvertedFile | undefined> {
    const conversion = await convertRecipes(upload.name, await sourceOf(upload), this.limits)
    if (!conversion) return undefined
    const { recipes, problems } = conversion
    return { files: await writeBatches(recipes, directory), count: recipes.length, problems }
  }

  convertPage(page: WebPage): Promise<Conversion> {
    return convertPage(page, this.limits)
  }

  async convertText(source: string, roles?: Record<number, LineRole>): Promise<Conversion> {
    const { title, text, doubts } = convertText(source, roles)
    return { recipes: [{ title, text }], problems: doubts.map((message) => ({ name: title, message, warning: true })) }
  }

  /** Stores pictures beside their recipes, and adds the outcomes to the report. */
  async addPictures(principal: Principal, pictures: PlacedPicture[], report: ImportReport): Promise<void> {
    const files = pictures.map(({ path, picture }) => ({
      path: recipeStemOf(path) + picture.extension,
      bytes: picture.bytes,
    }))
    for (const [index, result] of (await this.files.import(principal, files)).entries()) {
      if (result.outcome !== 'failed') report.files.push(result)
      else report.problems.push({ name: pictures[index]?.title ?? result.path, message: result.error.message })
    }
  }

  private async addBatch(
    principal: Principal,
    placer: RecipePlacer,
    batch: ConvertedRecipe[],
    report: StoredImport,
  ): Promise<void> {
    const pictures: PlacedPicture[] = []
    for (const [index, result] of (await placer.addRecipes(batch)).entries()) {
      const { text: _, image, ...recipe } = batch[index] as ConvertedRecipe
      if (result.outcome === 'failed') {
        report.problems.push({ name: recipe.title, message: result.error.message })
        continue
      }
      report.files.push(result)
      const { path } = result
      if (!recipe.imageLinks && image) pictures.push({ title: recipe.title, path, picture: image })
      if (recipe.imageLinks && (result.outcome === 'created' || !(await this.hasPicture(principal, path))))
        // A copy of the thumbnail, which would otherwise keep its whole batch in memory.
        report.linked.push({ ...recipe, path, image: image && { ...image, bytes: new Uint8Array(image.bytes) } })
    }
    if (pictures.length > 0) await this.addPictures(principal, pictures, report)
  }

  private async hasPicture(principal: Principal, path: string): Promise<boolean> {
    return (await imageUrls(this.store, principal, [{ path, image: null }]))[0] !== null
  }
}

async function sourceOf({ bytes }: Upload): Promise<Uint8Array | Blob> {
  return 'file' in bytes ? openAsBlob(bytes.file) : bytes
}
