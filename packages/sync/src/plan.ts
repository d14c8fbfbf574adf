// Decides what one round of sync does. It is pure, so a dry run can show exactly this.
import type { FileEntry } from '@stockpot/core'
import { canSee, hasPrivateName, hasScope, isAttachmentPath, pathKey, type Rights, shapesNotice } from '@stockpot/core'
import type { LocalChanges } from './change-detector.ts'
import type { Disk, DiskFile } from './disk.ts'
import type { Listing } from './listing.ts'
import { nameFault } from './local-paths.ts'
import { isPrivate } from './private-files.ts'
import { grouped } from './renames.ts'
import type { Problem } from './scan.ts'
import type { TrackedFile } from './state.ts'

/** A file of the library that is written to `name`. */
export interface Download {
  entry: FileEntry
  name: string
  tracked?: TrackedFile
  /** Nothing has that name yet. */
  afresh?: true
}

export interface Plan {
  /** To the library. */
  trash: TrackedFile[]
  /** Dot files and keys, which go to the library's trash and stay in the folder. */
  withdraw: FileEntry[]
  move: { tracked: TrackedFile; path: string }[]
  save: { tracked: TrackedFile; file: DiskFile }[]
  add: { file: DiskFile }[]
  /** A file on either side with one path and no shared past. */
  reconcile: { file: DiskFile; entry: FileEntry }[]
  /** To the folder. */
  discard: TrackedFile[]
  follow: { tracked: TrackedFile; path: string }[]
  fetch: Download[]
  /** Files that give way to another with their name, and get a number. */
  renumber: { name: string; tracked?: TrackedFile }[]
  forget: TrackedFile[]
  problems: Problem[]
}

export interface PlanInput {
  tracked: ReadonlyMap<number, TrackedFile>
  disk: Pick<Disk, 'files' | 'evicted' | 'ignore' | 'nameFor'>
  found: LocalChanges
  listing: Listing
  rights: Rights
  /** Whether missing files are fetched again instead of deleted. */
  refill: boolean
  /** At a first sync: the library's files that the folder has too, and leaves out. */
  leftOut: readonly FileEntry[]
}

export function planRound(input: PlanInput): Plan {
  const plan: Plan = {
    trash: [],
    withdraw: [],
    move: [],
    save: [],
    add: [],
    reconcile: [],
    discard: [],
    follow: [],
    fetch: [],
    renumber: [],
    forget: [],
    problems: [],
  }
  let byKey: Map<string, DiskFile[]> | undefined
  const filesAt = (path: string): DiskFile[] => {
    byKey ??= grouped(input.disk.files.values(), (file) => [pathKey(file.path)])
    return byKey.get(pathKey(path)) ?? []
  }
  const fetchNew = (entry: FileEntry, tracked?: TrackedFile): void => {
    if (entry.proposed || input.disk.ignore(entry.path) || filesAt(entry.path).length > 0) return
    if (input.disk.evicted.has(entry.path)) return
    // An empty file would pass for a copy of it.
    if (entry.other_shapes && entry.size === 0) return
    const fault = nameFault(entry.path)
    if (fault) plan.problems.push({ name: entry.path, message: `${fault}. Rename it in the library.` })
    else plan.fetch.push({ entry, tracked, name: input.disk.nameFor(entry.path), afresh: true })
  }
  for (const tracked of input.tracked.values()) {
    const entry = input.listing.entries.get(tracked.id)
    if (input.found.held.has(tracked)) continue
    if (input.found.ignored.has(tracked)) {
      if (entry && isWithdrawn(input, entry)) plan.withdraw.push(entry)
      else plan.forget.push(tracked)
    } else if (!input.found.missing.has(tracked)) planPresent(plan, input, tracked, entry)
    else if (!entry) plan.forget.push(tracked)
    else if (isDeletable(input, tracked, entry)) plan.trash.push(tracked)
    else if (entry.proposed || input.disk.ignore(entry.path) || filesAt(entry.path).length > 0)
      plan.forget.push(tracked)
    else fetchNew(entry, tracked)
  }
  for (const entry of input.listing.entries.values()) if (!input.tracked.has(entry.id)) fetchNew(entry)
  for (const { path, other_shapes } of input.listing.entries.values()) {
    if (other_shapes && !input.disk.ignore(path))
      plan.problems.push({
        name: path,
        message: `It ${shapesNotice(other_shapes)} That content is not in this folder.`,
      })
  }
  for (const entry of input.leftOut)
    if (!input.tracked.has(entry.id) && isWithdrawn(input, entry)) plan.withdraw.push(entry)
  const leaving = new Set([...plan.trash, ...plan.move.map(({ tracked }) => tracked)].map(({ id }) => id))
  holdBlockedMoves(plan, input, leaving)
  for (const file of input.found.untracked) {
    if (!input.found.unsettled.has(file)) planUntracked(plan, input, file, filesAt(file.path), leaving)
  }
  return plan
}

function isWithdrawn({ rights, disk }: PlanInput, { path }: FileEntry): boolean {
  return hasScope(rights, 'recipes:write') && isPrivate(disk, path)
}

/** An edit beats a delete. */
function isDeletable({ rights, refill }: PlanInput, tracked: TrackedFile, entry: FileEntry): boolean {
  const may = hasScope(rights, entry.proposed ? 'recipes:suggest' : 'recipes:write')
  return may && !refill && entry.hash === tracked.hash
}

function planPresent(
  plan: Plan,
  { found, disk, rights }: PlanInput,
  tracked: TrackedFile,
  entry: FileEntry | undefined,
): void {
  const file = disk.files.get(tracked.name) as DiskFile
  const behind = entry !== undefined && entry.revision !== tracked.revision && !entry.proposed
  if (!found.changed.has(tracked)) {
    if (!entry && hasPrivateName(tracked.name)) {
      // This folder asks for it, but one that does not may have taken it out of the library.
      const message = 'It is no longer in the library. It stays here, and is sent again if it changes.'
      plan.problems.push({ name: tracked.name, message })
    } else if (!entry) plan.discard.push(tracked)
    else if (behind || hasOtherText(entry, tracked)) plan.fetch.push({ entry, tracked, name: tracked.name })
  } else if (hasScope(rights, tracked.kind === 'document' ? 'recipes:suggest' : 'recipes:write')) {
    const replacedTwice = tracked.kind === 'attachment' && !entry
    if (replacedTwice) plan.forget.push(tracked)
    else plan.save.push({ tracked, file })
  } else if (!entry || behind) {
    return void plan.discard.push(tracked)
  } else {
    const message = 'It has changed here, but this credential may not send that. It is left as it is.'
    plan.problems.push({ name: tracked.name, message })
  }

  const { path } = file
  if (!entry || (path === entry.path && !tracked.moved)) return
  if (tracked.moved && hasScope(rights, 'recipes:write')) plan.move.push({ tracked, path })
  else if (!disk.ignore(entry.path)) plan.follow.push({ tracked, path: entry.path })
  else plan.problems.push({ name: tracked.name, message: `It has moved to ${entry.path}, which is ignored here.` })
}

/** A read may count a keystroke twice while it moves into the log, and so give a revision that a later text gets too. */
function hasOtherText({ hash, proposed }: FileEntry, tracked: TrackedFile): boolean {
  return !proposed && hash !== '' && tracked.hash !== '' && hash !== tracked.hash
}

/** A file that was renamed here to a path which the library keeps for another gets a number. */
function holdBlockedMoves(plan: Plan, { listing, tracked: all, found }: PlanInput, leaving: ReadonlySet<number>): void {
  plan.move = plan.move.filter(({ tracked, path }) => {
    const occupant = listing.at(path)
    if (!occupant || leaving.has(occupant.id)) return true
    if (!found.held.has(all.get(occupant.id) as TrackedFile)) plan.renumber.push({ name: tracked.name, tracked })
    return false
  })
}

function planUntracked(
  plan: Plan,
  input: PlanInput,
  file: DiskFile,
  namesakes: DiskFile[],
  leaving: ReadonlySet<number>,
): void {
  const { listing, rights, found } = input
  const skip = (message: string): void => void plan.problems.push({ name: file.name, message })
  const entry = listing.at(file.path)
  const owner = entry && input.tracked.get(entry.id)
  const twin = namesakes.find((other) => other !== file)
  if (twin) skip(`Its name differs from ${twin.name} only by case or Unicode form. Rename one of them.`)
  else if (entry && !owner) plan.reconcile.push({ file, entry })
  else if (owner && !leaving.has(owner.id)) {
    // The library has moved another file here. One that is gone from the folder is forgotten first, and then reconciled.
    if (!found.held.has(owner) && !found.missing.has(owner)) plan.renumber.push({ name: file.name })
  } else if (!canSee(rights, file.path)) skip("It lies outside this credential's folders, so it stays here.")
  else if (hasScope(rights, 'recipes:write')) plan.add.push({ file })
  else if (!hasScope(rights, 'recipes:suggest') || isAttachmentPath(file.path))
    skip('This credential may not add it, so it stays here.')
  else if (file.size > 0) plan.add.push({ file })
}
