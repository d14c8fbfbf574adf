// Carries out the steps of a plan that change the library.
import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import type { FileEntry } from '@stockpot/core'
import {
  afterSave,
  asDocument,
  attachmentWarning,
  type DecodedFile,
  decodeFile,
  encodeFile,
  findOrigin,
  findResolutions,
  hasScope,
  isDocumentPath,
  latestOf,
  MOST_LINES,
  MOST_MOVES,
  type Modification,
  newestOrigin,
  type Origin,
  oldSides,
  type Recent,
  type Saved,
  StockpotError,
  whyNotText,
} from '@stockpot/core'
import { type DiskFile, fingerprintOf, hashOf } from './disk.ts'
import { Outbox } from './outbox.ts'
import type { Plan } from './plan.ts'
import { describeWithdrawn } from './private-files.ts'
import { setAside } from './pull.ts'
import { grouped, renamedFolder } from './renames.ts'
import type { Session } from './session.ts'
import { alike, type Sending, type Tracked } from './state.ts'
import { decodeDocument } from './stored-encoding.ts'
import { pacer } from './survey.ts'

export async function pushWithdrawals(session: Session, { withdraw }: Plan): Promise<void> {
  const { state, listing, reporter } = session
  const outbox = new Outbox(session)
  const withdrawn: FileEntry[] = []
  for (const entry of withdraw) {
    await outbox.add(entry.path, { action: 'trash', id: entry.id, hash: entry.hash }, () => {
      state.forget(entry.id)
      state.set('recents', entry.id, undefined)
      listing.remove(entry.id)
      withdrawn.push(entry)
      session.again = true
    })
  }
  await outbox.send()
  if (withdrawn.length > 0) reporter.notice(describeWithdrawn(withdrawn))
}

export async function pushDeletes(session: Session, { trash }: Plan): Promise<void> {
  const outbox = new Outbox(session)
  for (const tracked of trash) await trashFile(session, outbox, tracked)
  await outbox.send()
}

function trashFile(session: Session, outbox: Outbox, { id, hash }: Tracked): Promise<void> {
  const { path } = session.listing.entries.get(id) as FileEntry
  return outbox.add(path, { action: 'trash', id, hash }, () => {
    session.state.forget(id)
    session.listing.remove(id)
    session.did('trashed', path)
  })
}

export async function pushMoves(session: Session, { move }: Plan): Promise<void> {
  const { state, listing } = session
  const outbox = new Outbox(session)
  const send = (steps: Plan['move'], refused?: () => boolean): Promise<void> => {
    const moves = steps.map(({ tracked, path }) => ({ id: tracked.id, path }))
    const moved = (): void => {
      for (const { tracked, path } of steps) {
        state.track(tracked, { moved: undefined })
        session.did('moved', path)
      }
    }
    return outbox.add(steps[0]?.tracked.name ?? '', { action: 'move', moves }, moved, refused)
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
  await outbox.send()
  for (const chain of apart) await send(chain)
  await outbox.send()
}

/** Sends again what was on its way when sync or the connection last ended. */
export async function pushUnanswered(session: Session): Promise<void> {
  const outbox = new Outbox(session)
  for (const sending of await session.state.all('sending')) {
    await sendEdit(session, outbox, session.state.tracked.get(sending.edit.id) as Tracked, sending)
  }
  await outbox.send()
}

export async function pushFiles(session: Session, plan: Plan): Promise<void> {
  const outbox = new Outbox(session)
  const pace = pacer()
  const withBytes = async (
    file: DiskFile | undefined,
    push: (file: DiskFile, bytes: Uint8Array) => Promise<void>,
  ): Promise<void> => {
    const bytes = file && !session.wasRefused(file) ? session.read(file) : undefined
    if (file && bytes) await session.attempt(file.name, () => push(file, bytes))
    session.advance()
    await pace()
  }
  for (const tracked of plan.save) {
    await withBytes(session.disk.files.get(tracked.name), (file, bytes) => save(session, outbox, tracked, file, bytes))
  }
  for (const { file, entry } of plan.meet)
    await withBytes(file, (_, bytes) => meet(session, outbox, entry, file, bytes))
  for (const file of plan.add) await withBytes(file, (_, bytes) => add(session, outbox, file, bytes))
  await outbox.send()
}

function adopt({ state }: Session, entry: FileEntry, file: DiskFile, decoded: DecodedFile | undefined): Tracked {
  const tracked = { ...alike(entry), ...fingerprintOf(file), name: file.name, format: decoded?.format ?? {} }
  state.track(tracked)
  if (decoded) state.set('recents', entry.id, [{ text: decoded.text, at: Date.now() }])
  return tracked
}

async function add(session: Session, outbox: Outbox, file: DiskFile, bytes: Uint8Array): Promise<void> {
  const decoded = asDocument(file.path, bytes)
  if (!decoded) return attach(session, file, bytes)
  await outbox.add(file.name, { action: 'create', path: file.path, ...decoded }, ({ files: [entry], differs }) => {
    const tracked = adopt(session, entry as FileEntry, file, decoded)
    // A document that comes back from the trash may hold marks that this folder does not show.
    if (differs && !session.marks) session.state.track(tracked, { revision: 0 })
    session.did(entry?.proposed ? 'suggested' : 'sent', file.name)
  })
}

async function attach(
  session: Session,
  file: DiskFile,
  bytes: Uint8Array,
  replaces?: { id: number; hash: string },
): Promise<void> {
  const { link, greeting, listing, state } = session
  const [entry] = (await link.attach(greeting.store, { path: file.path, bytes, replaces })).files as [FileEntry]
  if (replaces) {
    state.forget(replaces.id)
    listing.remove(replaces.id)
  }
  listing.put(entry)
  session.did('sent', file.name)
  // It was a document come back from the trash, which the next round meets.
  if (entry.kind === 'document') return
  adopt(session, entry, file, undefined)
  const warning = asDocument(file.path, bytes) ? undefined : attachmentWarning(file.path, bytes)
  if (warning) session.report({ name: file.name, message: `${warning} It then syncs as a document.` })
}

async function meet(
  session: Session,
  outbox: Outbox,
  entry: FileEntry,
  file: DiskFile,
  bytes: Uint8Array,
): Promise<void> {
  const decoded = entry.kind === 'document' ? await decodeLike(session, entry, bytes) : undefined
  const same = decoded ? entry.pending === 0 && hashOf(decoded.text) === entry.hash : file.content === entry.hash
  const former = session.former.get(file.name)
  const since = former?.id === entry.id ? former.updated_at : undefined
  if (same) {
    adopt(session, entry, file, decoded)
  } else if (!hasScope(session.greeting, decoded ? 'recipes:suggest' : 'recipes:write')) {
    // It counts as changed here. It gives way to the library's at once, unless it is newer than a restored one.
    session.state.track(adopt(session, entry, file, decoded), {
      content: '',
      stamp: '',
      revision: former ? entry.revision : 0,
    })
  } else if (decoded) {
    const tracked = { ...alike(entry), ...fingerprintOf(file), name: file.name, format: decoded.format }
    session.state.track(tracked, { content: '', stamp: '', hash: '', revision: 0 })
    const edit: Modification = {
      action: 'edit',
      id: entry.id,
      path: file.path,
      key: randomUUID(),
      ...decoded,
      since,
      marks: session.marks,
    }
    await sendEdit(session, outbox, tracked, { edit, origin: undefined, file: fingerprintOf(file) })
  } else if (entry.kind === 'attachment' && former && entry.updated_at <= former.updated_at) {
    await attach(session, file, bytes, entry)
  } else {
    setAside(session, file.name)
  }
  session.again = true
}

/** The text of a file that has no record here, but may be in the encoding that the library has for its document. */
async function decodeLike(
  { link, greeting }: Session,
  { id }: FileEntry,
  bytes: Uint8Array,
): Promise<DecodedFile | undefined> {
  const decoded = decodeFile(bytes)
  const [stored] = decoded ? [] : await link.read(greeting.store, [id])
  return stored ? decodeDocument(bytes, stored) : decoded
}

/** Which of the file's recent texts a new one was made from. */
function originOf(session: Session, tracked: Tracked, recents: Recent[], text: string, replaced: boolean): Origin {
  const origin = findOrigin(recents, text)
  const { at } = recents.at(-1) as Recent
  const file = session.disk.files.get(tracked.name) as DiskFile
  if (!replaced || file.modified >= session.began || !session.git.ranSince(file.name, at)) return origin
  // While sync was off, git may have taken the marks out before someone saved the file.
  const missing = findResolutions(origin.ancestor, text).filter(({ decision }) => decision === 'reject')
  return { ...origin, ancestor: oldSides(origin.ancestor, missing) }
}

async function save(
  session: Session,
  outbox: Outbox,
  tracked: Tracked,
  file: DiskFile,
  bytes: Uint8Array,
): Promise<void> {
  if (tracked.kind === 'attachment') {
    const text = isDocumentPath(file.path) ? decodeFile(bytes)?.text : undefined
    const mended = text !== undefined && Buffer.byteLength(text) <= session.greeting.limits.documentBytes
    // Once its attachment is gone, the next round adds a mended file as the document that it now is.
    return mended ? trashFile(session, outbox, tracked) : attach(session, file, bytes, tracked)
  }
  const recents = (await session.state.get('recents', tracked.id)) ?? []
  const decoded = decodeDocument(bytes, { text: latestOf(recents.at(-1)), format: tracked.format })
  if (!decoded) {
    throw new StockpotError('invalid', `It is no longer text: ${whyNotText(bytes)}. The library keeps its last text.`)
  }
  if (
    recents.length > 0 &&
    decoded.text === latestOf(recents.at(-1)) &&
    isDeepStrictEqual(decoded.format, tracked.format)
  ) {
    session.again = true
    return session.state.track(tracked, { ...fingerprintOf(file), revision: 0 })
  }
  // Git never writes into a file: it makes a new one.
  const replaced = file.identity === '' || file.identity !== tracked.identity
  const git = replaced && session.git.wrote(file.name, bytes)
  let origin: Origin | undefined
  if (recents.length > 0)
    origin = git ? newestOrigin(recents) : originOf(session, tracked, recents, decoded.text, replaced)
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
    marks: session.marks,
    git,
  }
  await sendEdit(session, outbox, tracked, {
    edit,
    origin: origin && { index: origin.index },
    file: fingerprintOf(file),
  })
}

function sendEdit(session: Session, outbox: Outbox, tracked: Tracked, sending: Sending): Promise<void> {
  const { state } = session
  state.set('sending', tracked.id, sending)
  return outbox.add(
    tracked.name,
    sending.edit,
    (saved) => merged(session, tracked, sending, saved),
    (code) => {
      state.set('sending', tracked.id, undefined)
      if (code !== 'not_found') return false
      // The document cannot come back, so the file starts afresh.
      state.forget(tracked.id)
      session.listing.remove(tracked.id)
      session.again = true
      return true
    },
  )
}

async function merged(
  session: Session,
  tracked: Tracked,
  { edit, origin, file }: Sending,
  saved: Saved,
): Promise<void> {
  const { state, writes } = session
  const [entry] = saved.files
  if (saved.unplaced || (!origin && saved.differs && !entry?.proposed)) {
    const name = writes.trashName(tracked.name)
    await writes.put(name, encodeFile(edit.text, edit.format))
    const cause = saved.unplaced
      ? 'Some of it could be neither merged nor suggested'
      : "It was merged with the library's"
    session.reporter.problem({ name: tracked.name, message: `${cause}. A copy of what it held is in ${name}.` })
  }
  const recents = (await state.get('recents', tracked.id)) ?? []
  state.set(
    'recents',
    tracked.id,
    afterSave(recents, { index: origin?.index ?? -1, doubtful: edit.doubtful ?? [] }, edit.text, Date.now()),
  )
  state.set('sending', tracked.id, undefined)
  const library = entry && (!saved.differs || entry.proposed) ? alike(entry) : { revision: 0 }
  state.track(tracked, { ...library, ...file, format: edit.format })
  if (!entry) session.listing.remove(tracked.id)
  session.did(saved.suggested ? 'suggested' : 'sent', tracked.name)
}
