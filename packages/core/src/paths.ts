import { quote, StockpotError } from './errors.ts'
import { normalize } from './unicode.ts'

/** Far past any file system's longest path, and refused before it is looked at, even for reading. */
const LONGEST_INPUT = 8192

/** A path as Stockpot stores it: relative, `/`-separated and NFC. Refuses anything that could mean something else. */
export function normalizePath(input: string): string {
  if (input.length > LONGEST_INPUT) {
    const message = `The path ${quote(input, 20)} is over the limit (STOCKPOT_LIMIT_PATH_BYTES, at most ${LONGEST_INPUT}).`
    throw new StockpotError('too_large', `${message} Give a shorter one.`, { limit: 'pathBytes' })
  }
  const path = normalize(input).replace(/^\.?\//, '')
  const fault = faultOf(path)
  if (fault) throw new StockpotError('invalid', `The path ${quote(input)} ${fault}. Give one like "mains/dal.cook".`)
  return path
}

function faultOf(path: string): string | undefined {
  if (path === '') return 'is empty'
  if (/\p{Cc}/u.test(path)) return 'holds a control character'
  if (!path.isWellFormed()) return 'holds half a character'
  const segments = path.split('/')
  if (segments.includes('')) return 'has an empty segment'
  // Windows reads a backslash as a separator, so "..\" would climb out of an exported folder there.
  if (path.split(/[/\\]/).includes('..')) return 'holds ".."'
  if (segments.includes('.')) return 'has "." as a segment'
  return undefined
}

/** A folder, as a path without a closing slash. The root is the empty string. */
export function normalizeFolder(input: string): string {
  const folder = input.replace(/\/$/, '')
  return folder === '' || folder === '.' ? '' : normalizePath(folder)
}

/** Equal for two names that differ only in letter case or Unicode form. */
export function pathKey(path: string): string {
  // A Greek sigma has two lower-case forms, chosen by what follows it.
  return normalize(path.toLowerCase().replaceAll('ς', 'σ'))
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

/** The extension in lower case, with its dot, or the empty string. */
export function extensionOf(path: string): string {
  const name = nameOf(path)
  const dot = name.lastIndexOf('.')
  return dot > 0 ? name.slice(dot).toLowerCase() : ''
}

/** The file's name without its extension. */
export function stemOf(path: string): string {
  const name = nameOf(path)
  const dot = name.lastIndexOf('.')
  return dot > 0 ? name.slice(0, dot) : name
}

export function joinPath(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`
}

/** Whether `path` lies under `folder`, at any depth and in any letter case. */
export function isInside(path: string, folder: string): boolean {
  return folder === '' || pathKey(path).startsWith(`${pathKey(folder)}/`)
}

/** The order of every list of paths: by code unit, so that it is the same in every locale. */
export function comparePaths(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}
