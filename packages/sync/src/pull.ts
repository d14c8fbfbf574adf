// Carries out the steps of a plan that change the folder.
import type { FileEntry } from '@stockpot/core'
import { afterWrite, encodeFile, type FileFormat, type FileText, LONGEST_BATCH, pathKey } from '@stockpot/core'
import { hashOf } from './disk.ts'
import type { Fetch, Plan } from './plan.ts'
import type { Session } from './session.ts'
import { alike, type Tracked } from './state.ts'

const BATCH_BYTES = 2_000_000
/** Each write waits for the disk, which can flush many together. */
const WRITES_AT_ONCE = 32

function move({ disk, writes, state }: Session, from: string, to: string, tracked?: Tracked): boolean {
  if (!writes.move(from, to)) return false
  disk.look(from)
  if (!disk.ignore(to)) disk.look(to)
  if (tracked) state.track(tracked, { name: to })
  return true
}

/** Gives a file a number, because another has a right to its name. */
export function setAside(session: Session, name: string, tracked?: Tracked): void {
  const local = new Set([...session.disk.files.keys()].map(pathKey))
  const free = session.writes.freeName(name, (other) => local.has(pathKey(other)) || !!session.listing.at(other))
  if (!move(session, name, free, tracked)) return
  session.again = true
  session.reporter.problem({ name, message: `The library has another file of that name, so this one is now ${free}.` })
}

export async function pullNames(session: Session, plan: Plan): Promise<void> {
  const { state, disk, writes } = session
  for (const { id } of plan.forget) state.forget(id)
  if (plan.forget.length > 0) session.again = true
  // After a crash, these files are known under their new names by this.
  for (const { tracked } of [...plan.follow, ...plan.aside]) {
    const identity = tracked && disk.files.get(tracked.name)?.identity
    if (tracked && identity && identity !== tracked.identity) state.track(tracked, { identity })
  }
  await session.commit()
  for (const { id, name } of plan.discard) {
    await session.attempt(name, async () => {
      // One that has been saved since is an edit, and an edit beats a delete.
      const file = disk.files.get(name)
      if (!file || !session.read(file) || !move(session, name, writes.trashName(name))) return
      state.forget(id)
      session.did('removed', name)
    })
  }
  for (const { name, tracked } of plan.aside) await session.attempt(name, async () => setAside(session, name, tracked))

  const leaving = new Map(plan.follow.map(({ tracked }) => [pathKey(tracked.name), tracked]))
  for (const { tracked, path } of plan.follow) {
    await session.attempt(tracked.name, async () => {
      leaving.delete(pathKey(tracked.name))
      const name = disk.nameFor(path)
      // Two files may have swapped names.
      const other = leaving.get(pathKey(path))
      if (other) move(session, other.name, writes.freeName(other.name), other)
      leaving.delete(pathKey(path))
      if (name !== tracked.name && !move(session, tracked.name, name, tracked)) return
      state.track(tracked, { moved: undefined })
      session.did('renamed', name)
    })
  }
  await session.commit()
}

export async function pullFiles(session: Session, { fetch }: Plan): Promise<void> {
  let batch: Fetch[] = []
  let bytes = 0
  for (const step of fetch) {
    if (step.entry.kind === 'attachment') {
      await session.attempt(step.name, () => pullAttachment(session, step))
      session.advance()
      continue
    }
    batch.push(step)
    bytes += step.entry.size
    if (batch.length < LONGEST_BATCH && bytes < Math.min(BATCH_BYTES, session.greeting.limits.frameBytes)) continue
    await pullDocuments(session, batch)
    batch = []
    bytes = 0
  }
  if (batch.length > 0) await pullDocuments(session, batch)
}

async function pullAttachment(session: Session, step: Fetch): Promise<void> {
  const { entry, tracked } = step
  if (tracked?.content === entry.hash && !step.afresh) return session.state.track(tracked, alike(entry))
  const bytes = await session.link.download(entry)
  session.state.checkMounted()
  // Other bytes mean that it has been replaced since, which the feed will tell.
  if (hashOf(bytes) === entry.hash) await write(session, step, entry, bytes, {})
}

async function pullDocuments(session: Session, batch: Fetch[]): Promise<void> {
  const { state, listing } = session
  const texts = await session.link.read(
    session.greeting.store,
    batch.map(({ entry }) => entry.id),
    session.marks,
  )
  const byId = new Map(texts.map((text) => [text.id, text]))
  const arrivals = []
  for (const step of batch) {
    const { id, path } = step.entry
    const { text, format, ...entry } = byId.get(id) ?? ({} as FileText)
    if (entry.path !== path || entry.proposed) continue
    listing.put(entry)
    const before = await state.get('recents', id)
    const recents = afterWrite(before ?? [], text, Date.now())
    // Written down first: after a crash, the text in the file must not be mistaken for someone's save.
    if (step.tracked) state.set('recents', id, recents)
    arrivals.push({ step, entry, text, format: step.tracked?.format ?? format, before, recents })
  }
  await session.commit()
  for (let at = 0; at < arrivals.length; at += WRITES_AT_ONCE) {
    const writes = arrivals
      .slice(at, at + WRITES_AT_ONCE)
      .map(async ({ step, entry, text, format, before, recents }) => {
        const written = await session.attempt(step.name, () =>
          write(session, step, entry, encodeFile(text, format), format),
        )
        state.set('recents', entry.id, written ? recents : before)
        session.advance()
      })
    await Promise.all(writes)
  }
  await session.commit()
}

/** Resolves to whether the file now holds these bytes. It does not if someone has saved it meanwhile. */
async function write(
  session: Session,
  step: Fetch,
  entry: FileEntry,
  bytes: Uint8Array,
  format: FileFormat,
): Promise<boolean> {
  const { state, disk, writes } = session
  const { tracked } = step
  const present = tracked !== undefined && !step.afresh
  const name = present ? tracked.name : step.name
  const content = hashOf(bytes)
  if (present && tracked.content === content) {
    state.track(tracked, alike(entry))
    return true
  }
  const placed = await writes.put(name, bytes, present ? tracked.content : undefined)
  if (!disk.look(name) || !placed) disk.hint(name)
  if (!placed) return false
  const fetched = { ...alike(entry), ...placed, content, size: bytes.length, name, format }
  if (present) state.track(tracked, fetched)
  else state.track(fetched)
  session.did('fetched', name)
  return true
}
