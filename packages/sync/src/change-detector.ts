import { decodeFile, folderOf, latestOf, nameOf } from '@stockpot/core'
import { type Disk, type DiskFile, fingerprintOf } from './disk.ts'
import type { FileReader } from './file-reader.ts'
import type { Git } from './git.ts'
import { findRenames, keepsMostOf, type RenameCandidate } from './renames.ts'
import type { SyncState, TrackedFile } from './state.ts'

/** How long a file must have been left alone before sync believes it. */
export interface DebounceDelays {
  written: number
  /** A file that has become shorter may be half written. */
  shortened: number
  /** One that is empty, or ends on a whole block, very likely is. */
  emptied: number
  /** Editors remove a file in order to save it. */
  missing: number
}

export const defaultDelays: DebounceDelays = { written: 100, shortened: 500, emptied: 2000, missing: 1000 }
const BLOCK_BYTES = 4096
const GIT_BUSY_MS = 250

export interface LocalChanges {
  changed: Set<TrackedFile>
  missing: Set<TrackedFile>
  /** Left alone for now: being written, just gone, or unreadable. */
  held: Set<TrackedFile>
  /** The rules now leave them out. */
  ignored: Set<TrackedFile>
  /** Files that are not tracked, and those of them that are left alone for now. */
  untracked: DiskFile[]
  unsettled: Set<DiskFile>
  /** Whether the `missing` files have been gone for long enough to count as deleted. */
  deletionsDue: boolean
  /** When something that is held is next worth a look. */
  dueAt: number
}

/** Finds what has happened in the folder since its files were last in sync. */
export class ChangeDetector {
  private gone = { files: new Set<TrackedFile>(), since: 0 }

  constructor(
    private readonly state: SyncState,
    private readonly disk: Disk,
    private readonly reader: FileReader,
    private readonly git: Git,
    private readonly delays: DebounceDelays,
  ) {}

  async detect(): Promise<LocalChanges> {
    const { disk, delays } = this
    const walked = await disk.refresh()
    this.git.clearCache()
    let found = await this.compare()
    // Nothing is deleted on a watcher's word alone.
    if (!walked && this.debounceDeletions(found) && (await disk.refresh(true))) found = await this.compare()
    found.deletionsDue = this.debounceDeletions(found)
    if (!found.deletionsDue && found.missing.size > 0) {
      found.dueAt = Math.min(
        found.dueAt,
        Math.max(performance.now() + delays.written, this.gone.since + delays.missing),
      )
      for (const tracked of found.missing) found.held.add(tracked)
    }
    return found
  }

  /** Whether files are missing, no more have gone for a while, and none is arriving that could be one of them. */
  private debounceDeletions({ missing, unsettled }: LocalChanges): boolean {
    const more = [...missing].some((tracked) => !this.gone.files.has(tracked))
    this.gone = { files: new Set(missing), since: more ? performance.now() : this.gone.since }
    const waited = performance.now() - this.gone.since
    return missing.size > 0 && waited >= this.delays.missing * (unsettled.size > 0 ? 5 : 1)
  }

  private async compare(): Promise<LocalChanges> {
    const { state, disk, delays, git } = this
    this.followFolderRenames()
    const now = performance.now()
    const found: LocalChanges = {
      changed: new Set(),
      missing: new Set(),
      held: new Set(),
      ignored: new Set(),
      untracked: [],
      unsettled: new Set(),
      deletionsDue: false,
      dueAt: Infinity,
    }
    const isSettled = (file: DiskFile, before = 0): boolean => {
      // Git writes its index last, and only that shows who wrote the file.
      if (git.isBusy(file.name)) {
        found.dueAt = Math.min(found.dueAt, now + GIT_BUSY_MS)
        return false
      }
      const shorter = file.size < before
      const doubtful = shorter && file.size % BLOCK_BYTES === 0
      const wait = doubtful ? delays.emptied : shorter || file.size === 0 ? delays.shortened : delays.written
      if (file.since + wait > now) found.dueAt = Math.min(found.dueAt, file.since + wait)
      return file.since + wait <= now
    }
    const skipped = new Set(disk.problems.map(({ name }) => name))
    const isSkipped = (name: string): boolean => name !== '' && (skipped.has(name) || isSkipped(folderOf(name)))

    // By the name alone, since a placeholder moves with its folder.
    const evicted = new Set([...disk.evicted].map(nameOf))
    const isEvicted = (name: string): boolean => evicted.has(nameOf(name).normalize('NFC'))

    const compareContent = (tracked: TrackedFile, file: DiskFile): void => {
      if (file.content === undefined) found.held.add(tracked)
      else if (file.content !== tracked.content) found[isSettled(file) ? 'changed' : 'held'].add(tracked)
      else if (file.aged || file.identity !== tracked.identity) state.track(tracked, fingerprintOf(file))
    }
    const unread: { tracked: TrackedFile; file: DiskFile }[] = []
    const names = new Set<string>()
    for (const tracked of state.tracked.values()) {
      const file = disk.files.get(tracked.name)
      names.add(tracked.name)
      if (!file) {
        if (tracked.name !== '' && disk.ignore(tracked.name)) found.ignored.add(tracked)
        else found[isSkipped(tracked.name) || isEvicted(tracked.name) ? 'held' : 'missing'].add(tracked)
      } else if (file.stamp !== tracked.stamp) {
        const unsettled = file.size !== tracked.size && !isSettled(file, tracked.size)
        if (unsettled) found.held.add(tracked)
        else if (file.content === undefined) unread.push({ tracked, file })
        else compareContent(tracked, file)
      }
    }
    for await (const [{ tracked, file }] of this.reader.readAll(unread)) compareContent(tracked, file)
    for (const file of disk.files.values()) if (!names.has(file.name)) found.untracked.push(file)
    for (const file of found.untracked) if (!isSettled(file)) found.unsettled.add(file)

    // Half of a rename must not be taken for a delete or an edit while its other half is still being written.
    const moving = [...found.changed].filter(({ name, identity }) => disk.files.get(name)?.identity !== identity)
    const identities = new Set(found.unsettled.size + found.held.size > 0 ? moving.map(({ identity }) => identity) : [])
    const waiting = [...found.unsettled, ...[...found.held].flatMap(({ name }) => disk.files.get(name) ?? [])]
    if (waiting.some((file) => file.identity !== '' && identities.has(file.identity) && !isSettled(file, Infinity))) {
      for (const tracked of moving) if (found.changed.delete(tracked)) found.held.add(tracked)
    } else if (found.missing.size + moving.length > 0) {
      await this.followRenames(found, moving)
    }
    return found
  }

  /**
   * A file that is found in another folder under its own name and inode has moved there, even if a file much like it has
   * taken its place. Otherwise what was granted on a renamed folder would pass to the next folder of that name.
   */
  private followFolderRenames(): void {
    const { state, disk } = this
    const all = [...state.tracked.values()]
    const replaced = all.filter(
      ({ name, identity }) => identity && identity !== (disk.files.get(name)?.identity ?? identity),
    )
    if (replaced.length === 0) return
    const names = new Set(all.map(({ name }) => name))
    const keyOf = ({ identity, name }: DiskFile | TrackedFile): string => `${identity} ${nameOf(name)}`
    const untracked = new Map(
      [...disk.files.values()].filter(({ name }) => !names.has(name)).map((file) => [keyOf(file), file]),
    )
    for (const tracked of replaced) {
      const file = untracked.get(keyOf(tracked))
      if (file) state.track(tracked, { name: file.name, moved: true })
    }
  }

  private async followRenames(found: LocalChanges, replaced: TrackedFile[]): Promise<void> {
    const { state, disk } = this
    const ready = found.untracked.filter((file) => !found.unsettled.has(file))
    if (ready.length + replaced.length === 0 || ready.length + replaced.length + found.missing.size < 2) return
    const textOf = async ({ id, kind }: TrackedFile): Promise<string | undefined> =>
      kind === 'document' ? latestOf((await state.get('recents', id))?.at(-1)) : undefined
    const candidateOf = async (file: DiskFile): Promise<(RenameCandidate & { file: DiskFile })[]> => {
      const bytes = await this.reader.read(file)
      return bytes ? [{ ...fingerprintOf(file), name: file.name, text: decodeFile(bytes)?.text, file }] : []
    }

    const left: (RenameCandidate & { tracked: TrackedFile })[] = []
    const appeared: (RenameCandidate & { file: DiskFile; owner?: TrackedFile })[] = []
    for (const tracked of found.missing) left.push({ ...tracked, text: await textOf(tracked), tracked })
    for (const file of ready) appeared.push(...(await candidateOf(file)))
    // Editors replace a file in order to save it. Only one that is also unlike what it replaced may be another file.
    for (const tracked of replaced) {
      const [now] = await candidateOf(disk.files.get(tracked.name) as DiskFile)
      if (!now || keepsMostOf(await textOf(tracked), now.text)) continue
      left.push({ ...tracked, name: '', tracked })
      appeared.push({ ...now, name: `${now.name}/`, owner: tracked })
    }

    const renames = [...findRenames(left, appeared)].filter(([from, to]) => from.tracked !== to.owner)
    const claimed = new Set(renames.map(([, to]) => to.file))
    const moved = new Set(renames.map(([from]) => from.tracked))
    const vacated = replaced.filter((tracked) => moved.has(tracked)).flatMap(({ name }) => disk.files.get(name) ?? [])
    found.untracked = [...found.untracked, ...vacated].filter((file) => !claimed.has(file))
    for (const [{ tracked }, { file, owner }] of renames) {
      state.track(tracked, { name: file.name, moved: true })
      found.missing.delete(tracked)
      found.changed[file.content === tracked.content ? 'delete' : 'add'](tracked)
      if (!owner || moved.has(owner)) continue
      found.changed.delete(owner)
      found.missing.add(owner)
    }
  }
}
