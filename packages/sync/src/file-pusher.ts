import { randomUUID } from 'node:crypto'
import {
  asDocument,
  attachmentWarning,
  type DecodedFile,
  decodeFile,
  type FileEntry,
  type Greeting,
  hasScope,
  isDocumentPath,
  type Modification,
} from '@stockpot/core'
import { type DiskFile, fingerprintOf, hashOf } from './disk.ts'
import type { EditPusher } from './edit-pusher.ts'
import type { FileReader } from './file-reader.ts'
import type { LibraryClient } from './library-client.ts'
import type { Listing } from './listing.ts'
import type { NamePuller } from './name-puller.ts'
import type { NamePusher } from './name-pusher.ts'
import type { Outbox } from './outbox.ts'
import type { Plan } from './plan.ts'
import type { Problems } from './problems.ts'
import type { Progress } from './progress.ts'
import { librarySideOf, type SyncState, type TrackedFile } from './state.ts'
import { decodeDocument } from './stored-encoding.ts'

/** Sends new and changed files to the library. */
export class FilePusher {
  constructor(
    private readonly client: LibraryClient,
    private readonly greeting: Greeting,
    private readonly state: SyncState,
    private readonly reader: FileReader,
    private readonly listing: Listing,
    private readonly outbox: Outbox,
    private readonly edits: EditPusher,
    private readonly libraryNames: NamePusher,
    private readonly localNames: NamePuller,
    private readonly problems: Problems,
    private readonly progress: Progress,
    private readonly marks: boolean,
  ) {}

  async push(plan: Plan): Promise<void> {
    await this.each(plan.save, ({ tracked, file }, bytes) => this.save(tracked, file, bytes))
    await this.each(plan.reconcile, ({ entry, file }, bytes) => this.reconcile(entry, file, bytes))
    await this.each(plan.add, ({ file }, bytes) => this.add(file, bytes))
    await this.outbox.flush()
  }

  private async each<Step extends { file: DiskFile }>(
    steps: Step[],
    push: (step: Step, bytes: Uint8Array) => Promise<void>,
  ): Promise<void> {
    const wanted = steps.filter(({ file }) => !this.problems.wasRefused(file))
    this.progress.advance(steps.length - wanted.length)
    for await (const [step, bytes] of this.reader.readAll(wanted)) {
      if (bytes) await this.problems.attempt(step.file.name, () => push(step, bytes))
      this.progress.advance()
    }
  }

  private save(tracked: TrackedFile, file: DiskFile, bytes: Uint8Array): Promise<void> {
    if (tracked.kind !== 'attachment') return this.edits.push(tracked, file, bytes)
    const text = isDocumentPath(file.path) ? decodeFile(bytes)?.text : undefined
    const isText = text !== undefined && Buffer.byteLength(text) <= this.greeting.limits.documentBytes
    // Once its attachment is gone, the next round adds the file as the document that it now is.
    return isText ? this.libraryNames.trash(tracked) : this.attach(file, bytes, tracked)
  }

  private async add(file: DiskFile, bytes: Uint8Array): Promise<void> {
    const decoded = asDocument(file.path, bytes)
    if (!decoded) return this.attach(file, bytes)
    this.state.setCreation(file.path, hashOf(decoded.text))
    await this.outbox.add(
      file.name,
      { action: 'create', path: file.path, ...decoded },
      ({ files: [entry], differs }) => {
        const tracked = this.adopt(entry as FileEntry, file, decoded)
        // A document that comes back from the trash may hold marks that this folder does not show.
        if (differs && !this.marks) this.state.track(tracked, { revision: 0 })
        this.progress.did(entry?.proposed ? 'suggested' : 'sent', file.name)
      },
      () => {
        this.state.setCreation(file.path, undefined)
        return false
      },
    )
  }

  private async attach(file: DiskFile, bytes: Uint8Array, replaces?: { id: number; hash: string }): Promise<void> {
    const { client, greeting, listing, state } = this
    const [entry] = (await client.attach(greeting.store, { path: file.path, bytes, replaces })).files as [FileEntry]
    if (replaces) {
      state.forget(replaces.id)
      listing.remove(replaces.id)
    }
    listing.put(entry)
    this.progress.did('sent', file.name)
    // It was a document come back from the trash, which the next round reconciles.
    if (entry.kind === 'document') return
    this.adopt(entry, file, undefined)
    const warning = asDocument(file.path, bytes) ? undefined : attachmentWarning(file.path, bytes)
    if (warning) this.problems.report({ name: file.name, message: `${warning} It then syncs as a document.` })
  }

  private async reconcile(entry: FileEntry, file: DiskFile, bytes: Uint8Array): Promise<void> {
    const decoded = entry.kind === 'document' ? await this.decodeLike(entry, bytes) : undefined
    const same = decoded ? entry.pending === 0 && hashOf(decoded.text) === entry.hash : file.content === entry.hash
    const former = this.state.former.get(file.name)
    const since = former?.id === entry.id ? former.updated_at : undefined
    const sent = decoded && !same ? await this.unansweredCreation(entry, file) : undefined
    if (same) {
      this.adopt(entry, file, decoded)
    } else if (sent) {
      // The next round sends what has changed here since, as any other save.
      this.state.track(this.adopt(entry, file, sent), { content: '', stamp: '' })
    } else if (!hasScope(this.greeting, decoded ? 'recipes:suggest' : 'recipes:write')) {
      // It counts as changed here. It gives way to the library's at once, unless it is newer than a restored one.
      this.state.track(this.adopt(entry, file, decoded), {
        content: '',
        stamp: '',
        revision: former ? entry.revision : 0,
      })
    } else if (decoded) {
      const tracked = { ...librarySideOf(entry), ...fingerprintOf(file), name: file.name, format: decoded.format }
      this.state.track(tracked, { content: '', stamp: '', hash: '', revision: 0 })
      const edit: Modification = {
        action: 'edit',
        id: entry.id,
        path: file.path,
        key: randomUUID(),
        ...decoded,
        since,
        marks: this.marks,
      }
      await this.edits.send(tracked, { edit, origin: undefined, file: fingerprintOf(file) })
    } else if (entry.kind === 'attachment' && former && entry.updated_at <= former.updated_at) {
      await this.attach(file, bytes, entry)
    } else {
      this.localNames.renumber(file.name)
    }
    this.progress.requestRound()
  }

  private adopt(entry: FileEntry, file: DiskFile, decoded: DecodedFile | undefined): TrackedFile {
    const { state } = this
    const tracked = Object.assign(librarySideOf(entry), fingerprintOf(file), {
      name: file.name,
      format: decoded?.format ?? {},
    })
    state.track(tracked)
    state.setCreation(file.path, undefined)
    if (decoded) state.set('recents', entry.id, [{ text: decoded.text, at: Date.now() }])
    return tracked
  }

  /** What this folder sent for a new file before sync was cut off, if the library has stored it and still holds that. */
  private async unansweredCreation({ id, hash }: FileEntry, { path }: DiskFile): Promise<DecodedFile | undefined> {
    if (this.state.creationAt(path) !== hash) return undefined
    const [stored] = await this.client.read(this.greeting.store, [id], true)
    return stored && hashOf(stored.text) === hash ? stored : undefined
  }

  /** The text of a file that has no record here, but may be in the encoding that the library has for its document. */
  private async decodeLike({ id }: FileEntry, bytes: Uint8Array): Promise<DecodedFile | undefined> {
    const { client, greeting } = this
    const decoded = decodeFile(bytes)
    const [stored] = decoded ? [] : await client.read(greeting.store, [id])
    return stored ? decodeDocument(bytes, stored) : decoded
  }
}
