import { readFile } from 'node:fs/promises'
import { count, fileRoute, inBatches, isRefusal, joinPath, normalizeFolder, StockpotError } from '@stockpot/core'
import { unreadable } from '@stockpot/sync'
import type { Target } from '../target.ts'
import { findSources, type Source } from './sources.ts'
import { Tally } from './tally.ts'

/** With base64, still under the 1 MB that proxies commonly allow a request. */
const BATCH = { files: 100, bytes: 512 * 1024 }

type Report = { files: Result[]; problems: { name: string; message: string; warning?: true }[] }
type ImportOutcome = 'created' | 'unchanged' | 'kept'
type Result =
  { path: string; outcome: ImportOutcome; warning?: string } | { outcome: 'failed'; error: { message: string } }

/** Resolves to whether every file could be taken. */
export async function importPaths(target: Target, paths: string[], into: string): Promise<boolean> {
  const folder = normalizeFolder(into)
  const links = paths.filter((path) => /^https?:\/\//i.test(path))
  const { sources, problems, notices } = await findSources(paths.filter((path) => !links.includes(path)))
  const tally = new Tally('Importing', sources.length + links.length)
  const upload = new Upload(target, folder, tally)
  for (const { name, message } of problems) tally.fail(name, message)
  try {
    for (const batch of inBatches(sources, BATCH, ({ named, size }) => (named ? Infinity : size)))
      await upload.send(batch)
    for (const link of links) await tally.attempt(link, () => upload.fetch(link))
  } finally {
    tally.end()
  }
  const { created, unchanged, kept } = upload.outcomes
  const others = [
    unchanged > 0 && `${unchanged.toLocaleString('en')} already there`,
    kept > 0 && `${kept.toLocaleString('en')} kept as the library has them`,
    tally.failures > 0 && `${tally.failures.toLocaleString('en')} skipped`,
  ].filter(Boolean)
  tally.say(`Imported ${count(created, 'file')} into ${target.name}${others.length ? ` (${others.join(', ')})` : ''}.`)
  for (const notice of notices) tally.say(notice)
  return tally.failures === 0
}

class Upload {
  readonly outcomes: Record<ImportOutcome, number> = { created: 0, unchanged: 0, kept: 0 }

  constructor(
    private readonly target: Target,
    private readonly folder: string,
    private readonly tally: Tally,
  ) {}

  async send(batch: Source[]): Promise<void> {
    if (batch.length > 1 && (await this.sendTogether(batch))) return
    for (const source of batch) await this.tally.attempt(source.file, () => this.sendAlone(source))
  }

  /** The server fetches it, so the link is subject to the server's guard. */
  async fetch(url: string): Promise<void> {
    const { files, problems } = await this.target.call<Report>('POST', '/api/import/url', { url, folder: this.folder })
    for (const result of files) {
      this.record({ file: url }, result)
      if (result.outcome === 'created') this.tally.say(`Added ${result.path}.`)
    }
    for (const problem of problems) this.tell(problem.name, problem)
  }

  /** False if the files must go one by one, to learn which of them is at fault. */
  private async sendTogether(batch: Source[]): Promise<boolean> {
    const contents = await Promise.all(batch.map(({ file }) => readFile(file, 'base64'))).catch(() => undefined)
    if (!contents) return false
    const files = batch.map(({ path }, index) => ({ path: joinPath(this.folder, path), base64: contents[index] }))
    try {
      const results = (await this.target.call<{ files: Result[] }>('POST', '/api/files', { files })).files
      for (const [index, result] of results.entries()) this.record(batch[index] as Source, result)
    } catch (error) {
      if (isRefusal(error, 'too_large')) return false
      throw error
    }
    this.tally.advance(batch.length)
    return true
  }

  private async sendAlone(source: Source): Promise<void> {
    const body = await readFile(source.file).catch((error) => {
      const isHuge = error.code === 'ERR_FS_FILE_TOO_LARGE'
      throw new StockpotError('invalid', isHuge ? 'It is too large for any library.' : unreadable(error))
    })
    if (!source.named) {
      return this.record(source, await this.target.call('PUT', fileRoute(joinPath(this.folder, source.path)), body))
    }
    const query = { name: source.path, folder: this.folder }
    const { files, problems } = await this.target.remote.json<Report>('POST', '/api/import', { query, body })
    for (const result of files) this.record(source, result)
    for (const problem of problems)
      this.tell(problem.name === source.path ? problem.name : `${problem.name} in ${source.file}`, problem)
  }

  private tell(name: string, { message, warning }: Report['problems'][number]): void {
    if (warning) this.tally.warn(`${name}: ${message}`)
    else this.tally.fail(name, message)
  }

  private record(source: Pick<Source, 'file'>, result: Result): void {
    if (result.outcome === 'failed') {
      this.tally.fail(source.file, result.error.message)
      return
    }
    this.outcomes[result.outcome]++
    if (result.warning) this.tally.warn(`${source.file}: ${result.warning}`)
    if (result.outcome === 'kept') {
      this.tally.say(`Kept the library's ${result.path}, which differs from ${source.file}.`)
    }
  }
}
