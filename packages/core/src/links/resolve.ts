import { comparePaths, extensionOf, folderOf, nameOf, pathKey } from '../paths.ts'
import type { Link } from './link.ts'

/** The extensions that a link may leave out. */
export const impliedExtensions: readonly string[] = ['.md', '.cook', '.menu']

/** A no-break space looks like any other, so in a link it counts as one. */
function linkKey(path: string): string {
  return pathKey(path).replace(/[\u00a0\u202f]/g, ' ')
}

/** What a link's target and every file that it could lead to have in common, to index both by. */
export function nameKey(pathOrTarget: string): string {
  let key = linkKey(nameOf(pathOrTarget))
  // More than once, because [[Pasta.cook]] may also lead to Pasta.cook.md.
  while (impliedExtensions.includes(key.slice(key.lastIndexOf('.')))) key = key.slice(0, key.lastIndexOf('.'))
  return key
}

/** The file that a link in `fromPath` leads to, out of the paths that share its `nameKey`. */
export function resolveLink(
  link: Pick<Link, 'kind' | 'target'>,
  fromPath: string,
  candidates: readonly string[],
): string | undefined {
  if (candidates.length === 0) return undefined
  const files = new Map(candidates.map((path) => [linkKey(path), path]))
  const folder = linkKey(folderOf(fromPath))
  const target = linkKey(link.target)
  if (link.kind === 'recipe') {
    const names = ['.cook', '', '.menu'].map((extension) => target + extension)
    return firstFound(foldersUpFrom(folder), (base) => firstFound(names, (name) => fileAt(files, base, name)))
  }
  const extensions = extensionOf(target) ? ['', ...impliedExtensions] : [...impliedExtensions, '']
  return firstFound(extensions, (extension) => locate(files, folder, target + extension, link.kind))
}

/** A folder and each one above it, ending with the root. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder]
  for (let above = folder; above !== ''; folders.push(above)) above = folderOf(above)
  return folders
}

/** The path that `relative` names from `folder`, or undefined if it climbs out of the library. */
export function followPath(folder: string, relative: string): string | undefined {
  const segments = folder === '' ? [] : folder.split('/')
  for (const segment of relative.split('/')) {
    if (segment === '..' && segments.pop() === undefined) return undefined
    if (segment !== '..' && segment !== '.' && segment !== '') segments.push(segment)
  }
  return segments.join('/')
}

export function isExplicitlyRelative(target: string): boolean {
  return /^\.\.?\//.test(target)
}

type PathsByKey = ReadonlyMap<string, string>

function locate(files: PathsByKey, folder: string, name: string, kind: Link['kind']): string | undefined {
  if (isExplicitlyRelative(name)) return fileAt(files, folder, name)
  if (name.startsWith('/')) return fileAt(files, '', name)
  // To every Markdown tool a bare path is relative; to Obsidian a wikilink that spells a whole path means that file.
  const bases = kind === 'markdown' ? [folder, ''] : ['', folder]
  return firstFound(bases, (base) => fileAt(files, base, name)) ?? shortestEndingIn(files, `/${name}`)
}

function fileAt(files: PathsByKey, folder: string, relative: string): string | undefined {
  return files.get(followPath(folder, relative) ?? '')
}

function shortestEndingIn(files: PathsByKey, ending: string): string | undefined {
  let best: string | undefined
  for (const [key, path] of files) {
    if (key.endsWith(ending) && (!best || (path.length - best.length || comparePaths(path, best)) < 0)) best = path
  }
  return best
}

function firstFound(options: readonly string[], find: (option: string) => string | undefined): string | undefined {
  for (const option of options) {
    const found = find(option)
    if (found !== undefined) return found
  }
  return undefined
}
