import type { StoreIdentity } from '@stockpot/core/api'
import { isRefusal, StockpotError } from '@stockpot/core/errors'
import { checkLimit } from '@stockpot/core/limits'
import { hasScope, type Principal, requireScope } from '@stockpot/core/principal'
import { fileText } from '@stockpot/core/saves/file-view'
import type { Creation, FileText, Greeting, Save, Saved, SaveResult } from '@stockpot/core/saves/protocol'
import { Ledger } from '../access/ledger.ts'
import { fileEntry } from '../files/entries.ts'
import { inspect } from '../inspect.ts'
import type { Parts } from '../parts.ts'
import { lockFile, writablePath } from '../visibility.ts'
import type { Change } from '../write/change.ts'
import { hashOf } from '../write/derive.ts'
import { create, type Done, edit, findReturning, move, trash } from './actions.ts'
import { folderPrincipal, senderOf } from './folder-principal.ts'

/** A transaction holds up keystrokes, so new files are stored this much at a time. */
const BATCH = { files: 8, characters: 32 * 1024 }
const FOLDER_KNOWN_MS = 365 * 24 * 60 * 60 * 1000

type Refused = Exclude<SaveResult, Saved>

/**
 * Files saved in a synced folder, on their way into the library and back. Ids mean something in one store only, so
 * each call names the store that it expects, and is refused by any other.
 */
export class Saves {
  constructor(private readonly parts: Parts) {}

  /** The principal of the folder that this server keeps in sync. */
  principalOf(root: string): Promise<Principal> {
    return folderPrincipal(this.parts.store, root)
  }

  /** `folder` stands for one folder on one machine. With `filled`, the library remembers that it holds files. */
  async greet(principal: Principal, folder: string, filled = false): Promise<Greeting> {
    requireScope(principal, 'recipes:read')
    const { store, limits } = this.parts
    const { id, epoch } = await store.library.read()
    const folders = new Ledger<true>(store, 'folders')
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
      if (size > this.parts.limits.frameBytes) break
      const found = await inspect(this.parts, principal, id).catch((error) => {
        if (!isRefusal(error, 'not_found')) throw error
      })
      if (!found) continue
      const { text } = found.marked
      const current = found.file.stale ? { hash: hashOf(text), size: Buffer.byteLength(text) } : {}
      const format = await this.parts.store.files.formatOf(id)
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

  /** Adds an attachment. The file that it `replaces` goes to the trash, if that still has the hash given. */
  async attach(
    principal: Principal,
    store: StoreIdentity,
    { path, bytes, replaces }: { path: string; bytes: Uint8Array; replaces?: { id: number; hash: string } },
  ): Promise<Saved> {
    requireScope(principal, 'recipes:write')
    await this.expect(store)
    const target = writablePath(principal, path)
    checkLimit(this.parts.limits, 'attachmentBytes', bytes.length, `The size of ${target} in bytes`)
    const file = await this.parts.writer.run(principal, async (change) => {
      if (replaces) await lockFile(change, replaces.id)
      const returning = await findReturning(change, target, bytes)
      if (replaces) await trash(this.parts.cooklang, change, { action: 'trash', ...replaces })
      if (returning) await change.rename(new Map([[returning, target]]))
      return returning ?? change.createAttachment(target, bytes)
    })
    return { files: [fileEntry(file)] }
  }

  private createAll(principal: Principal, creations: readonly Creation[]): Promise<(Done | Refused)[]> {
    return this.parts.writer.run(principal, async (change) => {
      const outcomes: (Done | Refused)[] = []
      for (const creation of creations) outcomes.push(await create(change, creation).catch(refused))
      return outcomes
    })
  }

  /** A save that always fails is refused, or its folder would send it for ever and nothing after it. */
  private async applyAlone(principal: Principal, save: Save): Promise<Done | Refused> {
    try {
      return await this.parts.writer.run(principal, (change) => this.apply(change, save))
    } catch (error) {
      if (isRefusal(error)) return refused(error)
      // It may have been the commit that failed, and then only sending it again can tell what became of it.
      await this.parts.store.library.read()
      this.parts.logger.error({ err: error, action: save.action }, 'Could not apply a save')
      return { error: { code: 'invalid', message: 'The server could not apply this change. Its log says why.' } }
    }
  }

  private apply(change: Change, save: Save): Promise<Done> {
    const { cooklang } = this.parts
    switch (save.action) {
      case 'create':
        return create(change, save)
      case 'edit':
        return edit(cooklang, change, save)
      case 'move':
        return move(change, save)
      case 'trash':
        return trash(cooklang, change, save)
    }
  }

  private async expect(store: StoreIdentity): Promise<void> {
    const { id, epoch } = await this.parts.store.library.read()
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
