import type { DocumentLinks, Limits, SearchHit } from '@stockpot/core'
import {
  canSee,
  checkLimit,
  comparePaths,
  findTag,
  hasSeveralWords,
  isInside,
  isRecipeFile,
  isTag,
  normalizeFolder,
  type Principal,
  pathKey,
  requireScope,
  snippetOf,
  stemOf,
  wordsOf,
} from '@stockpot/core'
import { type FileRef, foldersWithin } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import { linksOf } from '../links/links.ts'
import type { GrepQuery } from './grep.ts'
import { TextCache } from './text-cache.ts'
import { withinTimeLimit } from './time-limit.ts'

const MOST_SEARCH_HITS = 100
const MOST_SEARCH_WORDS = 32

/** `at` is where to start looking for the snippet. */
interface Found {
  id: number
  path: string
  at?: number
}

/** Questions over many documents. None of them loads a Y.Doc. */
export class Queries {
  private readonly texts: TextCache

  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
  ) {
    this.texts = new TextCache(store)
  }

  /** The documents whose paths match, sorted. With `path`, the pattern is relative to that folder. */
  async glob(principal: Principal, pattern: string, path?: string): Promise<string[]> {
    requireScope(principal, 'recipes:read')
    // Only the pattern worker needs these libraries.
    const { globWithin } = await import('./glob.ts')
    const files = await this.store.files.list({ folders: foldersWithin(principal, path), kind: 'document' })
    const paths = files.map((file) => file.path)
    return withinTimeLimit(pattern, this.limits, () =>
      paths.filter(globWithin(pattern, normalizeFolder(path ?? ''), this.limits)),
    ).sort(comparePaths)
  }

  /** `path` is a folder or one document.  */
  async grep(
    principal: Principal,
    query: GrepQuery & { path?: string; glob?: string },
    signal?: AbortSignal,
  ): Promise<{ lines: string[]; more: boolean }> {
    requireScope(principal, 'recipes:read')
    const within = normalizeFolder(query.path ?? '')
    signal?.throwIfAborted()
    const [{ grep }, { grepGlob }] = await Promise.all([import('./grep.ts'), import('./glob.ts')])
    let documents = await this.texts.all()
    if (principal.folders !== null) documents = documents.filter(({ path }) => canSee(principal, path))
    if (within !== '')
      documents = documents.filter(({ path }) => isInside(path, within) || pathKey(path) === pathKey(within))
    const { limits } = this
    return withinTimeLimit(query.pattern, limits, () => {
      const matches = query.glob ? grepGlob(query.glob, within, limits) : undefined
      return grep(matches ? documents.filter(({ path }) => matches(path)) : documents, query, limits)
    })
  }

  /**
   * Ranked hits in the base views. Where no document has every word, those that have some are given. A query that is
   * one `#tag` gives the documents with that tag, if there are any.
   */
  async search(
    principal: Principal,
    { query, path, limit = 20 }: { query: string; path?: string; limit?: number },
  ): Promise<SearchHit[]> {
    requireScope(principal, 'recipes:read')
    const { store, limits } = this
    checkLimit(limits, 'patternChars', query.length, 'Characters in the query')
    const words = wordsOf(query).slice(0, MOST_SEARCH_WORDS)
    const folders = foldersWithin(principal, path)
    const most = Math.max(1, Math.min(Math.floor(limit), MOST_SEARCH_HITS))
    const find = (all: boolean, count = most): Promise<Found[]> =>
      words.length > 0 ? store.search.find({ words, all }, folders, count) : Promise.resolve([])
    const tag = query.trim()
    // The index knows words and no tags, so the documents with a tag's words are read for it. One of emoji has no words.
    const candidates = (): Promise<Found[]> =>
      words.length > 0 ? find(true, Number.MAX_SAFE_INTEGER) : store.files.list({ folders, kind: 'document' })
    let found = isTag(tag) ? await this.tagged(await candidates(), tag, most) : []
    if (found.length === 0) found = await find(true)
    if (found.length === 0 && hasSeveralWords(query)) found = await find(false)
    const hits: SearchHit[] = []
    for (const { id, path, at } of found) {
      const title = (await store.recipes.of(id))?.title ?? stemOf(path).replace(/\.cook$/i, '')
      const { base } = await store.contents.textsOf(id)
      hits.push({ id, path, title, ...snippetOf(base.slice(at), words.length > 0 ? words : [tag]) })
    }
    return hits
  }

  links(principal: Principal, ref: FileRef): Promise<DocumentLinks> {
    return linksOf(this.store, principal, ref)
  }

  close(): void {
    this.texts.clear()
  }

  private async tagged(candidates: Found[], tag: string, most: number): Promise<Found[]> {
    const found: Found[] = []
    for (const file of candidates) {
      const { base } = await this.store.contents.textsOf(file.id)
      const at = findTag(base, tag, isRecipeFile(file))
      if (at !== undefined) found.push({ ...file, at: Math.max(base.lastIndexOf('\n', at) + 1, at - 200) })
      if (found.length === most) break
    }
    return found
  }
}
