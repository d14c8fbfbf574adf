import { setImmediate } from 'node:timers/promises'
import type { ImportedFile } from '@stockpot/cooklang'
import type { ExportView, FileEntry } from '@stockpot/core'
import {
  asDocument,
  attachmentWarning,
  decodeFile,
  encodeFile,
  inBatches,
  isRefusal,
  type Principal,
  requireScope,
  StockpotError,
  viewOf,
} from '@stockpot/core'
import type { Inspector, Transaction, Writer } from '@stockpot/documents'
import { type FileRef, findFile, hashOf, lockFile, writablePath } from '@stockpot/documents'
import { CHUNK_BYTES, type FileRow, type Store } from '@stockpot/store'
import { fileEntry } from './entries.ts'
import { trashWithPictures } from './ties.ts'

/** A transaction holds up other changes, so an import is stored this much at a time. */
const BATCH = { files: 100, bytes: 512 * 1024 }

export interface IncomingFile {
  path: string
  bytes: Uint8Array
}

type Refusal = Pick<StockpotError, 'code' | 'message' | 'details'>

export type ImportResult = ImportedFile | { path: string; outcome: 'failed'; error: Refusal }

/** Documents and attachments alike: as bytes in and out, and into the trash. */
export class Files {
  /** The most that `stream` gives at a time. */
  readonly chunkBytes = CHUNK_BYTES

  constructor(
    private readonly store: Store,
    private readonly inspector: Inspector,
    private readonly writer: Writer,
  ) {}

  async find(principal: Principal, ref: FileRef): Promise<FileEntry> {
    requireScope(principal, 'recipes:read')
    return fileEntry(await findFile(this.store, principal, ref))
  }

  /** Part of an attachment that `find` gave, a chunk at a time. It goes on if the file is moved, replaced or trashed. */
  async *stream({ id, path }: FileEntry, from: number, to: number): AsyncGenerator<Uint8Array> {
    for (let at = from; at < to; ) {
      const chunk = await this.store.contents.chunkAt(id, at)
      if (!chunk?.length) throw new StockpotError('not_found', `${path} was deleted for good, or is damaged.`)
      yield chunk.subarray(0, to - at)
      at += chunk.length
      // SQLite answers at once, so a fast client would otherwise have the thread to itself.
      await setImmediate()
    }
  }

  /** A document comes in its own encoding and line ends. */
  async read(
    principal: Principal,
    ref: FileRef,
    view: ExportView = 'authored',
  ): Promise<FileEntry & { bytes: Uint8Array }> {
    requireScope(principal, 'recipes:read')
    const { store } = this
    const found = await findFile(store, principal, ref)
    if (found.kind === 'attachment') {
      const file = fileEntry(found)
      const chunks: Uint8Array[] = []
      for await (const chunk of this.stream(file, 0, file.size)) chunks.push(chunk)
      return { ...file, bytes: Buffer.concat(chunks) }
    }
    const { file, marked } = await this.inspector.inspect(principal, found.id)
    return { ...fileEntry(file), bytes: encodeFile(viewOf(marked, view), await store.files.formatOf(file.id)) }
  }

  /** Adds files, and never overwrites one. A file that is refused does not stop the rest. Results come in order. */
  async import(principal: Principal, incoming: readonly IncomingFile[]): Promise<ImportResult[]> {
    requireScope(principal, 'recipes:write')
    const results: ImportResult[] = []
    for (const batch of inBatches(incoming, BATCH, ({ bytes }) => bytes.length)) {
      results.push(...(await this.importBatch(principal, batch)))
    }
    return results
  }

  async trash(principal: Principal, id: number, kind?: FileRow['kind']): Promise<void> {
    requireScope(principal, 'recipes:write')
    await this.writer.run(principal, async (transaction) =>
      trashWithPictures(transaction, await lockFile(transaction, id, kind)),
    )
  }

  private async importBatch(principal: Principal, batch: IncomingFile[]): Promise<ImportResult[]> {
    const outcomes = await this.writer.transact(principal, async (transaction) => {
      await transaction.expect(batch.map(({ path }) => path))
      const outcomes: (ImportResult | FileRow)[] = []
      for (const file of batch) {
        // A refusal comes before anything of the file is written.
        outcomes.push(
          await add(transaction, file).catch((error): ImportResult => {
            if (!isRefusal(error) || error.code === 'unavailable') throw error
            return {
              path: file.path,
              outcome: 'failed',
              error: { code: error.code, message: error.message, details: error.details },
            }
          }),
        )
      }
      return outcomes
    })
    const results: ImportResult[] = []
    for (const [index, outcome] of outcomes.entries()) {
      results.push(
        'outcome' in outcome ? outcome : await this.compare(principal, outcome, batch[index] as IncomingFile),
      )
    }
    return results
  }

  private async compare(
    principal: Principal,
    { id, path, kind, hash }: FileRow,
    incoming: IncomingFile,
  ): Promise<ImportResult> {
    let same = hash === hashOf(incoming.bytes)
    if (kind === 'document') {
      const { file, marked, records } = await this.inspector.inspect(principal, id)
      const text = decodeFile(incoming.bytes)?.text
      if (file.proposed && text !== marked.text) {
        const message = `${path} is taken by a suggested new file (${[...records.keys()].join(', ')}). Reject that, and import this again.`
        return { path, outcome: 'failed', error: { code: 'conflict', message, details: { path } } }
      }
      same = text === marked.text || text === viewOf(marked, 'authored')
    }
    return { id, path, outcome: same ? 'unchanged' : 'kept' }
  }
}

/** Adds a file, or resolves to the one that already has its path. */
async function add(transaction: Transaction, incoming: IncomingFile): Promise<ImportedFile | FileRow> {
  const path = writablePath(transaction.principal, incoming.path)
  const occupant = await transaction.occupant(path)
  if (occupant) return occupant
  const decoded = asDocument(path, incoming.bytes)
  if (decoded) {
    const { file } = await transaction.createDocument(path, decoded.text, decoded.format)
    return { id: file.id, path, outcome: 'created' }
  }
  const { id } = await transaction.createAttachment(path, incoming.bytes)
  const warning = attachmentWarning(path, incoming.bytes)
  const advice = 'Mend the file, delete the attachment, and import it again.'
  return { id, path, outcome: 'created', ...(warning && { warning: `${warning} ${advice}` }) }
}
