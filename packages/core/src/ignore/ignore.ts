// Decides which files of a folder are left out, and why.
import { folderOf, nameOf, pathKey } from '../paths.ts'
import { privateByName } from '../private-names.ts'
import { IgnoreRules } from './rules.ts'

export const IGNORE_FILE = '.stockpotignore'
export const GIT_IGNORE_FILE = '.gitignore'

/** Names that are left out at any depth. Nothing can let them in again, so no server can write into `.git`. */
const builtInNames = [
  // Other programs' state, and our own.
  ...['.git', '.hg', '.svn', '.jj', '.obsidian', '.trash', '.stockpot', IGNORE_FILE, 'node_modules'],
  ...['.idea', '.vscode', '.stfolder', '.stversions', '.stignore', '.dropbox', '.dropbox.cache', '.env'],
  // What operating systems leave.
  ...['.DS_Store', '._*', '.Trashes', '.Trash-*', '.Spotlight-V100', '.fseventsd', '.*.icloud', '.directory'],
  ...['Thumbs.db', 'desktop.ini', '$RECYCLE.BIN', 'System Volume Information', 'lost+found', '@eaDir'],
  ...['.nfs????????*', '.fuse_hidden*'],
  // Swap, lock, backup and half-written files. Vim writes "4913" to see whether it may.
  ...['*.swp', '*.swo', '*.swx', '.*.sw?', '4913', '*~', '.#*', '\\#*#', '*.kate-swp', '.~lock.*', '~$*', '*.bak'],
  ...['*.tmp', '*.tmp.[0-9]*', '*.temp', '*.crswap', '*.crdownload', '*.part', '.goutputstream-*', '*___jb_???___'],
  // What merges and other sync tools leave after a conflict.
  ...['*.orig', '*.rej', '*.sync-conflict-*', '*conflicted copy*'],
  ...['BACKUP', 'BASE', 'LOCAL', 'REMOTE'].map((side) => `*_${side}_[0-9]*`),
]

export type IgnoreReason = 'built-in' | 'listed' | 'dot' | 'secret' | 'git' | 'formerly-git'

/** Why a path is left out, by its own name or by that of a folder above it. Undefined if it is not. */
export type Ignore = (path: string, isFolder?: boolean) => IgnoreReason | undefined

/** The rules of a folder, given the lines of its `.stockpotignore` and git's rules. */
export function makeIgnore(lines: readonly string[], git?: Ignore): Ignore {
  // Rules remember every name that they were asked about, so these are not shared.
  const builtIn = new IgnoreRules(builtInNames)
  const listed = new IgnoreRules(lines)
  // `!.ssh/config` reaches into a folder that is otherwise left out. `!*.md` does not.
  const reachingLines = lines.filter((line) => /^!\/?[^/*]+\/[^/\s]/.test(line))
  const reaching = new IgnoreRules(reachingLines)
  const reached = reachingLines.map((line) => pathKey(line.replace(/^!\/?|\/\s*$/g, '').replace(/\\(.)/g, '$1')))

  const reasonFor = (name: string, isFolder: boolean): IgnoreReason | undefined => {
    const path = name.normalize('NFC')
    const above = name.includes('/') ? reasonForFolder(folderOf(name)) : undefined
    if (above === 'built-in' || builtIn.test(nameOf(path), false)) return 'built-in'
    if (above === 'listed') return above
    const own = listed.test(path, isFolder)
    if (own === false && (!above || reaching.test(path, isFolder) === false)) return undefined
    if (own) return 'listed'
    return privateByName(nameOf(path)) ?? above ?? git?.(name, isFolder)
  }
  const reasonForFolder = memoized((folder) => reasonFor(folder, true))

  return (name, isFolder = false) => {
    if (!isFolder) return reasonFor(name, false)
    const reason = reasonForFolder(name)
    const isEntered =
      reason !== 'built-in' && reason !== 'listed' && reached.some((line) => line.startsWith(`${pathKey(name)}/`))
    return isEntered ? undefined : reason
  }
}

function memoized<T>(make: (key: string) => T): (key: string) => T {
  const made = new Map<string, T>()
  return (key) => {
    if (!made.has(key)) made.set(key, make(key))
    return made.get(key) as T
  }
}
