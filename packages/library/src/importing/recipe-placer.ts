import { type ImportedFile, slugify } from '@stockpot/cooklang'
import { isRefusal, joinPath, type Principal, pathKey } from '@stockpot/core'
import { hashOf } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import type { Documents } from '../files/documents.ts'
import type { Files, ImportResult, IncomingFile } from '../files/files.ts'
import { KeyValueStore } from '../key-value-store.ts'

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

  private async addUnderFreeName(slug: string, text: string): Promise<ImportResult> {
    for (;;) {
      const number = next(this.lastNumbers, slug)
      const path = joinPath(this.folder, recipeName(slug, number))
      const result = await this.add({ path, bytes: Buffer.from(text) })
      if (result.outcome === 'failed' || (result.outcome !== 'kept' && !this.placed.has(result.id))) return result
    }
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
