import { type Picture, pictureIn } from '@stockpot/cooklang'
import type { FileEntry, Principal } from '@stockpot/core'
import { checkLimit, Queue, recipeStemOf, requireScope, StockpotError } from '@stockpot/core'
import { findFile, isVisible, lockFile, type Writer } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import { fileEntry } from '../files/entries.ts'
import { imagesOf, isDishPicture, suggestedPicturesOf } from '../recipes/images.ts'
import { findRecipe } from '../recipes/recipes.ts'
import { type PictureSize, resized } from './resize.ts'
import { nameOfSuggested } from './suggested.ts'

const MOST_KEPT_BYTES = 32 * 1024 * 1024
/** What is counted for remembering that a file is no picture. */
const ENTRY_BYTES = 256

/** Recipes' pictures, and smaller copies of any picture. */
export class Pictures {
  /** By hash and size, the least recently used first. */
  private readonly kept = new Map<string, Uint8Array | undefined>()
  private keptBytes = 0
  /** One original is decoded at a time. */
  private readonly resizing = new Queue()

  constructor(
    private readonly store: Store,
    private readonly writer: Writer,
  ) {}

  /** A JPEG of an attachment that `files.find` gave. Undefined if that is no picture. */
  async resized({ id, hash }: FileEntry, size: PictureSize): Promise<Uint8Array | undefined> {
    const key = `${hash} ${size}`
    const make = async (): Promise<Uint8Array | undefined> => {
      if (this.kept.has(key)) return this.keep(key, this.kept.get(key))
      const original = await this.store.contents.bytes(id)
      return original && this.keep(key, await resized(original, size))
    }
    return this.kept.has(key) ? make() : this.resizing.run(make)
  }

  /** Makes this the recipe's picture, beside it under its name. The former one goes to the trash. */
  async set(principal: Principal, id: number, bytes: Uint8Array): Promise<FileEntry> {
    requireScope(principal, 'recipes:write')
    const recipe = await findRecipe(this.store, principal, id)
    const { extension } = await this.checked(bytes)
    const made = await this.writer.run(principal, async (transaction) => {
      const { tables } = transaction
      const { path } = await lockFile(transaction, id, 'document')
      const beside = (await imagesOf(tables, path)).filter(isDishPicture).map(({ file }) => file)
      const former = [...beside, ...(await suggestedPicturesOf(tables, path, recipe.image))]
      for (const file of await transaction.lock(former.map(({ id }) => id))) {
        if (!isVisible(principal, file)) continue
        await transaction.trash(file)
      }
      return transaction.createAttachment(recipeStemOf(path) + extension, bytes)
    })
    return fileEntry(made)
  }

  /** Holds a picture until a suggestion that gives the recipe's `image` this name is decided. */
  async suggest(principal: Principal, id: number, bytes: Uint8Array): Promise<{ name: string }> {
    requireScope(principal, 'recipes:suggest')
    await findRecipe(this.store, principal, id)
    const picture = await this.checked(bytes)
    await this.writer.run(principal, async (transaction) => {
      const { proposedPictures } = transaction.tables
      const draft = await transaction.open(await lockFile(transaction, id, 'document'))
      const waiting = await proposedPictures.take(id)
      if (waiting && waiting.principal !== principal.id && draft.marked.text.includes(nameOfSuggested(waiting)))
        throw new StockpotError('conflict', 'Someone else has suggested a picture. Wait until that is decided.')
      const held = (await proposedPictures.bytesOf(principal.id)) + bytes.length
      const advice = 'Wait until some are decided.'
      checkLimit(transaction.limits, 'suggestionBytesPerPrincipal', held, 'Your suggested pictures, in bytes', advice)
      await proposedPictures.put(id, principal.id, picture)
    })
    return { name: nameOfSuggested(picture) }
  }

  /** A small JPEG of the picture that waits for a decision. */
  async suggested(principal: Principal, id: number): Promise<Uint8Array> {
    requireScope(principal, 'recipes:read')
    await findFile(this.store, principal, id, 'document')
    const small = await this.resizing.run(async () => {
      const waiting = await this.store.proposedPictures.of(id)
      return waiting && resized(waiting.bytes, 'small')
    })
    if (small) return small
    throw new StockpotError('not_found', 'No picture is suggested for this recipe.')
  }

  private async checked(bytes: Uint8Array): Promise<Picture> {
    const picture = pictureIn(bytes)
    if (picture && (await this.resizing.run(() => resized(bytes, 'small')))) return picture
    throw new StockpotError('invalid', 'This file is not a picture, or is damaged. Choose a JPEG, PNG or WebP picture.')
  }

  private keep(key: string, bytes: Uint8Array | undefined): Uint8Array | undefined {
    if (!this.kept.delete(key)) this.keptBytes += bytes?.length ?? ENTRY_BYTES
    this.kept.set(key, bytes)
    for (const [oldest, dropped] of this.kept) {
      if (this.keptBytes <= MOST_KEPT_BYTES) break
      this.kept.delete(oldest)
      this.keptBytes -= dropped?.length ?? ENTRY_BYTES
    }
    return bytes
  }
}
