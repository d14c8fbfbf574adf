import type { ChangeSetInfo, SuggestionInfo } from '@stockpot/core/api'
import { isRefusal, quote, StockpotError } from '@stockpot/core/errors'
import { decodeText } from '@stockpot/core/files/format'
import { checkLimit } from '@stockpot/core/limits'
import type { Edit } from '@stockpot/core/marks/suggest'
import { extensionOf } from '@stockpot/core/paths'
import { type Principal, requireScope } from '@stockpot/core/principal'
import { randomName } from '@stockpot/store/random-name'
import type { Tables } from '@stockpot/store/store'
import type { FileRow } from '@stockpot/store/tables/files'
import type { Parts } from '../parts.ts'
import { type FileRef, findFile, isVisible, lockFile, writablePath } from '../visibility.ts'
import type { Change } from '../write/change.ts'
import type { Draft } from '../write/draft.ts'
import { describePending } from './describe.ts'
import { describeChangeSet } from './listing.ts'
import type { Reader, Reads } from './reads.ts'
import { type SuggestionOutcome, suggest, watchRecipe } from './suggest.ts'

export type ProposedChange =
  { path: string; old: string; new: string; receipt?: string } | { path: string; content: string }

export interface Proposal {
  title: string
  note?: string
  changes: readonly ProposedChange[]
}

export type Suggested = SuggestionInfo & { outcome: SuggestionOutcome }

/** Making suggestions. Nothing here can change a base view. */
export class Suggestions {
  constructor(
    private readonly parts: Parts,
    private readonly reads: Reads,
  ) {}

  /** An agent's edit: it must have read the document. */
  edit(
    reader: Reader,
    edit: { path: string; old: string; new: string; note?: string; receipt?: string },
  ): Promise<Suggested> {
    const gate = (change: Change, file: FileRow): Promise<void> =>
      this.reads.require(change.tables, reader, file, edit.receipt)
    return this.make(reader.principal, edit.path, { old: edit.old, new: edit.new }, edit.note, gate)
  }

  /** A person's suggestion, made while looking at the document. */
  suggest(principal: Principal, id: number, edit: Edit, note?: string): Promise<Suggested> {
    return this.make(principal, id, edit, note)
  }

  /** One change set: it lands whole or not at all. Proposing the same changes again gives the same set. */
  async propose(reader: Reader, { title, note, changes }: Proposal): Promise<ChangeSetInfo> {
    const { principal } = reader
    const { limits, writer, cooklang } = this.parts
    requireScope(principal, 'recipes:suggest')
    if (title.trim() === '' || changes.length === 0)
      throw new StockpotError('invalid', 'A change set needs a title and at least one change.')
    checkLimit(limits, 'noteChars', Math.max(title.length, note?.length ?? 0), 'Characters in the title or the note')
    checkLimit(limits, 'changesPerSet', changes.length, 'Changes in the set')

    const id = await writer.run(principal, async (change) => {
      const files = await Promise.all(
        changes.map(({ path }) => findFile(change.tables, principal, path).catch(() => undefined)),
      )
      await change.lock(files.flatMap((file) => file?.id ?? []))
      const changeSet = `c${randomName(6)}`
      const checks = new Map<Draft, () => void>()
      const made = new Map<string, { draft: Draft; outcome: SuggestionOutcome; changeSet: string | null }>()
      for (const [index, proposed] of changes.entries()) {
        try {
          const { draft, edit } = await this.prepare(change, reader, proposed)
          if (!checks.has(draft)) checks.set(draft, watchRecipe(cooklang, draft))
          const { record, outcome } = await suggest(draft, principal, edit, { note, changeSet })
          if (made.has(record.id))
            throw new StockpotError('conflict', 'It overlaps an earlier change in this set. Join the two.')
          // Records are written when the transaction ends, so the store still has the set that this one was in.
          const earlier = outcome === 'created' ? undefined : await change.tables.suggestions.byId(record.id)
          made.set(record.id, { draft, outcome, changeSet: earlier?.changeSet ?? null })
          if ('content' in proposed) await this.reads.note(change.tables, reader, draft.file, '')
        } catch (error) {
          if (!isRefusal(error)) throw error
          throw new StockpotError(
            error.code,
            `Change ${index + 1} (${proposed.path.slice(0, limits.pathBytes).toWellFormed()}) failed, so nothing was suggested. ${error.message}`,
            error.details,
          )
        }
      }
      for (const check of checks.values()) check()

      const [first, ...rest] = [...made.values()]
      const repeats = [...made.values()].every(({ outcome }) => outcome === 'repeated')
      if (repeats && first?.changeSet && rest.every((other) => other.changeSet === first.changeSet))
        return first.changeSet
      await refuseSplitting(change.tables, made)
      for (const [id, { draft }] of made) {
        const record = draft.records.get(id)
        if (record) draft.keep({ ...record, changeSet })
      }
      await change.tables.suggestions.addChangeSet({ id: changeSet, title, note: note ?? null, author: principal.name })
      return changeSet
    })
    return describeChangeSet(this.parts, principal, id)
  }

  private async make(
    principal: Principal,
    ref: FileRef,
    edit: Edit,
    note: string | undefined,
    gate?: (change: Change, file: FileRow) => Promise<void>,
  ): Promise<Suggested> {
    const { limits, writer, cooklang } = this.parts
    requireScope(principal, 'recipes:suggest')
    checkLimit(limits, 'noteChars', note?.length ?? 0, 'Characters in the note')
    const { draft, marked, record, outcome } = await writer.run(principal, async (change) => {
      const file = await lockFile(change, ref, 'document')
      await gate?.(change, file)
      const draft = await change.open(file)
      const checkRecipe = watchRecipe(cooklang, draft)
      const made = await suggest(draft, principal, edit, { note: note || undefined })
      checkRecipe()
      return { draft, marked: draft.marked, ...made }
    })
    const marks = marked.marks.filter(({ id }) => id === record.id)
    const [info] = await describePending(
      this.parts,
      principal,
      { file: draft.file, records: draft.records, marked },
      { marks },
    )
    return { ...(info as SuggestionInfo), outcome }
  }

  private async prepare(
    change: Change,
    reader: Reader,
    proposed: ProposedChange,
  ): Promise<{ draft: Draft; edit: Edit }> {
    if ('content' in proposed) return proposeFile(change, proposed)
    const file = await lockFile(change, proposed.path, 'document')
    await this.reads.require(change.tables, reader, file, proposed.receipt)
    return { draft: await change.open(file), edit: { old: proposed.old, new: proposed.new } }
  }
}

/** A new set may take over an earlier one, but not a part of it: the rest could then be accepted without that part. */
async function refuseSplitting(
  tables: Tables,
  taken: ReadonlyMap<string, { changeSet: string | null }>,
): Promise<void> {
  for (const earlier of new Set([...taken.values()].flatMap(({ changeSet }) => changeSet ?? []))) {
    const members = (await tables.suggestions.inChangeSet(earlier)).filter(({ status }) => status === 'pending')
    if (members.every(({ id }) => taken.has(id))) continue
    const index = [...taken.values()].findIndex(({ changeSet }) => changeSet === earlier)
    const advice = "Leave it out, include all of that set's pending changes, or withdraw the others first."
    throw new StockpotError(
      'conflict',
      `Change ${index + 1} is already part of your change set ${earlier}, so nothing was suggested. ${advice}`,
    )
  }
}

/** A new file is an empty document with its content as one suggestion. Proposing one's own again revises it. */
export async function proposeFile(
  change: Change,
  { path, content }: { path: string; content: string },
): Promise<{ draft: Draft; edit: Edit }> {
  const target = writablePath(change.principal, path)
  const { text, format } = decodeText(content)
  if (text === '') throw new StockpotError('invalid', 'The content of a new file is empty. Give its text.')
  const occupant = await change.occupant(target)
  if (occupant?.proposed && isVisible(change.principal, occupant)) {
    const draft = await change.open(await lockFile(change, occupant.id))
    const [own, ...others] = [...draft.records.values()]
    if (own?.principal === change.principal.id && others.length === 0)
      return { draft, edit: { old: '', new: text, revises: own.id } }
  }
  if (occupant) {
    throw new StockpotError(
      'conflict',
      `${occupant.path} already exists. Read it and give old_string and new_string, or choose another path.`,
    )
  }
  // Such a name is a folder's, and a mere suggestion must not keep anyone from making that folder.
  if (extensionOf(target) === '') {
    throw new StockpotError(
      'invalid',
      `${quote(target)} has no extension. End it with .cook for a recipe, or .md for a note.`,
    )
  }
  const draft = await change.createDocument(target, '', format)
  draft.file.proposed = true
  return { draft, edit: { old: '', new: text, at: { from: 0, to: 0 } } }
}
