import {
  afterWrite,
  encodeFile,
  type FileEntry,
  type FileFormat,
  type FileText,
  type Greeting,
  LONGEST_BATCH,
} from '@stockpot/core'
import { type Disk, hashOf } from './disk.ts'
import type { FolderWriter } from './folder-writer.ts'
import type { LibraryClient } from './library-client.ts'
import type { Listing } from './listing.ts'
import type { Download, Plan } from './plan.ts'
import type { Problems } from './problems.ts'
import type { Progress } from './progress.ts'
import { librarySideOf, type SyncState } from './state.ts'

const BATCH_BYTES = 2_000_000
/** Each write waits for the disk, which can flush many together. */
const WRITES_AT_ONCE = 32

/** Writes the library's new and changed files into the folder. */
export class FilePuller {
  constructor(
    private readonly client: LibraryClient,
    private readonly greeting: Greeting,
    private readonly state: SyncState,
    private readonly disk: Disk,
    private readonly writer: FolderWriter,
    private readonly listing: Listing,
    private readonly problems: Problems,
    private readonly progress: Progress,
    private readonly commit: () => Promise<void>,
    private readonly marks: boolean,
  ) {}

  async pull({ fetch }: Plan): Promise<void> {
    let batch: Download[] = []
    let bytes = 0
    for (const step of fetch) {
      if (step.entry.kind === 'attachment') {
        await this.problems.attempt(step.name, () => this.pullAttachment(step))
        this.progress.advance()
        continue
      }
      batch.push(step)
      bytes += step.entry.size
      if (batch.length < LONGEST_BATCH && bytes < Math.min(BATCH_BYTES, this.greeting.limits.frameBytes)) continue
      await this.pullDocuments(batch)
      batch = []
      bytes = 0
    }
    if (batch.length > 0) await this.pullDocuments(batch)
  }

  private async pullAttachment(step: Download): Promise<void> {
    const { entry, tracked } = step
    if (tracked?.content === entry.hash && !step.afresh) return this.state.track(tracked, librarySideOf(entry))
    const bytes = await this.client.download(entry)
    this.state.checkMounted()
    // Other bytes mean that it has been replaced since, which the feed will tell.
    if (hashOf(bytes) === entry.hash) await this.write(step, entry, bytes, {})
  }

  private async pullDocuments(batch: Download[]): Promise<void> {
    const { state, listing } = this
    const texts = await this.client.read(
      this.greeting.store,
      batch.map(({ entry }) => entry.id),
      this.marks,
    )
    const byId = new Map(texts.map((text) => [text.id, text]))
    const arrivals = []
    for (const step of batch) {
      const { id, path } = step.entry
      const { text, format, ...entry } = byId.get(id) ?? ({} as FileText)
      if (entry.path !== path || entry.proposed) continue
      listing.put(entry)
      if (step.afresh && entry.other_shapes && text === '') continue
      const before = await state.get('recents', id)
      const recents = afterWrite(before ?? [], text, Date.now())
      // Written down first: after a crash, the text in the file must not be mistaken for someone's save.
      if (step.tracked) state.set('recents', id, recents)
      arrivals.push({ step, entry, text, format: step.tracked?.format ?? format, before, recents })
    }
    await this.commit()
    for (let at = 0; at < arrivals.length; at += WRITES_AT_ONCE) {
      const writes = arrivals
        .slice(at, at + WRITES_AT_ONCE)
        .map(async ({ step, entry, text, format, before, recents }) => {
          const written = await this.problems.attempt(step.name, () =>
            this.write(step, entry, encodeFile(text, format), format),
          )
          state.set('recents', entry.id, written ? recents : before)
          this.progress.advance()
        })
      await Promise.all(writes)
    }
    await this.commit()
  }

  /** Resolves to whether the file now holds these bytes. It does not if someone has saved it meanwhile. */
  private async write(step: Download, entry: FileEntry, bytes: Uint8Array, format: FileFormat): Promise<boolean> {
    const { state, disk, writer } = this
    const { tracked } = step
    const present = tracked !== undefined && !step.afresh
    const name = present ? tracked.name : step.name
    const content = hashOf(bytes)
    if (present && tracked.content === content) {
      state.track(tracked, librarySideOf(entry))
      return true
    }
    const placed = await writer.put(name, bytes, present ? tracked.content : undefined)
    if (!disk.look(name) || !placed) disk.hint(name)
    if (!placed) return false
    const fetched = { ...librarySideOf(entry), ...placed, content, size: bytes.length, name, format }
    if (present) state.track(tracked, fetched)
    else state.track(fetched)
    this.progress.did('fetched', name)
    return true
  }
}
