import type { DocumentLinks } from '@stockpot/core'
import { canSee, comparePaths, nameKey, type Principal, requireScope, resolveLink } from '@stockpot/core'
import { type FileRef, findFile, isVisible } from '@stockpot/documents'
import type { Tables } from '@stockpot/store'

/** For each of these name keys, the paths that a link might mean: all of them, or those that a principal may see. */
export async function candidatesFor(
  tables: Tables,
  keys: readonly string[],
  principal?: Principal,
): Promise<(key: string) => string[]> {
  const byKey = new Map(keys.map((key): [string, string[]] => [key, []]))
  for (const { path } of await tables.files.named([...byKey.keys()])) {
    if (!principal || canSee(principal, path)) byKey.get(nameKey(path))?.push(path)
  }
  return (key) => byKey.get(key) ?? []
}

/** Links of the base view. They are resolved among the files that the principal may see, as if no others existed. */
export async function linksOf(store: Tables, principal: Principal, ref: FileRef): Promise<DocumentLinks> {
  requireScope(principal, 'recipes:read')
  const file = await findFile(store, principal, ref)
  const outgoing = await store.links.from(file.id)
  const incoming = await store.links.naming([nameKey(file.path)])
  const candidates = await candidatesFor(store, [nameKey(file.path), ...outgoing.map(({ key }) => key)], principal)

  const [backlinks, forward, unresolved] = [new Set<string>(), new Set<string>(), new Set<string>()]
  for (const { key, targets } of outgoing) {
    for (const link of targets.filter(({ suggested }) => !suggested)) {
      const path = resolveLink(link, file.path, candidates(key))
      if (path === undefined) unresolved.add(link.target)
      else forward.add(path)
    }
  }
  const sources = new Map(
    (await store.files.byIds(incoming.map(({ document }) => document))).map((row) => [row.id, row]),
  )
  for (const { document, key, targets } of incoming) {
    const source = sources.get(document)
    if (!isVisible(principal, source)) continue
    if (targets.some((link) => !link.suggested && resolveLink(link, source.path, candidates(key)) === file.path)) {
      backlinks.add(source.path)
    }
  }
  const sorted = (paths: Set<string>): string[] => [...paths].sort(comparePaths)
  return { backlinks: sorted(backlinks), forward: sorted(forward), unresolved: sorted(unresolved) }
}
