import type { FileEntry } from '@stockpot/core'
import { folderOf, isImagePath, nameOf, pathKey, recipeStemOf } from '@stockpot/core'

export type FileLocation = Pick<FileEntry, 'id' | 'path' | 'kind'>

export interface Folder {
  path: string
  folders: Folder[]
  files: FileLocation[]
  /** The files in it, at any depth. */
  size: number
}

/** Every folder by its `pathKey`, with its contents in the order that people expect. The root's key is "". */
export type Tree = ReadonlyMap<string, Folder>

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' })
const byPath = (a: { path: string }, b: { path: string }): number => collator.compare(nameOf(a.path), nameOf(b.path))

export function buildTree(places: readonly FileLocation[]): Tree {
  const tree = new Map<string, Folder>([['', { path: '', folders: [], files: [], size: 0 }]])
  const folderAt = (path: string): Folder => {
    const known = tree.get(pathKey(path))
    if (known) return known
    const folder = { path, folders: [], files: [], size: 0 }
    tree.set(pathKey(path), folder)
    folderAt(folderOf(path)).folders.push(folder)
    return folder
  }
  const finish = (folder: Folder): number => {
    folder.folders.sort(byPath)
    folder.files.sort((a, b) => Number(a.kind === 'attachment') - Number(b.kind === 'attachment') || byPath(a, b))
    folder.size = folder.folders.reduce((size, inner) => size + finish(inner), folder.files.length)
    return folder.size
  }
  for (const place of places) folderAt(folderOf(place.path)).files.push(place)
  finish(folderAt(''))
  return tree
}

export type Row = { depth: number; position: number; siblings: number } & ({ folder: Folder } | { file: FileLocation })

/**
 * The rows that show when the folders with these keys are open. Pictures would double every recipe, and the shopping
 * list has a page of its own, so they stay out.
 */
export function visibleRows(tree: Tree, open: ReadonlySet<string>): Row[] {
  const rows: Row[] = []
  const walk = ({ folders, files: all }: Folder, depth: number): void => {
    const files = all.filter(({ path }) => !isImagePath(path) && !nameOf(path).startsWith('.shopping-'))
    const siblings = folders.length + files.length
    let position = 0
    for (const folder of folders) {
      rows.push({ depth, position: ++position, siblings, folder })
      if (open.has(pathKey(folder.path))) walk(folder, depth + 1)
    }
    for (const file of files) rows.push({ depth, position: ++position, siblings, file })
  }
  const root = tree.get('')
  if (root) walk(root, 0)
  return rows
}

/** The folders that lead to `path`, outermost first, without the root. */
export function ancestorsOf(path: string): string[] {
  const folder = folderOf(path)
  return folder === '' ? [] : [...ancestorsOf(folder), folder]
}

/** A file's name as lists show it: the icon already tells a recipe from a note. */
export function displayName(path: string): string {
  return nameOf(recipeStemOf(path))
}
