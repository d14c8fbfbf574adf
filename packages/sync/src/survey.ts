// Finds what has happened in the folder since its files were last alike with the library's.
import { setImmediate as nextTurn } from 'node:timers/promises'
import { decodeFile, folderOf, latestOf, nameOf } from '@stockpot/core'
import { type DiskFile, fingerprintOf } from './disk.ts'
import { findRenames, keepsMostOf, type Sighting } from './renames.ts'
import type { Session } from './session.ts'
import type { Tracked } from './state.ts'

/** How long a file must have been left alone before sync believes it. */
export interface Patience {
  written: number
  /** A file that has become shorter may be half written. */
  shortened: number
  /** One that is empty, or ends on a whole block, very likely is. */
  emptied: number
  /** Editors remove a file in order to save it. */
  missing: number
}

export const defaultPatience: Patience = { written: 100, shortened: 500, emptied: 2000, missing: 1000 }
const BLOCK_BYTES = 4096
const TURN_MS = 10
const GIT_BUSY_MS = 250

export interface Survey {
  changed: Set<Tracked>
  missing: Set<Tracked>
  /** Left alone for now: being written, just gone, or unreadable. */
  held: Set<Tracked>
  /** The rules now leave them out. */
  ignored: Set<Tracked>
  /** Files that are not tracked, and those of them that are left alone for now. */
  strangers: DiskFile[]
  unready: Set<DiskFile>
  /** When something that is held is next worth a look. */
  dueAt: number
}

export async function survey(session: Session): Promise<Survey> {
  const { state, disk, patience, git } = session
  const now = performance.now()
  const found: Survey = {
    changed: new Set(),
    missing: new Set(),
    held: new Set(),
    ignored: new Set(),
    strangers: [],
    unready: new Set(),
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
    const wait = doubtful ? patience.emptied : shorter || file.size === 0 ? patience.shortened : patience.written
    if (file.since + wait > now) found.dueAt = Math.min(found.dueAt, file.since + wait)
    return file.since + wait <= now
  }
  const skipped = new Set(disk.problems.map(({ name }) => name))
  const isSkipped = (name: string): boolean => name !== '' && (skipped.has(name) || isSkipped(folderOf(name)))

  // By the name alone, since a placeholder moves with its folder.
  const evicted = new Set([...disk.evicted].map(nameOf))
  const isEvicted = (name: string): boolean => evicted.has(nameOf(name).normalize('NFC'))

  const names = new Set<string>()
  const pace = pacer()
  for (const tracked of state.tracked.values()) {
    const file = disk.files.get(tracked.name)
    names.add(tracked.name)
    if (!file) {
      if (tracked.name !== '' && disk.ignore(tracked.name)) found.ignored.add(tracked)
      else found[isSkipped(tracked.name) || isEvicted(tracked.name) ? 'held' : 'missing'].add(tracked)
    } else if (file.stamp !== tracked.stamp) {
      const unsettled = file.size !== tracked.size && !isSettled(file, tracked.size)
      if (!unsettled && file.content === undefined) {
        session.read(file)
        await pace()
      }
      if (unsettled || file.content === undefined) found.held.add(tracked)
      else if (file.content !== tracked.content) found[isSettled(file) ? 'changed' : 'held'].add(tracked)
      else if (file.aged || file.identity !== tracked.identity) state.track(tracked, fingerprintOf(file))
    }
  }
  for (const file of disk.files.values()) if (!names.has(file.name)) found.strangers.push(file)
  for (const file of found.strangers) if (!isSettled(file)) found.unready.add(file)

  // Half of a rename must not be taken for a delete or an edit while its other half is still being written.
  const moving = [...found.changed].filter(({ name, identity }) => disk.files.get(name)?.identity !== identity)
  const identities = new Set(found.unready.size + found.held.size > 0 ? moving.map(({ identity }) => identity) : [])
  const waiting = [...found.unready, ...[...found.held].flatMap(({ name }) => disk.files.get(name) ?? [])]
  if (waiting.some((file) => file.identity !== '' && identities.has(file.identity) && !isSettled(file, Infinity))) {
    for (const tracked of moving) if (found.changed.delete(tracked)) found.held.add(tracked)
  } else if (found.missing.size + moving.length > 0) {
    await followRenames(session, found, moving)
  }
  return found
}

async function followRenames(session: Session, found: Survey, replaced: Tracked[]): Promise<void> {
  const { state, disk } = session
  const ready = found.strangers.filter((file) => !found.unready.has(file))
  if (ready.length + replaced.length === 0 || ready.length + replaced.length + found.missing.size < 2) return
  const pace = pacer()
  const textOf = async ({ id, kind }: Tracked): Promise<string | undefined> =>
    kind === 'document' ? latestOf((await state.get('recents', id))?.at(-1)) : undefined
  const sight = async (file: DiskFile): Promise<(Sighting & { file: DiskFile })[]> => {
    await pace()
    const bytes = session.read(file)
    return bytes ? [{ ...fingerprintOf(file), name: file.name, text: decodeFile(bytes)?.text, file }] : []
  }

  const left: (Sighting & { tracked: Tracked })[] = []
  const appeared: (Sighting & { file: DiskFile; owner?: Tracked })[] = []
  for (const tracked of found.missing) left.push({ ...tracked, text: await textOf(tracked), tracked })
  for (const file of ready) appeared.push(...(await sight(file)))
  // Editors replace a file in order to save it. Only one that is also unlike what it replaced may be another file.
  for (const tracked of replaced) {
    const [now] = await sight(disk.files.get(tracked.name) as DiskFile)
    if (!now || keepsMostOf(await textOf(tracked), now.text)) continue
    left.push({ ...tracked, name: '', tracked })
    appeared.push({ ...now, name: `${now.name}/`, owner: tracked })
  }

  const renames = [...findRenames(left, appeared)].filter(([from, to]) => from.tracked !== to.owner)
  const claimed = new Set(renames.map(([, to]) => to.file))
  const moved = new Set(renames.map(([from]) => from.tracked))
  const vacated = replaced.filter((tracked) => moved.has(tracked)).flatMap(({ name }) => disk.files.get(name) ?? [])
  found.strangers = [...found.strangers, ...vacated].filter((file) => !claimed.has(file))
  for (const [{ tracked }, { file, owner }] of renames) {
    state.track(tracked, { name: file.name, moved: true })
    found.missing.delete(tracked)
    found.changed[file.content === tracked.content ? 'delete' : 'add'](tracked)
    if (!owner || moved.has(owner)) continue
    found.changed.delete(owner)
    found.missing.add(owner)
  }
}

/** Files are read without waiting, which is far quicker. Awaiting this lets a server in the same process breathe. */
export function pacer(): () => Promise<void> {
  let since = performance.now()
  return async () => {
    if (performance.now() - since < TURN_MS) return
    await nextTurn()
    since = performance.now()
  }
}
