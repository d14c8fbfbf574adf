import type { ChangeSetInfo, Edit, Limits, SuggestionInfo } from '@stockpot/core'
import {
  checkLimit,
  decodeText,
  extensionOf,
  isRefusal,
  type Principal,
  quote,
  requireScope,
  StockpotError,
} from '@stockpot/core'
import type { Draft, Inspector, Transaction, Writer } from '@stockpot/documents'
import { type FileRef, findFile, isVisible, lockFile, writablePath } from '@stockpot/documents'
import type { FileRow, Store, Tables } from '@stockpot/store'
import { randomName } from '@stockpot/store'
import { cooklang } from '../recipes/parser.ts'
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
    private readonly store: Store,
    private readonly inspector: Inspector,
    private readonly writer: Writer,
    private readonly limits: Limits,
    private readonly reads: Reads,
  ) {}

  /** An agent's edit: it must have read the document. */
  edit(
    reader: Reader,
    edit: { path: string; old: string; new: string; note?: string; receipt?: string },
  ): Promise<Suggested> {
    const gate = (transaction: Transaction, file: FileRow): Promise<void> =>
      this.reads.require(transaction.tables, reader, [{ file, receipt: edit.receipt }])
    return this.make(reader.principal, edit.path, { old: edit.old, new: edit.new }, edit.note, gate)
  }

  /** A person's suggestion, made while looking at the document. */
  suggest(principal: Principal, id: number, edit: Edit, note?: string): Promise<Suggested> {
    return this.make(principal, id, edit, note)
  }

  /** One change set: it lands whole or not at all. Proposing the same changes again gives the same set. */
  async propose(reader: Reader, { title, note, changes }: Proposal): Promise<ChangeSetInfo> {
    const { principal } = reader
    const { limits, writer } = this
    requireScope(principal, 'recipes:suggest')
    if (title.trim() === '' || changes.length === 0)
      throw new StockpotError('invalid', 'A change set needs a title and at least one change.')
    checkLimit(limits, 'noteChars', Math.max(title.length, note?.length ?? 0), 'Characters in the title or the note')
    checkLimit(limits, 'changesPerSet', changes.length, 'Changes in the set')

    const id = await writer.run(principal, async (transaction) => {
      const files = await Promise.all(
        changes.map(({ path }) => findFile(transaction.tables, principal, path).catch(() => undefined)),
      )
      await transaction.lock(files.flatMap((file) => file?.id ?? []))
      const changeSet = `c${randomName(6)}`
      const checks = new Map<Draft, () => void>()
      const made = new Map<string, { draft: Draft; outcome: SuggestionOutcome; changeSet: string | null }>()
      for (const [index, proposed] of changes.entries()) {
        try {
          const { draft, edit } = await this.prepare(transaction, reader, proposed)
          if (!checks.has(draft)) checks.set(draft, watchRecipe(cooklang, draft))
          const { record, outcome } = await suggest(draft, principal, edit, { note, changeSet })
          if (made.has(record.id))
            throw new StockpotError('conflict', 'It overlaps an earlier change in this set. Join the two.')
          // Records are written when the transaction ends, so the store still has the set that this one was in.
          const earlier = outcome === 'created' ? undefined : await transaction.tables.suggestions.byId(record.id)
          made.set(record.id, { draft, outcome, changeSet: earlier?.changeSet ?? null })
          if ('content' in proposed) await this.reads.note(transaction.tables, reader, draft.file, '')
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
      await refuseSplitting(transaction.tables, made)
      for (const [id, { draft }] of made) {
        const record = draft.records.get(id)
        if (record) draft.keep({ ...record, changeSet })
      }
      await transaction.tables.suggestions.addChangeSet({
        id: changeSet,
        title,
        note: note ?? null,
        author: principal.name,
      })
      return changeSet
    })
    return describeChangeSet(this.store, this.inspector, principal, id)
  }

  private async make(
    principal: Principal,
    ref: FileRef,
    edit: Edit,
    note: string | undefined,
    gate?: (transaction: Transaction, file: FileRow) => Promise<void>,
  ): Promise<Suggested> {
    const { limits, writer } = this
    requireScope(principal, 'recipes:suggest')
    checkLimit(limits, 'noteChars', note?.length ?? 0, 'Characters in the note')
    const { draft, marked, record, outcome } = await writer.run(principal, async (transaction) => {
      const file = await lockFile(transaction, ref, 'document')
      await gate?.(transaction, file)
      const draft = await transaction.open(file)
      const checkRecipe = watchRecipe(cooklang, draft)
      const made = await suggest(draft, principal, edit, { note: note || undefined })
      checkRecipe()
      return { draft, marked: draft.marked, ...made }
    })
    const marks = marked.marks.filter(({ id }) => id === record.id)
    const [info] = await describePending(
      this.store,
      principal,
      { file: draft.file, records: draft.records, marked },
      { marks },
    )
    return { ...(info as SuggestionInfo), outcome }
  }

  private async prepare(
    transaction: Transaction,
    reader: Reader,
    proposed: ProposedChange,
  ): Promise<{ draft: Draft; edit: Edit }> {
    if ('content' in proposed) return proposeFile(transaction, proposed)
    const file = await lockFile(transaction, proposed.path, 'document')
    await this.reads.require(transaction.tables, reader, [{ file, receipt: proposed.receipt }])
    return { draft: await transaction.open(file), edit: { old: proposed.old, new: proposed.new } }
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
  transaction: Transaction,
  { path, content }: { path: string; content: string },
): Promise<{ draft: Draft; edit: Edit }> {
  const target = writablePath(transaction.principal, path)
  const { text, format } = decodeText(content)
  if (text === '') throw new StockpotError('invalid', 'The content of a new file is empty. Give its text.')
  const occupant = await transaction.occupant(target)
  if (occupant?.proposed && isVisible(transaction.principal, occupant)) {
    const draft = await transaction.open(await lockFile(transaction, occupant.id))
    const [own, ...others] = [...draft.records.values()]
    if (own?.principal === transaction.principal.id && others.length === 0)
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
  const draft = await transaction.createDocument(target, '', format)
  draft.file.proposed = true
  return { draft, edit: { old: '', new: text, at: { from: 0, to: 0 } } }
}
