import { type FileEntry, folderOf, MOST_MOVES } from '@stockpot/core'
import type { Disk } from './disk.ts'
import type { Listing } from './listing.ts'
import type { Outbox } from './outbox.ts'
import type { Plan } from './plan.ts'
import { describeWithdrawn } from './private-files.ts'
import type { Problems } from './problems.ts'
import type { Progress } from './progress.ts'
import { grouped, renamedFolder } from './renames.ts'
import type { SyncState, TrackedFile } from './state.ts'

/** Moves and deletes files in the library. */
export class NamePusher {
  constructor(
    private readonly state: SyncState,
    private readonly disk: Disk,
    private readonly listing: Listing,
    private readonly outbox: Outbox,
    private readonly problems: Problems,
    private readonly progress: Progress,
  ) {}

  async push(plan: Plan): Promise<void> {
    await this.withdraw(plan)
    for (const tracked of plan.trash) await this.trash(tracked)
    await this.outbox.flush()
    await this.move(plan)
  }

  trash({ id, hash }: TrackedFile): Promise<void> {
    const { path } = this.listing.entries.get(id) as FileEntry
    return this.outbox.add(path, { action: 'trash', id, hash }, () => {
      this.state.forget(id)
      this.listing.remove(id)
      this.progress.did('trashed', path)
    })
  }

  private async withdraw({ withdraw }: Plan): Promise<void> {
    const { state, listing } = this
    const withdrawn: FileEntry[] = []
    for (const entry of withdraw) {
      await this.outbox.add(entry.path, { action: 'trash', id: entry.id, hash: entry.hash }, () => {
        state.forget(entry.id)
        state.set('recents', entry.id, undefined)
        listing.remove(entry.id)
        withdrawn.push(entry)
        this.progress.requestRound()
      })
    }
    await this.outbox.flush()
    if (withdrawn.length > 0) this.problems.notice(describeWithdrawn(withdrawn))
  }

  private async move({ move }: Plan): Promise<void> {
    if (move.length === 0) return
    const { state, listing } = this
    const empty = this.disk.emptyFolders()
    const send = (steps: Plan['move'], refused?: () => boolean): Promise<void> => {
      const moves = steps.map(({ tracked, path }) => ({ id: tracked.id, path }))
      const emptied = moves.every(({ id }) => empty.has(folderOf(listing.entries.get(id)?.path ?? '')))
      const moved = (): void => {
        for (const { tracked, path } of steps) {
          state.track(tracked, { moved: undefined })
          this.progress.did('moved', path)
        }
      }
      return this.outbox.add(steps[0]?.tracked.name ?? '', { action: 'move', moves, emptied }, moved, refused)
    }
    const left = new Map(move.map((step) => [step.tracked.id, step]))
    const chains = move.map((first) => {
      // A file that takes another's path goes with it.
      const chain: Plan['move'] = []
      for (let step = left.get(first.tracked.id); step; step = left.get(listing.at(step.path)?.id ?? -1)) {
        left.delete(step.tracked.id)
        chain.push(step)
      }
      return chain
    })
    // A folder's files move in one step, so that what was granted on the folder follows it.
    const folders = grouped(chains, ([step]) =>
      step ? [renamedFolder(listing.entries.get(step.tracked.id)?.path ?? '', step.path)] : [],
    )
    const apart: Plan['move'][] = []
    for (const together of folders.values()) {
      const oneByOne = (): boolean => {
        for (const chain of together) apart.push(chain)
        return true
      }
      if (together.length === 1 || together.flat().length > MOST_MOVES) oneByOne()
      else await send(together.flat(), oneByOne)
    }
    await this.outbox.flush()
    for (const chain of apart) await send(chain)
    await this.outbox.flush()
  }
}
