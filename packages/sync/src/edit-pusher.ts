import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import {
  afterSave,
  encodeFile,
  findOrigin,
  findResolutions,
  latestOf,
  MOST_LINES,
  type Modification,
  newestOrigin,
  type Origin,
  oldSides,
  type Recent,
  type Saved,
  StockpotError,
  whyNotText,
} from '@stockpot/core'
import { type DiskFile, fingerprintOf } from './disk.ts'
import type { FolderWriter } from './folder-writer.ts'
import type { Git } from './git.ts'
import type { Listing } from './listing.ts'
import type { Outbox } from './outbox.ts'
import type { Problems } from './problems.ts'
import type { Progress } from './progress.ts'
import { librarySideOf, type PendingSave, type SyncState, type TrackedFile } from './state.ts'
import { decodeDocument } from './stored-encoding.ts'

/** Sends saved texts of tracked documents to be merged. */
export class EditPusher {
  /** A file that was written before this time of day was written while sync was off. */
  private readonly began = Date.now()

  constructor(
    private readonly state: SyncState,
    private readonly writer: FolderWriter,
    private readonly git: Git,
    private readonly listing: Listing,
    private readonly outbox: Outbox,
    private readonly problems: Problems,
    private readonly progress: Progress,
    private readonly marks: boolean,
  ) {}

  /** Sends again what was on its way when sync or the connection last ended. */
  async resend(): Promise<void> {
    for (const sending of await this.state.all('sending')) {
      await this.send(this.state.tracked.get(sending.edit.id) as TrackedFile, sending)
    }
    await this.outbox.flush()
  }

  async push(tracked: TrackedFile, file: DiskFile, bytes: Uint8Array): Promise<void> {
    const recents = (await this.state.get('recents', tracked.id)) ?? []
    const decoded = decodeDocument(bytes, { text: latestOf(recents.at(-1)), format: tracked.format })
    if (!decoded) {
      throw new StockpotError('invalid', `It is no longer text: ${whyNotText(bytes)}. The library keeps its last text.`)
    }
    if (
      recents.length > 0 &&
      decoded.text === latestOf(recents.at(-1)) &&
      isDeepStrictEqual(decoded.format, tracked.format)
    ) {
      this.progress.requestRound()
      return this.state.track(tracked, { ...fingerprintOf(file), revision: 0 })
    }
    // Git never writes into a file: it makes a new one.
    const replaced = file.identity === '' || file.identity !== tracked.identity
    const writer = replaced ? this.git.writerOf(file.name, bytes) : 'editor'
    // What either may have written decides nothing, as git's does not, and may be a stale buffer, as an editor's may.
    const git = writer !== 'editor'
    let origin: Origin | undefined
    if (recents.length > 0)
      origin = writer === 'git' ? newestOrigin(recents) : this.originOf(file, recents, decoded.text, replaced)
    // With no ancestor nothing is removed, which is as careful as doubting every line.
    if (origin && origin.doubtful.length > MOST_LINES) origin = undefined
    const { ancestor, doubtful, latest } = origin ?? {}
    const edit: Modification = {
      action: 'edit',
      id: tracked.id,
      path: file.path,
      key: randomUUID(),
      ...decoded,
      ancestor,
      doubtful,
      latest,
      marks: this.marks,
      git,
    }
    await this.send(tracked, {
      edit,
      origin: origin && { index: origin.index },
      file: fingerprintOf(file),
    })
  }

  send(tracked: TrackedFile, sending: PendingSave): Promise<void> {
    const { state } = this
    state.set('sending', tracked.id, sending)
    return this.outbox.add(
      tracked.name,
      sending.edit,
      (saved) => this.merged(tracked, sending, saved),
      (code) => {
        state.set('sending', tracked.id, undefined)
        if (code !== 'not_found') return false
        // The document cannot come back, so the file starts afresh.
        state.forget(tracked.id)
        this.listing.remove(tracked.id)
        this.progress.requestRound()
        return true
      },
    )
  }

  /** Which of the file's recent texts a new one was made from. */
  private originOf(file: DiskFile, recents: Recent[], text: string, replaced: boolean): Origin {
    const origin = findOrigin(recents, text)
    const { at } = recents.at(-1) as Recent
    if (!replaced || file.modified >= this.began || !this.git.ranSince(file.name, at)) return origin
    // While sync was off, git may have taken the marks out before someone saved the file.
    const missing = findResolutions(origin.ancestor, text).filter(({ decision }) => decision === 'reject')
    return { ...origin, ancestor: oldSides(origin.ancestor, missing) }
  }

  private async merged(tracked: TrackedFile, { edit, origin, file }: PendingSave, saved: Saved): Promise<void> {
    const { state, writer } = this
    const [entry] = saved.files
    if (saved.unplaced || (!origin && saved.differs && !entry?.proposed)) {
      const name = writer.trashName(tracked.name)
      await writer.put(name, encodeFile(edit.text, edit.format))
      const cause = saved.unplaced
        ? 'Some of it could be neither merged nor suggested'
        : "It was merged with the library's"
      this.problems.warn({ name: tracked.name, message: `${cause}. A copy of what it held is in ${name}.` })
    }
    const recents = (await state.get('recents', tracked.id)) ?? []
    state.set(
      'recents',
      tracked.id,
      afterSave(recents, { index: origin?.index ?? -1, doubtful: edit.doubtful ?? [] }, edit.text, Date.now()),
    )
    state.set('sending', tracked.id, undefined)
    const library = entry && (!saved.differs || entry.proposed) ? librarySideOf(entry) : { revision: 0 }
    state.track(tracked, { ...library, ...file, format: edit.format })
    if (!entry) this.listing.remove(tracked.id)
    this.progress.did(saved.suggested ? 'suggested' : 'sent', tracked.name)
  }
}
