// Files from the person's device, by a drop or the system's chooser.
import { privateByName } from '@stockpot/core'

export interface Picked {
  /** With the folders that it lay in, from the one that was picked. */
  path: string
  /** Called only when the file's turn comes, so that one unreadable file stops no other. */
  read(): Promise<File>
}

export const isRulesFile = (path: string): boolean => /(?:^|\/)\.(?:git|stockpot)ignore$/.test(path)

/** `.git`, `.obsidian`, `.DS_Store` and the like belong to other programs. Files of ignore rules are read, but not sent. */
const isHidden = (path: string): boolean =>
  path.split('/').some((name) => privateByName(name) === 'dot' && !isRulesFile(name))

export function choose(
  options: Partial<Pick<HTMLInputElement, 'multiple' | 'webkitdirectory' | 'accept'>>,
): Promise<Picked[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options })
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      const all = [...(input.files ?? [])].map((file) => ({
        path: file.webkitRelativePath || file.name,
        read: async () => file,
      }))
      resolve(all.filter(({ path }) => !isHidden(path)))
    }
    input.click()
  })
}

async function filesUnder(entry: FileSystemEntry): Promise<Picked[]> {
  if (isHidden(entry.name)) return []
  if (entry.isFile) {
    const read = (): Promise<File> => new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle))
    return [{ path: entry.fullPath.slice(1), read }]
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const found: Picked[][] = []
  // A reader hands out a hundred entries at a time, and then none.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle))
    if (entries.length === 0) return found.flat()
    for (const inner of entries) found.push(await filesUnder(inner))
  }
}

/** Must be called while the drop event is being handled: afterwards the browser empties `transfer`. */
export async function dropped(transfer: DataTransfer): Promise<Picked[]> {
  const all = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry()
    const file = item.getAsFile()
    if (entry) return filesUnder(entry)
    return file ? [{ path: file.name, read: async () => file }] : []
  })
  return (await Promise.all(all)).flat()
}
