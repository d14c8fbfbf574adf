import type { DocumentLinks } from '@stockpot/core'
import { canSee, comparePaths, LinkResolver, nameKey, type Principal, requireScope } from '@stockpot/core'
import { type FileRef, findFile, isVisible } from '@stockpot/documents'
import type { FileRow, Tables } from '@stockpot/store'

/** In each direction. */
const MOST_LINKS = 10_000

/** The paths that a link with one of these name keys might mean: all of them, or those that a principal may see. */
export async function pathsNamed(tables: Tables, keys: readonly string[], principal?: Principal): Promise<string[]> {
  const files = await tables.files.named([...new Set(keys)])
  return files.map(({ path }) => path).filter((path) => !principal || canSee(principal, path))
}

export async function resolverFor(
  tables: Tables,
  keys: readonly string[],
  principal: Principal,
): Promise<LinkResolver> {
  return new LinkResolver(await pathsNamed(tables, keys, principal))
}

/** Links of the base view. They are resolved among the files that the principal may see, as if no others existed. */
export async function linksOf(tables: Tables, principal: Principal, ref: FileRef): Promise<DocumentLinks> {
  requireScope(principal, 'recipes:read')
  const file = await findFile(tables, principal, ref)
  const backlinks = await backlinksOf(tables, principal, file)
  const { forward, unresolved, truncated } = await outgoingLinks(tables, principal, file)
  return {
    backlinks: backlinks.sort(comparePaths).slice(0, MOST_LINKS),
    forward: [...forward].sort(comparePaths),
    unresolved: [...unresolved].sort(comparePaths),
    ...((truncated || backlinks.length > MOST_LINKS) && { truncated: true }),
  }
}

export async function backlinksOf(tables: Tables, principal: Principal, { path }: FileRow): Promise<string[]> {
  const incoming = new Map((await tables.links.naming([nameKey(path)])).map((row) => [row.document, row.targets]))
  const resolver = await resolverFor(tables, [nameKey(path)], principal)
  const linksHere = (source: FileRow): boolean | undefined =>
    incoming.get(source.id)?.some((link) => !link.suggested && resolver.resolve(link, source.path) === path)
  const sources = await tables.files.byIds([...incoming.keys()])
  return sources.filter((source) => isVisible(principal, source) && linksHere(source)).map((source) => source.path)
}

async function outgoingLinks(
  tables: Tables,
  principal: Principal,
  file: FileRow,
): Promise<{ forward: Set<string>; unresolved: Set<string>; truncated: boolean }> {
  const [forward, unresolved] = [new Set<string>(), new Set<string>()]
  for await (const page of tables.links.pagesFrom(file.id)) {
    const keys = page.map(({ key }) => key)
    const resolver = await resolverFor(tables, keys, principal)
    for (const link of page.flatMap(({ targets }) => targets.filter(({ suggested }) => !suggested))) {
      const path = resolver.resolve(link, file.path)
      const [list, entry] = path === undefined ? [unresolved, link.target] : [forward, path]
      if (!list.has(entry) && forward.size + unresolved.size === MOST_LINKS)
        return { forward, unresolved, truncated: true }
      list.add(entry)
    }
  }
  return { forward, unresolved, truncated: false }
}
