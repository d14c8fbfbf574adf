// History: the base view is kept before each compaction, and around every decision and whole-text write.
import type { IdentifiedText, Principal, VersionInfo } from '@stockpot/core'
import type { FileRow, VersionRow } from '@stockpot/store'
import { recordTyping } from './changes.ts'
import { Draft, type Occasion } from './draft.ts'
import { Replica } from './replica.ts'
import type { Transaction } from './transaction.ts'

type Author = VersionInfo['authors'][number]

const MINUTE = 60_000
const HOUR = 60 * MINUTE
const DAY = 24 * HOUR
const ALWAYS_KEPT = 50
/** Beyond the newest versions, one is kept for each period, and periods grow with age. */
const periods = [
  { upToAge: HOUR, length: 5 * MINUTE },
  { upToAge: 2 * DAY, length: HOUR },
  { upToAge: 90 * DAY, length: DAY },
  { upToAge: Infinity, length: 30 * DAY },
]

export function asAuthor({ name, kind }: Pick<Principal, 'name' | 'kind'>, typed = false): Author {
  return { name, agent: kind === 'app' || kind === 'embedded' || (kind === 'token' && !typed) }
}

/** Keeps what has been typed since the last version, as of the file's current revision. */
export async function checkpointTyping(transaction: Transaction, draft: Draft, before?: IdentifiedText): Promise<void> {
  const { file } = draft
  const { versions, log, principals } = transaction.tables
  const [last] = await versions.of(file.id, 1)
  const hash = draft.hashOf(before?.text ?? draft.base)
  if (last && (last.hash === hash || last.revision >= file.revision)) return
  const typists = await principals.byIds(await log.typistsBetween(file.id, last?.revision ?? 0, file.revision))
  const authors = typists.map((typist) => asAuthor(typist, true))
  const base = before ?? draft.identifiedBase
  const earlier = last && (await identified(transaction, draft, last))
  const ids = typists.map(({ id }) => id)
  if (earlier) await recordTyping(transaction, draft, ids, earlier, base)
  await add(transaction, file, { cause: 'typed', authors, decidedBy: null, hash }, base)
}

/** The newest version with the ids of its characters. One from format 1 has none, but its snapshot may have the same text. */
async function identified(
  { tables }: Transaction,
  draft: Draft,
  newest: VersionRow,
): Promise<IdentifiedText | undefined> {
  const version = await tables.versions.read(draft.file.id, newest.revision)
  if (version?.ids) return { text: version.text, ids: version.ids }
  const replica = new Replica()
  replica.advance((await tables.log.since(draft.file.id, 0)).filter(({ vector }) => vector))
  const { identifiedBase } = new Draft(draft.file, replica, [...draft.records.values()], 0)
  return identifiedBase.text === version?.text ? identifiedBase : undefined
}

export async function checkpointOccasion(
  transaction: Transaction,
  draft: Draft,
  { cause, authors }: Occasion,
): Promise<void> {
  const { file, base } = draft
  const version = {
    cause,
    authors: authors ?? [asAuthor(transaction.principal, draft.typed)],
    decidedBy: cause === 'accepted' || cause === 'rejected' ? transaction.principal.name : null,
    hash: draft.hashOf(base),
  }
  if (draft.history?.before.text !== base) await add(transaction, file, version, draft.identifiedBase)
}

async function add(
  transaction: Transaction,
  file: FileRow,
  version: Omit<VersionRow, 'revision' | 'at'>,
  text: IdentifiedText,
): Promise<void> {
  const { versions } = transaction.tables
  await versions.add(file.id, { ...version, revision: file.revision, at: Date.now() }, text)
  if (version.cause === 'created') return
  const { dropped, widened } = thin(await versions.of(file.id), Date.now())
  for (const { revision } of dropped) await versions.remove(file.id, revision)
  for (const kept of widened) await versions.update(file.id, kept)
}

/** Which of these versions, newest first, to drop. The version after a dropped one takes over its authors. */
export function thin(versions: readonly VersionRow[], now: number): { dropped: VersionRow[]; widened: VersionRow[] } {
  const periodOf = ({ at }: VersionRow): string => {
    const length = periods.find(({ upToAge }) => now - at <= upToAge)?.length ?? DAY
    return `${length} ${Math.floor(at / length)}`
  }
  const dropped: VersionRow[] = []
  const widened = new Set<VersionRow>()
  let kept: VersionRow | undefined
  for (const [index, version] of versions.entries()) {
    const isProtected = index < ALWAYS_KEPT || index === versions.length - 1
    if (!kept || isProtected || periodOf(version) !== periodOf(kept)) {
      kept = { ...version }
      continue
    }
    dropped.push(version)
    kept.authors = [...new Map([...kept.authors, ...version.authors].map((author) => [author.name, author])).values()]
    widened.add(kept)
  }
  return { dropped, widened: [...widened] }
}
