import { lstat, type Stats } from 'node:fs'
import { access } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import {
  comparePaths,
  folderOf,
  type Ignore,
  isRefusal,
  joinPath,
  messageOf,
  nameOf,
  normalizePath,
  StockpotError,
} from '@stockpot/core'
import fastGlob from 'fast-glob'
import type { LeftOut } from './left-out.ts'

export interface LocalFile {
  /** As the file system spells it: relative and `/`-separated, but perhaps NFD. */
  name: string
  /** As the library spells it. */
  path: string
  stats: Stats
}

export interface Problem {
  name: string
  message: string
}

export interface Scan {
  /** Sorted by path. Two may differ by case or Unicode form alone. */
  files: LocalFile[]
  folders: string[]
  /** What was skipped: unreadable entries, symbolic links, and names that the library cannot hold. */
  problems: Problem[]
  /** What the rules leave out. Nothing inside such a folder is listed. */
  leftOut: LeftOut[]
  /** The names of files that iCloud has taken off this device. They are among the `problems`. */
  evicted: string[]
}

type EntryType = Pick<Stats, 'isFile' | 'isDirectory' | 'isSymbolicLink'>

const statOf = promisify(lstat)

const STATS_AT_ONCE = 256
const LISTING = { dot: true, onlyFiles: false, followSymbolicLinks: false, objectMode: true } as const

/** Every regular file in a folder. `entering` hears of each folder before it is listed, the top one as ''. */
export async function scanFolder(folder: string, ignore: Ignore, entering?: (name: string) => void): Promise<Scan> {
  const root = resolve(folder)
  const scan: Scan = { files: [], folders: [], problems: [], leftOut: [], evicted: [] }
  const admits = (name: string, entry: EntryType): boolean => {
    const isFolder = entry.isDirectory()
    const reason = ignore(name, isFolder)
    if (reason) {
      const evicted = placeholderFor(name)
      if (evicted && !ignore(evicted)) scan.evicted.push(evicted)
      scan.leftOut.push({ name, isFolder, reason })
      return false
    }
    const message = faultOf(name, entry)
    if (message) scan.problems.push({ name, message })
    else if (entry.isDirectory()) scan.folders.push(name)
    return !message
  }
  const found: string[] = []
  // One level at a time, since a folder's own `.gitignore` decides which of its subfolders are entered.
  const walk = async (parent: string): Promise<void> => {
    entering?.(parent)
    const entries = await fastGlob('*', { ...LISTING, cwd: join(root, parent) }).catch((error) => {
      if (parent === '') throw error
      scan.problems.push({ name: parent, message: unreadable(error) })
      return []
    })
    const walks: Promise<void>[] = []
    for (const { name: own, dirent } of entries) {
      const name = joinPath(parent, own)
      if (!admits(name, dirent)) continue
      if (dirent.isDirectory()) walks.push(walk(name))
      else found.push(name)
    }
    await Promise.all(walks)
  }
  // fast-glob takes a folder that is missing for an empty one.
  await access(root)
    .then(() => walk(''))
    .catch((error) => {
      if (!error.syscall) throw error
      throw new StockpotError(
        'not_found',
        `Cannot read the folder ${root} (${error.code}). Check that it is there, and mounted.`,
      )
    })

  const describe = async (name: string): Promise<void> => {
    try {
      const stats = await statOf(join(root, name))
      if (stats.isFile()) scan.files.push({ name, path: normalizePath(name), stats })
    } catch (error) {
      const gone = (error as NodeJS.ErrnoException).code === 'ENOENT'
      if (!gone) scan.problems.push({ name, message: unreadable(error) })
    }
  }
  for (let at = 0; at < found.length; at += STATS_AT_ONCE) {
    await Promise.all(found.slice(at, at + STATS_AT_ONCE).map(describe))
  }
  const present = new Set(scan.evicted.length > 0 ? found : [])
  scan.evicted = scan.evicted.filter((name) => !present.has(name))
  for (const name of scan.evicted)
    scan.problems.push({ name, message: 'It is in iCloud only. Download it to sync it.' })
  scan.leftOut.sort((a, b) => comparePaths(a.name, b.name))
  scan.files.sort((a, b) => comparePaths(a.path, b.path))
  scan.problems.sort((a, b) => comparePaths(a.name, b.name))
  return scan
}

/** The file that an iCloud placeholder, `.NAME.icloud`, stands for. */
export function placeholderFor(name: string): string | undefined {
  const [, own] = /^\.(.+)\.icloud$/.exec(nameOf(name)) ?? []
  return own && joinPath(folderOf(name), own)
}

export function unreadable(error: unknown): string {
  return `It cannot be read (${(error as NodeJS.ErrnoException).code ?? messageOf(error)}). Check its permissions.`
}

/** Why an entry cannot go into the library, if it cannot. */
export function faultOf(name: string, entry: EntryType): string | undefined {
  if (entry.isSymbolicLink()) return 'It is a symbolic link, and those are never followed.'
  if (!entry.isFile() && !entry.isDirectory()) return 'It is neither a file nor a folder.'
  if (name.includes('\uFFFD')) return 'Its name is not valid UTF-8. Rename it.'
  if (/[\u2028\u2029]/.test(name)) return 'Its name holds a line break. Rename it.'
  try {
    normalizePath(name)
    return undefined
  } catch (error) {
    if (isRefusal(error)) return error.message
    throw error
  }
}
