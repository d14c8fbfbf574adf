// Decides what one round of sync does. It is pure, so a dry run can show exactly this.
import type { FileEntry } from '@stockpot/core'
import { canSee, hasPrivateName, hasScope, isAttachmentPath, pathKey, type Rights } from '@stockpot/core'
import type { Disk, DiskFile } from './disk.ts'
import type { Listing } from './listing.ts'
import { nameFault } from './local-paths.ts'
import { isPrivate } from './private-files.ts'
import { grouped } from './renames.ts'
import type { Problem } from './scan.ts'
import type { Tracked } from './state.ts'
import type { Survey } from './survey.ts'

/** A file of the library that is written to `name`. */
export interface Fetch {
  entry: FileEntry
  name: string
  tracked?: Tracked
  /** Nothing has that name yet. */
  afresh?: true
}

export interface Plan {
  /** To the library. */
  trash: Tracked[]
  /** Dot files and keys, which go to the library's trash and stay in the folder. */
  withdraw: FileEntry[]
  move: { tracked: Tracked; path: string }[]
  save: Tracked[]
  add: DiskFile[]
  /** A file on either side with one path and no shared past. */
  meet: { file: DiskFile; entry: FileEntry }[]
  /** To the folder. */
  discard: Tracked[]
  follow: { tracked: Tracked; path: string }[]
  fetch: Fetch[]
  /** Files that give way to another with their name, and get a number. */
  aside: { name: string; tracked?: Tracked }[]
  forget: Tracked[]
  problems: Problem[]
}

export interface Sides {
  tracked: ReadonlyMap<number, Tracked>
  disk: Pick<Disk, 'files' | 'evicted' | 'ignore' | 'nameFor'>
  found: Survey
  listing: Listing
  rights: Rights
  /** Whether missing files are fetched again instead of deleted. */
  refill: boolean
  /** At a first sync: the library's files that the folder has too, and leaves out. */
  leftOut: readonly FileEntry[]
}

export function planRound(sides: Sides): Plan {
  const plan: Plan = {
    trash: [],
    withdraw: [],
    move: [],
    save: [],
    add: [],
    meet: [],
    discard: [],
    follow: [],
    fetch: [],
    aside: [],
    forget: [],
    problems: [],
  }
  let byKey: Map<string, DiskFile[]> | undefined
  const filesAt = (path: string): DiskFile[] => {
    byKey ??= grouped(sides.disk.files.values(), (file) => [pathKey(file.path)])
    return byKey.get(pathKey(path)) ?? []
  }
  const fetchNew = (entry: FileEntry, tracked?: Tracked): void => {
    if (entry.proposed || sides.disk.ignore(entry.path) || filesAt(entry.path).length > 0) return
    if (sides.disk.evicted.has(entry.path)) return
    const fault = nameFault(entry.path)
    if (fault) plan.problems.push({ name: entry.path, message: `${fault}. Rename it in the library.` })
    else plan.fetch.push({ entry, tracked, name: sides.disk.nameFor(entry.path), afresh: true })
  }
  for (const tracked of sides.tracked.values()) {
    const entry = sides.listing.entries.get(tracked.id)
    if (sides.found.held.has(tracked)) continue
    if (sides.found.ignored.has(tracked)) {
      if (entry && isWithdrawn(sides, entry)) plan.withdraw.push(entry)
      else plan.forget.push(tracked)
    } else if (!sides.found.missing.has(tracked)) planPresent(plan, sides, tracked, entry)
    else if (!entry) plan.forget.push(tracked)
    else if (isDeletable(sides, tracked, entry)) plan.trash.push(tracked)
    else if (entry.proposed || sides.disk.ignore(entry.path) || filesAt(entry.path).length > 0)
      plan.forget.push(tracked)
    else fetchNew(entry, tracked)
  }
  for (const entry of sides.listing.entries.values()) if (!sides.tracked.has(entry.id)) fetchNew(entry)
  for (const entry of sides.leftOut)
    if (!sides.tracked.has(entry.id) && isWithdrawn(sides, entry)) plan.withdraw.push(entry)
  const leaving = new Set([...plan.trash, ...plan.move.map(({ tracked }) => tracked)].map(({ id }) => id))
  holdBlockedMoves(plan, sides, leaving)
  for (const file of sides.found.strangers) {
    if (!sides.found.unready.has(file)) planStranger(plan, sides, file, filesAt(file.path), leaving)
  }
  return plan
}

function isWithdrawn({ rights, disk }: Sides, { path }: FileEntry): boolean {
  return hasScope(rights, 'recipes:write') && isPrivate(disk, path)
}

/** An edit beats a delete. */
function isDeletable({ rights, refill }: Sides, tracked: Tracked, entry: FileEntry): boolean {
  const may = hasScope(rights, entry.proposed ? 'recipes:suggest' : 'recipes:write')
  return may && !refill && entry.hash === tracked.hash
}

function planPresent(plan: Plan, { found, disk, rights }: Sides, tracked: Tracked, entry: FileEntry | undefined): void {
  const behind = entry !== undefined && entry.revision !== tracked.revision && !entry.proposed
  if (!found.changed.has(tracked)) {
    if (!entry && hasPrivateName(tracked.name)) {
      // This folder asks for it, but one that does not may have taken it out of the library.
      const message = 'It is no longer in the library. It stays here, and is sent again if it changes.'
      plan.problems.push({ name: tracked.name, message })
    } else if (!entry) plan.discard.push(tracked)
    else if (behind) plan.fetch.push({ entry, tracked, name: tracked.name })
  } else if (hasScope(rights, tracked.kind === 'document' ? 'recipes:suggest' : 'recipes:write')) {
    const replacedTwice = tracked.kind === 'attachment' && !entry
    plan[replacedTwice ? 'forget' : 'save'].push(tracked)
  } else if (!entry || behind) {
    return void plan.discard.push(tracked)
  } else {
    const message = 'It has changed here, but this credential may not send that. It is left as it is.'
    plan.problems.push({ name: tracked.name, message })
  }

  const { path } = disk.files.get(tracked.name) as DiskFile
  if (!entry || (path === entry.path && !tracked.moved)) return
  if (tracked.moved && hasScope(rights, 'recipes:write')) plan.move.push({ tracked, path })
  else if (!disk.ignore(entry.path)) plan.follow.push({ tracked, path: entry.path })
  else plan.problems.push({ name: tracked.name, message: `It has moved to ${entry.path}, which is ignored here.` })
}

/** A file that was renamed here to a path which the library keeps for another gets a number. */
function holdBlockedMoves(plan: Plan, { listing, tracked: all, found }: Sides, leaving: ReadonlySet<number>): void {
  plan.move = plan.move.filter(({ tracked, path }) => {
    const occupant = listing.at(path)
    if (!occupant || leaving.has(occupant.id)) return true
    if (!found.held.has(all.get(occupant.id) as Tracked)) plan.aside.push({ name: tracked.name, tracked })
    return false
  })
}

function planStranger(
  plan: Plan,
  sides: Sides,
  file: DiskFile,
  namesakes: DiskFile[],
  leaving: ReadonlySet<number>,
): void {
  const { listing, rights, found } = sides
  const skip = (message: string): void => void plan.problems.push({ name: file.name, message })
  const entry = listing.at(file.path)
  const owner = entry && sides.tracked.get(entry.id)
  const twin = namesakes.find((other) => other !== file)
  if (twin) skip(`Its name differs from ${twin.name} only by case or Unicode form. Rename one of them.`)
  else if (entry && !owner) plan.meet.push({ file, entry })
  else if (owner && !leaving.has(owner.id)) {
    // The library has moved another file here. One that is gone from the folder is forgotten first, and then met.
    if (!found.held.has(owner) && !found.missing.has(owner)) plan.aside.push({ name: file.name })
  } else if (!canSee(rights, file.path)) skip("It lies outside this credential's folders, so it stays here.")
  else if (hasScope(rights, 'recipes:write')) plan.add.push(file)
  else if (!hasScope(rights, 'recipes:suggest') || isAttachmentPath(file.path))
    skip('This credential may not add it, so it stays here.')
  else if (file.size > 0) plan.add.push(file)
}
