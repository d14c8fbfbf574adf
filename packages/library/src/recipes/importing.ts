import { openAsBlob } from 'node:fs'
import { type Conversion, convertRecipes, isPageName, slugify } from '@stockpot/cooklang'
import type { Limits, Principal } from '@stockpot/core'
import { checkLimit, isRefusal, joinPath, normalizeFolder, pathKey, StockpotError } from '@stockpot/core'
import { hashOf } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import type { Documents } from '../files/documents.ts'
import type { Files, Imported, ImportResult, IncomingFile } from '../files/files.ts'
import { KeyValueStore } from '../key-value-store.ts'

interface ImportReport {
  files: Imported[]
  problems: Conversion['problems']
}

interface Upload {
  name: string
  folder: string
  /** What is too large to pass to a worker comes as a file on this machine. */
  bytes: Uint8Array | { file: string }
}

export class Imports {
  constructor(
    private readonly store: Store,
    private readonly files: Files,
    private readonly documents: Documents,
    private readonly limits: Limits,
  ) {}

  /** Brings in one file. Another app's export becomes recipes with their pictures; anything else is stored as it is. */
  async importFile(principal: Principal, { name, folder, bytes: given }: Upload): Promise<ImportReport> {
    const placer = new RecipePlacer(this.files, this.documents, this.store, principal, normalizeFolder(folder))
    const source = 'file' in given ? await openAsBlob(given.file) : given
    const conversion = await convertRecipes(name, source, this.limits)
    // A page with no recipe is a file like any other.
    if (!conversion || (isPageName(name) && conversion.recipes.length === 0)) {
      if (source instanceof Blob)
        checkLimit(this.limits, 'attachmentBytes', source.size, `The size of ${name} in bytes`)
      const bytes = source instanceof Blob ? new Uint8Array(await source.arrayBuffer()) : source
      const result = await placer.add({ path: joinPath(placer.folder, name), bytes })
      if (result.outcome === 'failed')
        throw new StockpotError(result.error.code, result.error.message, result.error.details)
      return {
        files: [result],
        problems: (conversion?.problems ?? []).map(({ name, message }) => ({
          name,
          message: `${message} It was stored as it is.`,
          warning: true,
        })),
      }
    }
    const report: ImportReport = { files: [], problems: conversion.problems }
    for (const { title, text, image } of conversion.recipes) {
      const recipe = await placer.addRecipe(title, text)
      const results = [recipe]
      if (image && recipe.outcome !== 'failed')
        results.push(
          await placer.add({ path: recipe.path.replace(/\.[^./]*$/, '') + image.extension, bytes: image.bytes }),
        )
      for (const result of results) {
        if (result.outcome === 'failed') report.problems.push({ name: title, message: result.error.message })
        else report.files.push(result)
      }
    }
    return report
  }
}

/** Finds each converted recipe its place in one folder. */
class RecipePlacer {
  private readonly lastNumbers = new Map<string, number>()
  private readonly repeats = new Map<string, number>()
  private readonly placed = new Set<number>()

  constructor(
    private readonly files: Files,
    private readonly documents: Documents,
    private readonly store: Store,
    private readonly principal: Principal,
    readonly folder: string,
  ) {}

  async add(file: IncomingFile): Promise<ImportResult> {
    return (await this.files.import(this.principal, [file]))[0] as ImportResult
  }

  /** A recipe is remembered by its text, so that a second import knows it even after it was edited, renamed or moved. */
  async addRecipe(title: string, text: string): Promise<ImportResult> {
    const imported = new KeyValueStore<number>(this.store, 'imported-recipes')
    const hash = hashOf(`${pathKey(this.folder)}\n${text}`)
    const key = `${hash}.${next(this.repeats, hash)}`
    const earlier = await this.find((await imported.get(key))?.value, text)
    const result = earlier ?? (await this.addUnderFreeName(slugify(title) || 'recipe', text))
    if (result.outcome === 'failed') return result
    this.placed.add(result.id)
    if (!earlier) await imported.put(key, result.id)
    return result
  }

  private async find(id: number | undefined, text: string): Promise<Imported | undefined> {
    if (id === undefined) return undefined
    try {
      const document = await this.documents.get(this.principal, id, 'authored')
      return { id, path: document.path, outcome: document.text === text ? 'unchanged' : 'kept' }
    } catch (error) {
      if (isRefusal(error, 'not_found')) return undefined
      throw error
    }
  }

  private async addUnderFreeName(slug: string, text: string): Promise<ImportResult> {
    for (;;) {
      const number = next(this.lastNumbers, slug)
      const path = joinPath(this.folder, `${slug}${number > 1 ? `-${number}` : ''}.cook`)
      const result = await this.add({ path, bytes: Buffer.from(text) })
      if (result.outcome === 'failed' || (result.outcome !== 'kept' && !this.placed.has(result.id))) return result
    }
  }
}

function next(counts: Map<string, number>, key: string): number {
  const count = (counts.get(key) ?? 0) + 1
  counts.set(key, count)
  return count
}
