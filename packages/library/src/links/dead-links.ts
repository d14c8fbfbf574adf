import type { Link, Principal } from '@stockpot/core'
import { LinkResolver, nameKey, parseLinks, viewOf } from '@stockpot/core'
import type { Draft } from '@stockpot/documents'
import type { FileRow, Tables } from '@stockpot/store'
import { backlinksOf, pathsNamed } from './links.ts'

/** A link in the document at `path` that would lead nowhere once a suggestion is accepted. */
export interface DeadLink {
  path: string
  target: string
}

/** Files that come and go along with the links. A moved file is found by both its names, since links follow it. */
export interface FileChanges {
  added: readonly string[]
  removed: readonly FileRow[]
}

const MOST_CHECKED = 1000

/** Gives a search to run after suggesting, for the dead links that the document's accepted view has gained. */
export function watchLinks(
  draft: Draft,
): (tables: Tables, principal: Principal, files?: FileChanges) => Promise<DeadLink[]> {
  const { path } = draft.file
  const before = viewOf(draft.marked, 'accepted')
  return async (tables, principal, { added, removed } = { added: [], removed: [] }) => {
    const keyOf = ({ kind, target }: Link): string => `${kind} ${target}`
    const links = new Map(parseLinks(path, viewOf(draft.marked, 'accepted')).map((link) => [keyOf(link), link]))
    if (links.size > 0) for (const link of parseLinks(path, before)) links.delete(keyOf(link))
    const gained = [...links.values()].slice(0, MOST_CHECKED)
    const named = await pathsNamed(
      tables,
      gained.map(({ target }) => nameKey(target)),
      principal,
    )
    const gone = new Set(removed.map((file) => file.path))
    const resolver = new LinkResolver([...named.filter((other) => !gone.has(other)), ...added, path])
    return gained.filter((link) => resolver.resolve(link, path) === undefined).map(({ target }) => ({ path, target }))
  }
}

/** The links to these files, from documents other than `spared`. */
export async function linksTo(
  tables: Tables,
  principal: Principal,
  files: readonly FileRow[],
  spared: ReadonlySet<string>,
): Promise<DeadLink[]> {
  const links: DeadLink[] = []
  for (const file of files) {
    for (const path of await backlinksOf(tables, principal, file))
      if (!spared.has(path)) links.push({ path, target: file.path })
  }
  return links
}
