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

/** Finds the files that links lead to, among the paths that it is given. No look-up takes longer for their number. */
export class LinkResolver {
  private readonly byName = new Map<string, Namesakes>()

  constructor(paths: Iterable<string> = []) {
    for (const path of paths) this.add(path)
  }

  add(path: string): void {
    const key = nameKey(path)
    const files = this.byName.get(key) ?? new Namesakes()
    this.byName.set(key, files)
    files.add(path)
  }

  resolve(link: Pick<Link, 'kind' | 'target'>, fromPath: string): string | undefined {
    const files = this.byName.get(nameKey(link.target))
    if (!files) return undefined
    const folder = linkKey(folderOf(fromPath))
    const target = linkKey(link.target)
    // A card counts from the root of its vault, which may be a folder of the library.
    if (link.kind === 'canvas') return firstFound(foldersUpFrom(folder).reverse(), (base) => files.at(base, target))
    if (link.kind === 'recipe') {
      const nearest = (extensions: string[]): string | undefined =>
        firstFound(foldersUpFrom(folder), (base) =>
          firstFound(extensions, (extension) => files.at(base, target + extension)),
        )
      // A name does not tell a recipe in Markdown from a note, so none stands in the way of a file that is surely one.
      return nearest(['.cook', '.cook.md', '', '.menu']) ?? nearest(['.md'])
    }
    const extensions = extensionOf(target) ? ['', ...impliedExtensions] : [...impliedExtensions, '']
    return firstFound(extensions, (extension) => locate(files, folder, target + extension, link.kind))
  }
}

/** The files that share one name key. */
class Namesakes {
  private readonly byPath = new Map<string, string>()
  /** The shortest path for each run of last segments. */
  readonly byEnding = new Map<string, string>()

  add(path: string): void {
    const key = linkKey(path)
    if (!this.byPath.has(key)) this.byPath.set(key, path)
    for (let start = key.indexOf('/') + 1; start > 0; start = key.indexOf('/', start) + 1) {
      const best = this.byEnding.get(key.slice(start))
      if (!best || (path.length - best.length || comparePaths(path, best)) < 0)
        this.byEnding.set(key.slice(start), path)
    }
  }

  at(folder: string, relative: string): string | undefined {
    return this.byPath.get(followPath(folder, relative) ?? '')
  }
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

function locate(files: Namesakes, folder: string, name: string, kind: Link['kind']): string | undefined {
  if (isExplicitlyRelative(name)) return files.at(folder, name)
  if (name.startsWith('/')) return files.at('', name)
  // To every Markdown tool a bare path is relative; to Obsidian a wikilink that spells a whole path means that file.
  const bases = kind === 'markdown' ? [folder, ''] : ['', folder]
  return firstFound(bases, (base) => files.at(base, name)) ?? files.byEnding.get(name)
}

function firstFound(options: readonly string[], find: (option: string) => string | undefined): string | undefined {
  for (const option of options) {
    const found = find(option)
    if (found !== undefined) return found
  }
  return undefined
}
