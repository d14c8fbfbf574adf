import { setImmediate } from 'node:timers/promises'
import { type ImportedFile, slugify } from '@stockpot/cooklang'
import { isRefusal, joinPath, type Principal, pathKey } from '@stockpot/core'
import { hashOf } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import type { Documents } from '../files/documents.ts'
import type { Files, ImportResult } from '../files/files.ts'
import { KeyValueStore } from '../key-value-store.ts'

interface NewRecipe {
  index: number
  /** What it is remembered by. */
  key: string
  slug: string
  text: string
}

/** Finds each converted recipe its place in one folder. */
export class RecipePlacer {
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

  /**
   * One result for each, in order. A recipe is remembered by its text, so that a second import knows it even after it
   * was edited, renamed or moved.
   */
  async addRecipes(recipes: { title: string; text: string }[]): Promise<ImportResult[]> {
    const imported = new KeyValueStore<number>(this.store, 'imported-recipes')
    const results: ImportResult[] = []
    let waiting: NewRecipe[] = []
    for (const [index, { title, text }] of recipes.entries()) {
      const hash = hashOf(`${pathKey(this.folder)}\n${text}`)
      const key = `${hash}.${next(this.repeats, hash)}`
      const earlier = await this.find((await imported.get(key))?.value, text)
      if (earlier) {
        results[index] = earlier
        this.placed.add(earlier.id)
      } else waiting.push({ index, key, slug: slugify(title) || 'recipe', text })
      // Small reads run on this thread, where other people's typing must get its turn.
      await setImmediate()
    }
    const added = new Map<string, number>()
    while (waiting.length > 0) {
      for (const [{ index, key }, result] of await this.addUnderNextNames(waiting)) {
        if (result.outcome !== 'failed') {
          if (result.outcome === 'kept' || this.placed.has(result.id)) continue
          this.placed.add(result.id)
          added.set(key, result.id)
        }
        results[index] = result
      }
      waiting = waiting.filter(({ index }) => !results[index])
    }
    await imported.putAll(added)
    return results
  }

  private async find(id: number | undefined, text: string): Promise<ImportedFile | undefined> {
    if (id === undefined) return undefined
    try {
      const document = await this.documents.get(this.principal, id, 'authored')
      return { id, path: document.path, outcome: document.text === text ? 'unchanged' : 'kept' }
    } catch (error) {
      if (isRefusal(error, 'not_found')) return undefined
      throw error
    }
  }

  /** Tries the first recipe of each name, so that those of one name are numbered in their order. */
  private async addUnderNextNames(recipes: NewRecipe[]): Promise<[NewRecipe, ImportResult][]> {
    const firsts = recipes.filter((recipe) => recipes.find(({ slug }) => slug === recipe.slug) === recipe)
    const files = firsts.map(({ slug, text }) => ({
      path: joinPath(this.folder, recipeName(slug, next(this.lastNumbers, slug))),
      bytes: Buffer.from(text),
    }))
    const results = await this.files.import(this.principal, files)
    return results.map((result, index) => [firsts[index] as NewRecipe, result])
  }
}

/** `dal.cook`, then `dal-2.cook`. */
export function recipeName(slug: string, number: number): string {
  return `${slug}${number > 1 ? `-${number}` : ''}.cook`
}

function next(counts: Map<string, number>, key: string): number {
  const count = (counts.get(key) ?? 0) + 1
  counts.set(key, count)
  return count
}
