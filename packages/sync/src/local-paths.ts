import { randomBytes } from 'node:crypto'
import { lstatSync } from 'node:fs'
import { lstat, mkdir, open, rename, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { normalizePath, quote, StockpotError } from '@stockpot/core'

const LONGEST_NAME_BYTES = 255
const windowsDevice = /^(?:con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]|conin\$|conout\$) *(?:\.|$)/i

/** Why a system cannot hold a path, if it cannot. */
export function nameFault(path: string, platform: string = process.platform): string | undefined {
  for (const name of path.split('/')) {
    if (Buffer.byteLength(name) > LONGEST_NAME_BYTES) return `${quote(name)} is longer than ${LONGEST_NAME_BYTES} bytes`
    // HFS+ drops these from a name, which would turn a harmless-looking one into ".git".
    if (platform === 'darwin' && /^[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]|^\..*\p{Cf}/u.test(name)) {
      return `macOS may drop the invisible characters in ${quote(name)}`
    }
    if (platform !== 'win32') continue
    // "GIT~1" is the short name of ".git".
    if (/[<>:"|?*\\]|[. ]$|^[^.]{1,6}~\d(?:\.|$)/.test(name) || windowsDevice.test(name)) {
      return `Windows does not allow the name ${quote(name)}`
    }
  }
  return undefined
}

/**
 * Where a library path lies in a folder. Refuses one that this system cannot hold, and one that would lead outside,
 * by its spelling or through a symbolic link. Calls that are made together may share `checked`, the folders found sound.
 */
export function localPath(folder: string, path: string, checked?: Set<string>): string {
  const refuse = (cause: string): never => {
    throw new StockpotError('invalid', `${quote(path, 200)} cannot be written here: ${cause}. Rename one of them.`)
  }
  if (normalizePath(path) !== path.normalize('NFC')) refuse('it is not a relative path')
  const fault = nameFault(path)
  if (fault) throw new StockpotError('invalid', `${fault}. Rename it in the library.`)
  const names = path.split('/')
  for (let depth = 1; depth <= names.length; depth++) {
    const here = names.slice(0, depth).join('/')
    if (depth < names.length && checked?.has(here)) continue
    const stats = lstatSync(join(folder, here), { throwIfNoEntry: false })
    if (!stats) break
    if (stats.isSymbolicLink()) refuse(`${quote(here)} is a symbolic link`)
    if (depth < names.length && !stats.isDirectory()) refuse(`${quote(here)} is not a folder`)
    if (depth === names.length && !stats.isFile()) refuse('something that is not a file has that name')
    if (depth < names.length) checked?.add(here)
  }
  return join(folder, path)
}

/** A name beside `file` that sync, import and Obsidian all ignore. */
export function temporaryBeside(file: string): string {
  return join(dirname(file), `.stockpot-${randomBytes(6).toString('hex')}.tmp`)
}

/** Writes bytes to disk under a temporary name, with the owner and permissions of `file`. Resolves to that name. */
export async function stageFile(
  file: string,
  bytes: Uint8Array | string,
  staged = temporaryBeside(file),
): Promise<string> {
  await mkdir(dirname(file), { recursive: true })
  const old = await lstat(file).catch(() => undefined)
  const handle = await open(staged, 'wx', old ? 0o600 : 0o666)
  try {
    await handle.writeFile(bytes)
    // Only root may give a file away, and some file systems have no permissions to set.
    if (old) await Promise.allSettled([handle.chown(old.uid, old.gid), handle.chmod(old.mode & 0o777)])
    await handle.datasync()
    return staged
  } catch (error) {
    await rm(staged, { force: true })
    throw error
  } finally {
    await handle.close()
  }
}

/** Makes or replaces a file, and the folders above it, so that a reader or a crash sees the old bytes or the new. */
export async function replaceFile(file: string, bytes: Uint8Array | string): Promise<void> {
  const staged = await stageFile(file, bytes)
  await rename(staged, file).catch(async (error) => {
    await rm(staged, { force: true })
    throw error
  })
}

/** Makes the renames in a folder survive a power cut, if it is still there. Windows and some network drives cannot. */
export async function flushFolder(folder: string): Promise<void> {
  const handle = await open(folder).catch(() => undefined)
  await handle?.sync().catch(() => {})
  await handle?.close()
}
