import { mkdir, readFile } from 'node:fs/promises'
import type { ChangePage, ExportView, FileEntry } from '@stockpot/core'
import { count, fileRoute, isRefusal, makeIgnore, messageOf, quote, StockpotError, shapesNotice } from '@stockpot/core'
import { localPath, replaceFile } from '@stockpot/sync'
import type { Target } from '../target.ts'
import { Tally } from './tally.ts'

const ignore = makeIgnore([])

const AT_ONCE = 8

/** Resolves to whether every file could be written. */
export async function exportLibrary(target: Target, folder: string, view: ExportView): Promise<boolean> {
  const withProposed = view === 'stored' || view === 'accepted'
  const files = (await listFiles(target)).filter(({ proposed }) => withProposed || !proposed)
  await mkdir(folder, { recursive: true }).catch((error) => {
    throw new StockpotError('invalid', `Cannot use ${folder} as a folder (${messageOf(error)}). Choose another.`)
  })
  const tally = new Tally('Exporting', files.length)
  const waiting = files.toReversed()
  const work = async (): Promise<void> => {
    while (waiting.length > 0) {
      const { path, size, other_shapes } = waiting.pop() as FileEntry
      await tally.attempt(path, async () => {
        const notice = other_shapes && `It ${shapesNotice(other_shapes)} Only \`stockpot backup\` copies that content.`
        if (notice && size === 0) throw new StockpotError('invalid', notice)
        await exportFile(target, folder, path, view)
        if (notice) tally.warn(`Exported only the text of ${path}: ${notice}`)
      })
    }
  }
  const workers = Array.from({ length: AT_ONCE }, work)
  try {
    await Promise.all(workers)
  } finally {
    waiting.length = 0
    await Promise.allSettled(workers)
    tally.end()
  }
  const skipped = tally.failures > 0 ? ` (${tally.failures.toLocaleString('en')} skipped)` : ''
  tally.say(`Exported ${count(files.length - tally.failures, 'file')} from ${target.name} to ${folder}${skipped}.`)
  return tally.failures === 0
}

async function listFiles({ remote }: Target): Promise<FileEntry[]> {
  const files = new Map<number, FileEntry>()
  let page: ChangePage | undefined
  do {
    page = await remote.json<ChangePage>('GET', '/api/changes', { query: { limit: 1000, cursor: page?.cursor } })
    for (const change of page.changes) {
      if ('removed' in change) files.delete(change.id)
      else files.set(change.id, change)
    }
  } while (page.more)
  return [...files.values()]
}

async function exportFile({ remote }: Target, folder: string, path: string, view: ExportView): Promise<void> {
  // What is written into .git or .obsidian, other programs would run.
  const reserved = path.split('/').find((name) => name.startsWith('.') && ignore(name) === 'built-in')
  if (reserved) throw new StockpotError('invalid', `${quote(reserved)} is another program's. Rename it in the library.`)
  const bytes = await remote.bytes(fileRoute(path), { query: { view } }).catch(async (error) => {
    if (!isRefusal(error, 'unavailable') || error.details?.inUse) throw error
    // While the server answers, the rest of a damaged store may still be got out.
    if (error.cause) await remote.json('GET', '/api/session')
    throw new StockpotError(
      'not_found',
      error.cause ? 'Its download was cut short. Run `stockpot doctor`.' : error.message,
    )
  })
  const file = localPath(folder, path)
  const present = await readFile(file).catch(() => undefined)
  if (!present?.equals(bytes)) await replaceFile(file, bytes)
}
