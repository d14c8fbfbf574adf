import type { FileFormat, Limits, Principal } from '@stockpot/core'
import { checkLimit, StockpotError } from '@stockpot/core'
import type { FileRow, NewEvent, Tables } from '@stockpot/store'
import { Draft } from './draft.ts'
import { hashOf } from './hash.ts'
import type { Indexer } from './indexer.ts'
import { Replica } from './replica.ts'
import type { Replicas } from './replicas.ts'

const emptySize = new Replica().size

/** A locked file, and how it stood when it was locked. `was` is undefined for one that this transaction made. */
export interface Held {
  file: FileRow
  was: FileRow | undefined
  draft?: Draft
}

/** One transaction over the library, by one principal. It checks no rights: its callers do. */
export class Transaction {
  readonly held = new Map<number, Held>()
  /** To be stored with it, beside those that follow from its suggestions. */
  readonly events: NewEvent[] = []
  /** Whether it has changed someone's folders. */
  movedGrants = false
  /** Whether changed documents are left stale, as typing leaves them, so that other writers wait less. */
  defersIndexing = false
  /** Whether what it does goes on record as its principal's, to be taken back. Decisions always do. */
  recordsChanges = true
  private sequenceNumber: number | undefined
  private hasNamesLock = false
  /** Paths that no file has had, and that can all be taken. */
  private unused = new Set<string>()

  constructor(
    private readonly replicas: Replicas,
    readonly indexers: readonly Indexer[],
    readonly limits: Limits,
    readonly tables: Tables,
    readonly principal: Principal,
  ) {}

  /** Locks files until the transaction ends. Lock all that you need in one call, before any path is taken. */
  async lock(ids: readonly number[]): Promise<FileRow[]> {
    for (const file of await this.tables.files.lock(ids.filter((id) => !this.held.has(id)))) {
      this.held.set(file.id, { file, was: { ...file } })
    }
    return ids.flatMap((id) => this.held.get(id)?.file ?? [])
  }

  /** A locked document, caught up with its log. */
  async open(file: FileRow): Promise<Draft> {
    const held = this.held.get(file.id)
    if (held?.file !== file || file.kind !== 'document') throw new Error(`${file.path} is not a locked document`)
    held.draft ??= new Draft(
      file,
      await this.replicas.take(this.tables, file.id, file.revision),
      await this.tables.suggestions.pendingIn(file.id),
      this.replicas.clientIdIn(file.id),
      await this.tables.threads.followedIn(file.id),
    )
    return held.draft
  }

  /** This transaction's place in the change feed. */
  async sequence(): Promise<number> {
    this.sequenceNumber ??= await this.tables.library.nextSequence()
    return this.sequenceNumber
  }

  /** Looks these paths up together, so that making files at them asks the store nothing more. */
  async expect(paths: readonly string[]): Promise<void> {
    if (paths.length < 2) return
    await this.lockNames()
    const { pathBytes, pathDepth } = this.limits
    const fitting = paths.filter((path) => path.length <= pathBytes && path.split('/').length <= pathDepth + 1)
    this.unused = new Set(await this.tables.files.unused(fitting))
  }

  /** Whether `expect` found that no file has ever had this path. */
  isUnused(path: string): boolean {
    return this.unused.has(path)
  }

  /** The file that has this path. The answer holds until the transaction ends. */
  async occupant(path: string): Promise<FileRow | undefined> {
    if (this.isUnused(path)) return undefined
    await this.lockNames()
    const file = await this.tables.files.byPath(path)
    return file && (this.held.get(file.id)?.file ?? file)
  }

  async createDocument(path: string, text: string, format: FileFormat = {}): Promise<Draft> {
    checkLimit(this.limits, 'documentBytes', Buffer.byteLength(text), `The size of ${path} in bytes`)
    const held = await this.insert('document', path)
    if (Object.keys(format).length > 0) await this.tables.files.setFormat(held.file.id, format)
    held.draft = new Draft(held.file, new Replica(), [], this.replicas.clientIdIn(held.file.id))
    held.draft.sizeAtStart = emptySize
    if (text !== '') held.draft.splice([{ at: 0, insert: text }])
    return held.draft
  }

  async createAttachment(path: string, bytes: Uint8Array): Promise<FileRow> {
    checkLimit(this.limits, 'attachmentBytes', bytes.length, `The size of ${path} in bytes`)
    const { file } = await this.insert('attachment', path)
    Object.assign(file, { size: bytes.length, hash: hashOf(bytes) })
    await this.tables.contents.put(file.id, bytes)
    return file
  }

  /** Gives locked files new paths, all at once, so that one may take a path that another leaves. It also restores. */
  async rename(moves: ReadonlyMap<FileRow, string>): Promise<void> {
    if (moves.size > 0) await this.lockNames()
    for (const file of moves.keys()) {
      if (file.deletedAt === null) await this.tables.files.leavePath(file, await this.sequence())
    }
    for (const [file, path] of moves) {
      await this.claim(path)
      Object.assign(file, { path, deletedAt: null, deletedBy: null })
      await this.tables.files.save(file)
    }
  }

  async trash(file: FileRow): Promise<void> {
    await this.lockNames()
    await this.tables.files.leavePath(file, await this.sequence())
    Object.assign(file, { deletedAt: Date.now(), deletedBy: this.principal.name })
    for (const indexer of this.indexers) await indexer.remove?.(this.tables, file)
  }

  /** Refuses a path that is taken, too long, or that no file system could hold beside the others. */
  async checkFree(path: string): Promise<void> {
    const { limits } = this
    checkLimit(limits, 'pathBytes', Buffer.byteLength(path), 'The length of the path in bytes')
    checkLimit(limits, 'pathDepth', path.split('/').length - 1, 'The number of folders in the path')
    if (this.isUnused(path)) return
    const refuse = (cause: string): never => {
      throw new StockpotError('conflict', `${cause}. Choose another path.`, { path })
    }
    await this.lockNames()
    const found = await this.tables.files.inTheWayOf(path)
    if (!found) return
    const file = this.held.get(found.id)?.file ?? found
    const deeper = found.path.split('/').length - path.split('/').length
    if (deeper > 0) refuse(`${path} is a folder`)
    if (deeper < 0) refuse(`${found.path} is a file, so it cannot hold ${path}`)
    refuse(`${file.path} already exists${file.proposed ? ', as a suggested new file' : ''}`)
  }

  private async claim(path: string): Promise<void> {
    await this.checkFree(path)
    // Any other path may be in the way of those that were expected.
    if (!this.unused.delete(path)) this.unused.clear()
  }

  /** From now on no other transaction can take or leave a path. */
  private async lockNames(): Promise<void> {
    if (!this.hasNamesLock) await this.tables.library.lock('names')
    this.hasNamesLock = true
  }

  private async insert(kind: FileRow['kind'], path: string): Promise<Held> {
    await this.claim(path)
    const fields = {
      kind,
      path,
      revision: 0,
      stale: false,
      sequence: 0,
      pending: 0,
      proposed: false,
      size: 0,
      hash: '',
      updatedAt: Date.now(),
      deletedAt: null,
      deletedBy: null,
    }
    const file = await this.tables.files.insert(fields, 1 + this.unused.size)
    const held = { file, was: undefined }
    this.held.set(file.id, held)
    return held
  }
}
