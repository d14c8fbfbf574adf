// Folders of made-up notes on disk, which are removed when the benchmark ends.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { note, notePath } from './notes.js'

const folders = []
process.on('exit', () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true })
})

/** A new folder of `count` files. `fileAt` gives the path and the text of each. */
export function folderOf(count, fileAt) {
  const folder = mkdtempSync(join(tmpdir(), 'stockpot-notes-'))
  folders.push(folder)
  for (let index = 0; index < count; index++) {
    const [path, text] = fileAt(index)
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
  }
  // Otherwise a server's next flush to disk would wait for these files too.
  execFileSync('sync')
  return folder
}

export const folderOfNotes = (count, prefix = '') =>
  folderOf(count, (index) => [join(prefix, notePath(index)), note(index, count)])
