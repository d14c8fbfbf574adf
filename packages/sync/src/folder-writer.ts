// Every change that sync makes to a folder. None of them can take the place of bytes that sync has not seen.
import { existsSync, linkSync, lstatSync, mkdirSync, readFileSync, renameSync, rmdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { extensionOf, folderOf, joinPath, nameOf, stemOf } from '@stockpot/core'
import { type Fingerprint, hashOf, identityOf, stampOf } from './disk.ts'
import { flushFolder, localPath, stageFile, temporaryBeside } from './local-paths.ts'

const TRASH_FOLDER = '.trash'
/** Leaves room for a number within the 255 bytes of a name. */
const LONGEST_STEM_BYTES = 200

/** Either is empty where it cannot be relied on, as when another program has replaced the file already. */
type Placed = Pick<Fingerprint, 'stamp' | 'identity'>

export class FolderWriter {
  private readonly unflushed = new Set<string>()

  constructor(
    private readonly root: string,
    private readonly staging: string,
  ) {}

  /**
   * Puts bytes at a name, if what is there has the hash `expected`, or if nothing is. Resolves to undefined if it did
   * not. The file's stamp is empty unless any later write is sure to change it.
   */
  async put(name: string, bytes: Uint8Array, expected?: string): Promise<Placed | undefined> {
    const target = localPath(this.root, name)
    const attempt = async (near: string): Promise<Placed | undefined> => {
      const staged = await stageFile(target, bytes, temporaryBeside(near))
      try {
        localPath(this.root, name)
        const { ino, mtimeMs } = lstatSync(staged)
        const placed = expected === undefined ? moveToFree(staged, target) : await swap(staged, target, expected)
        if (!placed) return undefined
        // Removing a second name changes the stamp too.
        rmSync(staged, { force: true })
        const now = lstatSync(target, { throwIfNoEntry: false })
        if (now?.ino !== ino || now.mtimeMs !== mtimeMs) return { stamp: '', identity: '' }
        const isFine = now.ctimeMs > mtimeMs && !Number.isInteger(mtimeMs)
        return { stamp: isFine ? stampOf(now) : '', identity: identityOf(now) }
      } finally {
        rmSync(staged, { force: true })
      }
    }
    this.touch(name)
    // Files are staged out of sight, except for a part of the folder that is another file system.
    return attempt(join(this.staging, 'file')).catch((error) => {
      if (error.code === 'EXDEV') return attempt(target)
      throw error
    })
  }

  /** Renames a file unless the name is taken, and removes the folders that this leaves empty. */
  move(from: string, to: string): boolean {
    const [source, target] = [localPath(this.root, from), localPath(this.root, to)]
    const taken = lstatSync(target, { throwIfNoEntry: false })
    // Where case is ignored, a file is found under its new spelling already.
    if (taken && (taken.ino !== lstatSync(source).ino || taken.nlink > 1)) return false
    mkdirSync(dirname(target), { recursive: true })
    renameSync(source, target)
    for (const name of [from, to]) this.touch(name)
    let folder = folderOf(from)
    while (folder !== '' && removeIfEmpty(join(this.root, folder))) folder = folderOf(folder)
    return true
  }

  /** `name`, or else "name (2)" and so on: the first that is not on disk and not `taken`. */
  freeName(name: string, taken: (name: string) => boolean = () => false): string {
    const ending = nameOf(name).slice(nameOf(name).length - extensionOf(name).length)
    const letters = [...stemOf(name)]
    while (Buffer.byteLength(letters.join('') + ending) > LONGEST_STEM_BYTES && letters.length > 1) letters.pop()
    let free = name
    for (let number = 2; existsSync(join(this.root, free)) || taken(free); number++) {
      free = joinPath(folderOf(name), `${letters.join('')} (${number})${ending}`)
    }
    return free
  }

  /** Where in the folder's trash a file goes. Nothing there is ever replaced. */
  trashName(name: string): string {
    return this.freeName(joinPath(TRASH_FOLDER, name))
  }

  /** Makes the changes so far survive a power cut. The state must not run ahead of the files. */
  async flush(): Promise<void> {
    const folders = [...this.unflushed]
    this.unflushed.clear()
    for (const folder of folders) await flushFolder(join(this.root, folder))
  }

  private touch(name: string): void {
    for (let path = name; path !== ''; path = folderOf(path)) this.unflushed.add(folderOf(path))
  }
}

export function removeIfEmpty(folder: string): boolean {
  try {
    rmdirSync(folder)
    return true
  } catch {
    return false
  }
}

/** False if the file system has no hard links. */
function tryLink(from: string, to: string): boolean {
  try {
    linkSync(from, to)
    return true
  } catch (error) {
    if (['EPERM', 'ENOTSUP', 'ENOSYS', 'EISDIR', 'EINVAL'].includes((error as NodeJS.ErrnoException).code ?? ''))
      return false
    throw error
  }
}

/** A link, unlike a rename, fails if the name is taken. */
function moveToFree(staged: string, target: string): boolean {
  try {
    if (tryLink(staged, target)) return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false
    throw error
  }
  if (existsSync(target)) return false
  renameSync(staged, target)
  return true
}

/**
 * No system call replaces a file only if it is unchanged. So the last look and the rename follow each other at once,
 * and the old file keeps a second name for a moment: if an editor had it open and writes to it, it is put back.
 */
async function swap(staged: string, target: string, expected: string): Promise<boolean> {
  const held = `${staged}.old.tmp`
  try {
    const linked = tryLink(target, held)
    const before = stampOf(lstatSync(target))
    if (hashOf(readFileSync(target)) !== expected || stampOf(lstatSync(target)) !== before) return false
    renameSync(staged, target)
    if (!linked) return true
    const { ino } = lstatSync(target)
    await new Promise((resolve) => setTimeout(resolve, 10))
    if (hashOf(readFileSync(held)) === expected || lstatSync(target).ino !== ino) return true
    renameSync(held, target)
    return false
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false
    throw error
  } finally {
    rmSync(held, { force: true })
  }
}
