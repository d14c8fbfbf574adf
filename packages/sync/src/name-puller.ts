import { pathKey } from '@stockpot/core'
import type { Disk } from './disk.ts'
import type { FileReader } from './file-reader.ts'
import type { FolderWriter } from './folder-writer.ts'
import type { Listing } from './listing.ts'
import type { Plan } from './plan.ts'
import type { Problems } from './problems.ts'
import type { Progress } from './progress.ts'
import type { SyncState, TrackedFile } from './state.ts'

/** Renames and removes files in the folder. */
export class NamePuller {
  constructor(
    private readonly state: SyncState,
    private readonly disk: Disk,
    private readonly reader: FileReader,
    private readonly writer: FolderWriter,
    private readonly listing: Listing,
    private readonly problems: Problems,
    private readonly progress: Progress,
    private readonly commit: () => Promise<void>,
  ) {}

  async pull(plan: Plan): Promise<void> {
    const { state, disk, writer } = this
    for (const { id } of plan.forget) state.forget(id)
    if (plan.forget.length > 0) this.progress.requestRound()
    // After a crash, these files are known under their new names by this.
    for (const { tracked } of [...plan.follow, ...plan.renumber]) {
      const identity = tracked && disk.files.get(tracked.name)?.identity
      if (tracked && identity && identity !== tracked.identity) state.track(tracked, { identity })
    }
    await this.commit()
    for (const { id, name } of plan.discard) {
      await this.problems.attempt(name, async () => {
        // One that has been saved since is an edit, and an edit beats a delete.
        const file = disk.files.get(name)
        if (!file || !(await this.reader.read(file)) || !this.move(name, writer.trashName(name))) return
        state.forget(id)
        this.progress.did('removed', name)
      })
    }
    for (const { name, tracked } of plan.renumber)
      await this.problems.attempt(name, async () => this.renumber(name, tracked))

    const leaving = new Map(plan.follow.map(({ tracked }) => [pathKey(tracked.name), tracked]))
    for (const { tracked, path } of plan.follow) {
      await this.problems.attempt(tracked.name, async () => {
        leaving.delete(pathKey(tracked.name))
        const name = disk.nameFor(path)
        // Two files may have swapped names.
        const other = leaving.get(pathKey(path))
        if (other) this.move(other.name, writer.freeName(other.name), other)
        leaving.delete(pathKey(path))
        if (name !== tracked.name && !this.move(tracked.name, name, tracked)) return
        state.track(tracked, { moved: undefined })
        this.progress.did('renamed', name)
      })
    }
    await this.commit()
  }

  /** Gives a file a number, because another has a right to its name. */
  renumber(name: string, tracked?: TrackedFile): void {
    const local = new Set([...this.disk.files.keys()].map(pathKey))
    const free = this.writer.freeName(name, (other) => local.has(pathKey(other)) || !!this.listing.at(other))
    if (!this.move(name, free, tracked)) return
    this.progress.requestRound()
    this.problems.warn({ name, message: `The library has another file of that name, so this one is now ${free}.` })
  }

  private move(from: string, to: string, tracked?: TrackedFile): boolean {
    const { disk, writer, state } = this
    if (!writer.move(from, to)) return false
    disk.look(from)
    if (!disk.ignore(to)) disk.look(to)
    if (tracked) state.track(tracked, { name: to })
    return true
  }
}
