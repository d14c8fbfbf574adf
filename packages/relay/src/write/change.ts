import { StockpotError } from '@stockpot/core/errors'
import type { FileFormat } from '@stockpot/core/files/format'
import { checkLimit } from '@stockpot/core/limits'
import { folderOf, isInside } from '@stockpot/core/paths'
import type { Principal } from '@stockpot/core/principal'
import type { Tables } from '@stockpot/store/store'
import type { FileRow } from '@stockpot/store/tables/files'
import { giveWay } from '@stockpot/store/turns'
import { type FinishedMove, type FolderMove, followFolder } from '../access/folder-grants.ts'
import { finishedMove, noteDepartures } from '../access/folder-renames.ts'
import type { Foundation } from '../parts.ts'
import { hashOf } from './derive.ts'
import { Draft } from './draft.ts'
import { Replica } from './replica.ts'

/** A locked file, and how it stood when it was locked. `was` is undefined for one that this transaction made. */
export interface Held {
  file: FileRow
  was: FileRow | undefined
  draft?: Draft
}

/** One transaction over the library, by one principal. It checks no rights: its callers do. */
export class Change {
  readonly held = new Map<number, Held>()
  /** Whether it has changed someone's folders. */
  movedGrants = false
  private sequenceNumber: number | undefined

  constructor(
    private readonly foundation: Foundation,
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
      await this.foundation.replicas.take(this.tables, file.id, file.revision),
      await this.tables.suggestions.pendingIn(file.id),
      this.foundation.replicas.clientIdIn(file.id),
    )
    return held.draft.read()
  }

  /** This transaction's place in the change feed. From the first call on, no other can take a path or a slug. */
  async sequence(): Promise<number> {
    this.sequenceNumber ??= await this.tables.library.nextSequence()
    return this.sequenceNumber
  }

  /** The file that has this path. The answer holds until the transaction ends. */
  async occupant(path: string): Promise<FileRow | undefined> {
    await this.sequence()
    const file = await this.tables.files.byPath(path)
    return file && (this.held.get(file.id)?.file ?? file)
  }

  async createDocument(path: string, text: string, format: FileFormat = {}): Promise<Draft> {
    checkLimit(this.foundation.limits, 'documentBytes', Buffer.byteLength(text), `The size of ${path} in bytes`)
    const held = await this.insert('document', path)
    if (Object.keys(format).length > 0) await this.tables.files.setFormat(held.file.id, format)
    held.draft = new Draft(held.file, new Replica(), [], this.foundation.replicas.clientIdIn(held.file.id))
    await giveWay()
    if (text !== '') held.draft.splice([{ at: 0, insert: text }])
    await giveWay()
    return held.draft
  }

  async createAttachment(path: string, bytes: Uint8Array): Promise<FileRow> {
    checkLimit(this.foundation.limits, 'attachmentBytes', bytes.length, `The size of ${path} in bytes`)
    const { file } = await this.insert('attachment', path)
    Object.assign(file, { size: bytes.length, hash: hashOf(bytes) })
    await this.tables.contents.put(file.id, bytes)
    return file
  }

  /**
   * Gives locked files new paths, all at once, so that one may take a path that another leaves. It also restores.
   * Grants follow the `folder` that this moves. It is null if only files are meant, and left out if nobody knows.
   */
  async rename(moves: ReadonlyMap<FileRow, string>, folder?: FolderMove | null): Promise<void> {
    const { tables, principal } = this
    const live = [...moves].filter(([file]) => file.deletedAt === null)
    const origins = new Map(live.map(([{ id, path }]) => [id, path]))
    const paths = live.map(([{ path }, to]): [string, string] => [path, to])
    const left = folder === undefined ? await noteDepartures(tables, principal, paths) : []
    await this.takePaths(moves)
    if (folder) await this.follow({ ...folder, cameFrom: ({ id }, from) => isInside(origins.get(id) ?? '', from) })
    for (const from of left) await this.follow(await finishedMove(tables, principal, from))
  }

  private async follow(move: FinishedMove | undefined): Promise<void> {
    if (move && (await followFolder(this.tables, this.principal, move, await this.sequence()))) this.movedGrants = true
  }

  private async takePaths(moves: ReadonlyMap<FileRow, string>): Promise<void> {
    for (const file of moves.keys()) {
      if (file.deletedAt === null) await this.tables.files.leavePath(file, await this.sequence())
    }
    for (const [file, path] of moves) {
      await this.checkFree(path)
      Object.assign(file, { path, deletedAt: null, deletedBy: null })
      await this.tables.files.save(file)
    }
  }

  async trash(file: FileRow): Promise<void> {
    await this.tables.files.leavePath(file, await this.sequence())
    Object.assign(file, { deletedAt: Date.now(), deletedBy: this.principal.name })
    await this.tables.recipes.release(file.id)
    await this.tables.search.remove(file.id)
  }

  /** Refuses a path that is taken, too long, or that no file system could hold beside the others. */
  async checkFree(path: string): Promise<void> {
    const { limits } = this.foundation
    checkLimit(limits, 'pathBytes', Buffer.byteLength(path), 'The length of the path in bytes')
    checkLimit(limits, 'pathDepth', path.split('/').length - 1, 'The number of folders in the path')
    const refuse = (cause: string): never => {
      throw new StockpotError('conflict', `${cause}. Choose another path.`, { path })
    }
    const taken = await this.occupant(path)
    if (taken) refuse(`${taken.path} already exists${taken.proposed ? ', as a suggested new file' : ''}`)
    if ((await this.tables.files.list({ folders: [path], limit: 1 })).length > 0) refuse(`${path} is a folder`)
    for (let folder = folderOf(path); folder !== ''; folder = folderOf(folder)) {
      if (await this.occupant(folder)) refuse(`${folder} is a file, so it cannot hold ${path}`)
    }
  }

  private async insert(kind: FileRow['kind'], path: string): Promise<Held> {
    await this.checkFree(path)
    const file = await this.tables.files.insert({
      kind,
      path,
      revision: 0,
      stale: false,
      sequence: await this.sequence(),
      pending: 0,
      proposed: false,
      size: 0,
      hash: '',
      updatedAt: Date.now(),
      deletedAt: null,
      deletedBy: null,
    })
    const held = { file, was: undefined }
    this.held.set(file.id, held)
    return held
  }
}
