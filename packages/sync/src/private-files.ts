// Takes dot files and keys that a folder once sent out of the library again. The folder's own files are not touched.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { FileEntry } from '@stockpot/core'
import { count, hasPrivateName } from '@stockpot/core'
import type { Disk } from './disk.ts'
import { someOf } from './left-out.ts'

/** Whether the rules leave a path out, and its name alone would. */
export function isPrivate({ ignore }: Pick<Disk, 'ignore'>, path: string): boolean {
  return hasPrivateName(path) && ![undefined, 'built-in'].includes(ignore(path))
}

/** The library's files that this folder has too, and leaves out. */
export function findLeftOut(disk: Disk, entries: Iterable<FileEntry>): FileEntry[] {
  return [...entries].filter(
    ({ path }) =>
      ![undefined, 'built-in'].includes(disk.ignore(path)) && existsSync(join(disk.root, disk.nameFor(path))),
  )
}

export function describeWithdrawn(entries: readonly FileEntry[]): string {
  const ids = entries.length > 20 ? 'ID…' : entries.map(({ id }) => id).join(' ')
  return (
    `Moved ${count(entries.length, 'file')} with private names to the library's trash (${someOf(entries.map(({ path }) => path))}). ` +
    `They are untouched in every synced folder. To delete them for good, run \`stockpot trash purge ${ids}\`; ` +
    '`stockpot trash list` shows the ids. Anyone who could read the library may have seen them, so replace any key or password.'
  )
}

export function describeStillShared(entries: readonly FileEntry[]): string {
  return (
    `The library still holds ${count(entries.length, 'file')} that this folder leaves out (${someOf(entries.map(({ path }) => path))}). ` +
    'To remove them, delete them there, and then run `stockpot trash purge`. The files here stay.'
  )
}
