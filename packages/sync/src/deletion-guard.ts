import { hasScope, type Rights, StockpotError } from '@stockpot/core'
import type { LocalChanges } from './change-detector.ts'
import { type Disk, type DiskFile, fingerprintOf } from './disk.ts'
import type { Listing } from './listing.ts'
import type { SyncState, TrackedFile } from './state.ts'

/** What to do with the files that a stopped folder lacks: put them in the library's trash, or fetch them again. */
export type MissingFilesPolicy = 'trash' | 'fetch'

const MANY = 5
const SEVERAL = 3

/** Stops sync where a folder has more likely been lost than tidied. */
export class DeletionGuard {
  constructor(
    private readonly state: SyncState,
    private readonly disk: Disk,
    /** Lets deletions past, until the folder is next in sync. */
    public override?: MissingFilesPolicy,
  ) {}

  /** For a folder that the library remembers as holding files. */
  checkFilled(listing: Listing): void {
    const { state, disk } = this
    if (!state.binding && disk.files.size === 0 && listing.entries.size > 0 && !this.override)
      throw seemsUnmounted(disk.root)
  }

  check(found: LocalChanges, listing: Listing, rights: Rights): void {
    const { state, disk } = this
    const isEmptied = ({ name, size }: TrackedFile): boolean => size > 0 && disk.files.get(name)?.size === 0
    const emptied = [...found.changed].filter(isEmptied)
    if (this.override === 'fetch') {
      for (const tracked of emptied) {
        state.track(tracked, { ...fingerprintOf(disk.files.get(tracked.name) as DiskFile), revision: 0 })
        found.changed.delete(tracked)
      }
    }
    if (this.override || !hasScope(rights, 'recipes:write') || (!found.deletionsDue && emptied.length === 0)) return
    const lost = [...found.missing, ...emptied, ...[...found.held].filter(isEmptied)].filter(({ id }) =>
      listing.entries.has(id),
    )
    if (isMostlyEmpty(lost.length, state.tracked.size)) throw mostlyEmpty(disk.root, lost.length, state.tracked.size)
  }
}

function isMostlyEmpty(lost: number, all: number): boolean {
  return (lost >= MANY && lost > all / 2) || (lost >= SEVERAL && lost === all)
}

function command(folder: string, missing: MissingFilesPolicy): string {
  return `\`stockpot sync ${/^[\w./-]+$/.test(folder) ? folder : JSON.stringify(folder)} --once --missing ${missing}\``
}

function mostlyEmpty(folder: string, lost: number, all: number): StockpotError {
  return new StockpotError(
    'conflict',
    `${folder} is suddenly mostly empty: ${lost} of its ${all} files are missing or emptied. Sync has stopped, and ` +
      `nothing was deleted. Put them back, or run ${command(folder, 'fetch')} to fetch them again, or ` +
      `${command(folder, 'trash')} if you meant it.`,
    { stops: true },
  )
}

function seemsUnmounted(folder: string): StockpotError {
  return new StockpotError(
    'conflict',
    `${folder} is empty, but held files when it was last synced. Is it unmounted? Sync has stopped, and nothing was ` +
      `deleted. Mount it, or run ${command(folder, 'fetch')} to fill it from the library.`,
    { stops: true },
  )
}
