import {
  anchorsAt,
  checkTyped,
  endsOf,
  followsRecord,
  includesVersion,
  isOpenToTyping,
  isRefusal,
  type Mark,
  offsetOf,
  type PlacedSuggestion,
  type Principal,
  planTyped,
  quote,
  requireScope,
  StockpotError,
  startsAt,
  type TypedOutcome,
  type TypedPlan,
  type TypedSuggestion,
  typedId,
} from '@stockpot/core'
import { type Draft, lockFile, type Transaction, type Writer } from '@stockpot/documents'
import { cooklang } from '../recipes/parser.ts'
import { settle } from '../suggestions/settle.ts'

const OUTDATED: TypedOutcome = { status: 'outdated' }

/** Suggestions that people type. Nothing here can change a base view. */
export class Suggesting {
  constructor(private readonly writer: Writer) {}

  /** Makes, revises or withdraws each so that it is as given. Resolves to what became of each, by id. */
  async type(
    principal: Principal,
    document: number,
    suggestions: readonly TypedSuggestion[],
  ): Promise<{ outcomes: Record<string, TypedOutcome> }> {
    requireScope(principal, 'recipes:suggest')
    if (new Set(suggestions.map(({ id }) => id)).size < suggestions.length)
      throw new StockpotError('invalid', 'Two of these suggestions have the same id. Send each once.')
    return this.writer.run(principal, async (transaction) => {
      const draft = await transaction.open(await lockFile(transaction, document, 'document'))
      const { base } = draft
      const outcomes = new Map<string, TypedOutcome>()
      for (const typed of suggestions) {
        const outcome = await outcomeByRecord(transaction, draft, typed)
        if (outcome) outcomes.set(typed.id, outcome)
      }
      // Each one that drops out leaves its mark in the way of the others, so they are planned again.
      for (let left = suggestions.filter(({ id }) => !outcomes.has(id)); left.length > 0; ) {
        const plan = planFor(draft, left)
        const leaving = await dropUnmarkable(transaction, draft, plan)
        if (leaving.size === 0) mark(draft, principal, plan)
        for (const { id } of left) if (leaving.size === 0) outcomes.set(id, { status: 'stored' })
        for (const [id, outcome] of leaving) outcomes.set(id, outcome)
        left = left.filter(({ id }) => !outcomes.has(id))
      }
      // The plan should make this impossible. It is the promise that everything rests on, so it is checked all the same.
      if (draft.base !== base)
        throw new StockpotError(
          'conflict',
          'That cannot be marked without changing the text. Type it further from other marks.',
        )
      return { outcomes: Object.fromEntries(outcomes) }
    })
  }
}

/** Undefined if the suggestion may be made or revised. */
async function outcomeByRecord(
  { tables, principal }: Transaction,
  draft: Draft,
  typed: TypedSuggestion,
): Promise<TypedOutcome | undefined> {
  const { file, marked, characters } = draft
  const row = draft.records.get(typed.id) ?? (await tables.suggestions.byId(typed.id))
  // An id that names its document can be taken only under that document's lock.
  if (row ? row.document !== file.id || row.principal !== principal.id : !typed.id.startsWith(typedId(file.id, '')))
    throw new StockpotError('forbidden', `${quote(typed.id)} is not the id of a suggestion of yours in ${file.path}.`)
  if (row) {
    const mark = marked.marks.find(({ id }) => id === row.id)
    if (row.status !== 'pending' || !mark) return { status: 'ended', version: row.version ?? {}, ends: row.ends }
    if (includesVersion(row.version, typed.version)) return { status: 'stored' }
    if (!followsRecord(typed, row) || !isOpenToTyping(marked.marks, mark, row)) return OUTDATED
  }
  return [typed.from, typed.to].some((position) => offsetOf(characters, position) === undefined) ? OUTDATED : undefined
}

function planFor({ characters, marked }: Draft, suggestions: readonly TypedSuggestion[]): TypedPlan {
  const ids = new Set(suggestions.map(({ id }) => id))
  const replaced = marked.marks.filter(({ id }) => ids.has(id)).map((mark): [string, Mark] => [mark.id, mark])
  return planTyped(characters, marked, suggestions, new Map(replaced))
}

function objectionTo({ marked }: Draft, placed: PlacedSuggestion): TypedOutcome | undefined {
  if (placed.rest.length > 0) return OUTDATED
  try {
    checkTyped(marked, placed)
    return undefined
  } catch (error) {
    if (!isRefusal(error)) throw error
    return { status: 'refused', reason: error.message }
  }
}

/** The outcomes of those that get no mark. One that no longer changes anything is withdrawn. */
async function dropUnmarkable(
  transaction: Transaction,
  draft: Draft,
  { placed }: TypedPlan,
): Promise<Map<string, TypedOutcome>> {
  const outcomes = new Map<string, TypedOutcome>()
  for (const one of placed) {
    const objection = objectionTo(draft, one)
    if (objection) outcomes.set(one.typed.id, objection)
  }
  if (outcomes.size > 0) return outcomes
  const withdrawn: string[] = []
  for (const { typed, old } of placed) {
    if (old !== typed.new) continue
    const { id, version } = typed
    outcomes.set(id, { status: 'ended', version })
    const row = draft.records.get(id)
    if (!row) continue
    draft.keep({ ...row, version })
    withdrawn.push(id)
  }
  if (withdrawn.length > 0) await settle(cooklang, transaction, draft, withdrawn, 'withdrawn')
  return outcomes
}

function mark(draft: Draft, principal: Principal, { splices, placed }: TypedPlan): void {
  draft.splice(splices)
  draft.suggested = true
  for (const { typed, at, old } of placed) {
    // A copy: as a slice, the record would keep the whole text in memory.
    const sides = structuredClone({ old, new: typed.new })
    const marks = { id: typed.id, ...sides, anchors: anchorsAt(draft.characters, startsAt(at, sides)) }
    draft.keep({
      document: draft.file.id,
      kind: 'replacement',
      principal: principal.id,
      author: principal.name,
      note: null,
      status: 'pending',
      changeSet: null,
      createdAt: Date.now(),
      ...draft.records.get(typed.id),
      ...marks,
      request: undefined,
      version: typed.version,
      ends: endsOf(marks),
    })
  }
}
