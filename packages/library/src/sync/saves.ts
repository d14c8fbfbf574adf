import type {
  Creation,
  FileText,
  Greeting,
  Limits,
  Logger,
  Save,
  Saved,
  SaveResult,
  StoreIdentity,
} from '@stockpot/core'
import {
  checkedBody,
  checkLimit,
  fileText,
  hasScope,
  ignoring,
  isRefusal,
  type Principal,
  requireScope,
  StockpotError,
} from '@stockpot/core'
import type { Inspector, Transaction, Writer } from '@stockpot/documents'
import { hashOf, lockFile, writablePath } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import { fileEntry } from '../files/entries.ts'
import { KeyValueStore } from '../key-value-store.ts'
import { cooklang } from '../recipes/parser.ts'
import { create, type Done, edit, findReturning, move, trash } from './actions.ts'
import { folderPrincipal, senderOf } from './folder-principal.ts'

/** A transaction holds up other changes, so new files are stored this much at a time. */
const BATCH = { files: 200, characters: 512 * 1024 }
const FOLDER_KNOWN_MS = 365 * 24 * 60 * 60 * 1000

type Refused = Exclude<SaveResult, Saved>

/**
 * Files saved in a synced folder, on their way into the library and back. Ids mean something in one store only, so
 * each call names the store that it expects, and is refused by any other.
 */
export class Saves {
  constructor(
    private readonly store: Store,
    private readonly inspector: Inspector,
    private readonly writer: Writer,
    private readonly limits: Limits,
    private readonly logger: Logger,
  ) {}

  /** The principal of the folder that this server keeps in sync. */
  principalOf(root: string): Promise<Principal> {
    return folderPrincipal(this.store, root)
  }

  /** `folder` stands for one folder on one machine. With `filled`, the library remembers that it holds files. */
  async greet(principal: Principal, folder: string, filled = false): Promise<Greeting> {
    requireScope(principal, 'recipes:read')
    const { store, limits } = this
    const { id, epoch } = await store.library.read()
    const folders = new KeyValueStore<true>(store, 'folders')
    const name = hashOf(`${senderOf(principal)} ${folder}`)
    const known = (await folders.get(name)) !== undefined
    if (filled && hasScope(principal, 'recipes:write')) await folders.put(name, true, { ttlMs: FOLDER_KNOWN_MS })
    const { documentBytes, attachmentBytes, frameBytes } = limits
    const rights = { scopes: principal.scopes, folders: principal.folders }
    return { store: { id, epoch }, ...rights, limits: { documentBytes, attachmentBytes, frameBytes }, known }
  }

  /** Documents as their files should read. It leaves out those that are gone, and stops once the answer is large. */
  async read(principal: Principal, store: StoreIdentity, ids: readonly number[], marks = false): Promise<FileText[]> {
    requireScope(principal, 'recipes:read')
    await this.expect(store)
    const texts: FileText[] = []
    let size = 0
    for (const id of ids) {
      if (size > this.limits.frameBytes) break
      const found = await this.inspector.inspect(principal, id).catch(ignoring('not_found'))
      if (!found) continue
      const { text } = found.marked
      const current = found.file.stale ? { hash: hashOf(text), size: Buffer.byteLength(text) } : {}
      const format = await this.store.files.formatOf(id)
      texts.push({ ...fileEntry(found.file), ...current, text: fileText(found.marked, marks), format })
      size += text.length
    }
    return texts
  }

  /** Applies saves in order. One that is refused changes nothing, and does not stop the rest. */
  async save(principal: Principal, store: StoreIdentity, saves: readonly Save[]): Promise<SaveResult[]> {
    requireScope(principal, 'recipes:suggest')
    await this.expect(store)
    const results: SaveResult[] = []
    while (results.length < saves.length) {
      const creations = hasScope(principal, 'recipes:write') ? leadingCreations(saves, results.length) : []
      const save = saves[results.length] as Save
      const outcomes =
        creations.length > 0 ? await this.createAll(principal, creations) : [await this.applyAlone(principal, save)]
      results.push(...outcomes.map((done) => ('error' in done ? done : { ...done, files: done.files.map(fileEntry) })))
    }
    return results
  }

  /** As `save`, from a request's body. That holds each text twice, so a large one is parsed in the worker too. */
  async saveJson(principal: Principal, body: Uint8Array): Promise<SaveResult[]> {
    const { saveRequest } = await import('./save-request.ts')
    const { store, saves } = checkedBody(this.limits, saveRequest, body)
    return this.save(principal, store, saves)
  }

  /** Adds an attachment. The file that it `replaces` goes to the trash, if that still has the hash given. */
  async attach(
    principal: Principal,
    store: StoreIdentity,
    { path, bytes, replaces }: { path: string; bytes: Uint8Array; replaces?: { id: number; hash: string } },
  ): Promise<Saved> {
    requireScope(principal, 'recipes:write')
    await this.expect(store)
    const target = writablePath(principal, path)
    checkLimit(this.limits, 'attachmentBytes', bytes.length, `The size of ${target} in bytes`)
    const file = await this.writer.run(principal, async (transaction) => {
      if (replaces) await lockFile(transaction, replaces.id)
      const returning = await findReturning(transaction, target, bytes)
      if (replaces) await trash(cooklang, transaction, { action: 'trash', ...replaces })
      if (returning) await transaction.rename(new Map([[returning, target]]))
      return returning ?? transaction.createAttachment(target, bytes)
    })
    return { files: [fileEntry(file)] }
  }

  private createAll(principal: Principal, creations: readonly Creation[]): Promise<(Done | Refused)[]> {
    return this.writer.run(principal, async (transaction) => {
      await transaction.expect(creations.map(({ path }) => path))
      const outcomes: (Done | Refused)[] = []
      for (const creation of creations) outcomes.push(await create(transaction, creation).catch(refused))
      return outcomes
    })
  }

  /** A save that always fails is refused, or its folder would send it for ever and nothing after it. */
  private async applyAlone(principal: Principal, save: Save): Promise<Done | Refused> {
    try {
      return await this.writer.run(principal, (transaction) => this.apply(transaction, save))
    } catch (error) {
      if (isRefusal(error)) return refused(error)
      // It may have been the commit that failed, and then only sending it again can tell what became of it.
      await this.store.library.read()
      this.logger.error({ err: error, action: save.action }, 'Could not apply a save')
      return { error: { code: 'invalid', message: 'The server could not apply this change. Its log says why.' } }
    }
  }

  private apply(transaction: Transaction, save: Save): Promise<Done> {
    switch (save.action) {
      case 'create':
        return create(transaction, save)
      case 'edit':
        return edit(cooklang, transaction, save)
      case 'move':
        return move(transaction, save)
      case 'trash':
        return trash(cooklang, transaction, save)
    }
  }

  private async expect(store: StoreIdentity): Promise<void> {
    const { id, epoch } = await this.store.library.read()
    if (id === store.id && epoch === store.epoch) return
    const message = 'This is another library than before, or it was restored from a backup. List its files again.'
    throw new StockpotError('conflict', message, { store: { id, epoch } })
  }
}

function refused(error: unknown): Refused {
  if (!isRefusal(error) || error.code === 'unavailable') throw error
  return { error: { code: error.code, message: error.message } }
}

function leadingCreations(saves: readonly Save[], from: number): Creation[] {
  const creations: Creation[] = []
  let characters = 0
  for (const save of saves.slice(from, from + BATCH.files)) {
    if (save.action !== 'create' || characters > BATCH.characters) break
    creations.push(save)
    characters += save.text.length
  }
  return creations
}
