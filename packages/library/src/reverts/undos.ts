import type { BulkOutcome, ChangeSetInfo, Principal, SuggestionInfo } from '@stockpot/core'
import { canSee, isRefusal, requireScope, StockpotError } from '@stockpot/core'
import type { Inspector, Transaction, Writer } from '@stockpot/documents'
import type { Store, SuggestionRow } from '@stockpot/store'
import { missing } from '../suggestions/decisions.ts'
import { describePending, describeRows } from '../suggestions/describe.ts'
import { groupSuggestions } from '../suggestions/groups.ts'
import { describeChangeSet, findChangeSet } from '../suggestions/listing.ts'
import { revertFormat1Accept } from './format-1.ts'
import { type Decided, isAboutFile, markOf, reopen } from './reopen.ts'
import { Reversal } from './reversal.ts'

/** `revert` takes an accept back. `reopen` makes a rejected or reverted suggestion pending again. */
export type Undo = 'revert' | 'reopen'

const rules = {
  revert: { from: ['accepted'], to: 'reverted', refusal: 'so there is no accept to take back' },
  reopen: {
    from: ['rejected', 'reverted'],
    to: 'pending',
    refusal: 'and only a rejected or reverted one can be reopened',
  },
}

/** Undoing decisions. Doing so again changes nothing and succeeds. */
export class Undos {
  constructor(
    private readonly store: Store,
    private readonly inspector: Inspector,
    private readonly writer: Writer,
  ) {}

  async suggestion(principal: Principal, id: string, undo: Undo): Promise<SuggestionInfo> {
    requireScope(principal, 'recipes:write')
    const { file, row } = await this.writer.run(principal, async (transaction) => {
      const [{ file, row }] = (await undoAll(transaction, [id], undo)) as [Decided]
      return { file, row: transaction.held.get(file.id)?.draft?.changedRecords.get(id) ?? row }
    })
    const inspection =
      row.status === 'pending' && file.deletedAt === null && (await this.inspector.inspect(principal, file.id))
    const marks = inspection ? inspection.marked.marks.filter((mark) => mark.id === id) : []
    const [pending] = inspection ? await describePending(this.store, principal, inspection, { marks }) : []
    return pending?.id === id
      ? pending
      : ((await describeRows(this.store, principal, file, [row]))[0] as SuggestionInfo)
  }

  /** All the members that it applies to, or none. */
  async changeSet(principal: Principal, id: string, undo: Undo): Promise<ChangeSetInfo> {
    requireScope(principal, 'recipes:write')
    await this.writer.run(principal, async (transaction) => {
      const { rows } = await findChangeSet(transaction.tables, principal, id)
      const ids = rows.map((row) => row.id)
      await undoAll(transaction, ids, undo, true)
    })
    return describeChangeSet(this.store, this.inspector, principal, id)
  }

  /** Undoes each that it can. Those of one change set go together. */
  async many(principal: Principal, wanted: readonly string[], undo: Undo): Promise<BulkOutcome> {
    requireScope(principal, 'recipes:write')
    const outcome: BulkOutcome = { decided: [], skipped: [] }
    const attempt = async (ids: string[], isSet: boolean): Promise<void> => {
      try {
        await this.writer.run(principal, (transaction) => undoAll(transaction, ids, undo, isSet))
        outcome.decided.push(...ids)
      } catch (error) {
        if (!isRefusal(error) || error.code === 'unavailable') throw error
        if (isSet || ids.length === 1) outcome.skipped.push(...ids.map((id) => ({ id, message: error.message })))
        else for (const half of [ids.slice(ids.length >> 1), ids.slice(0, ids.length >> 1)]) await attempt(half, false)
      }
    }
    for (const { ids, changeSet } of await groupSuggestions(this.store, principal, wanted))
      await attempt(ids, changeSet !== undefined)
    return outcome
  }
}

/** Locks the suggestions' documents. Any that were decided as one with them come along, after those that were named. */
async function lockDecided(transaction: Transaction, ids: readonly string[]): Promise<Decided[]> {
  const { tables, principal } = transaction
  await transaction.lock(await tables.suggestions.documentsOf('id', ids))
  const rows = new Map<string, SuggestionRow>()
  for (const id of ids) {
    const row = await tables.suggestions.byId(id)
    const [file] = await transaction.lock(row ? [row.document] : [])
    if (!row || !file || !canSee(principal, file.path)) throw missing(id)
    rows.set(id, row)
  }
  const groups = new Map(
    [...rows.values()].flatMap((row) => (row.group ? [[`${row.document} ${row.group}`, row]] : [])),
  )
  for (const { document, group, status } of groups.values())
    for await (const { number: _, ...row } of tables.suggestions.each({ document, statuses: [status] }))
      if (row.group === group) rows.set(row.id, row)
  const all: Decided[] = []
  for (const row of rows.values()) {
    const [file] = await transaction.lock([row.document])
    if (file) all.push({ row, file, decision: await tables.changes.decisionOn(row.id) })
  }
  return all
}

/** Of a set, it leaves out the members that ended in another way. */
async function undoAll(
  transaction: Transaction,
  ids: readonly string[],
  undo: Undo,
  isSet = false,
): Promise<Decided[]> {
  const { from, to, refusal } = rules[undo]
  const all = await lockDecided(transaction, ids)
  const applies = ({ row }: Decided): boolean => from.includes(row.status) || row.status === to
  const other = all.find((decided) => !applies(decided))
  if (other && !(isSet && all.some(applies))) {
    const { id, status } = other.row
    throw new StockpotError('conflict', `Suggestion ${id} is ${status}, ${refusal}.`, { status })
  }
  const due = all.filter(({ row }) => from.includes(row.status))
  if (undo === 'revert') await revert(transaction, due)
  else {
    const hasPlace = (decided: Decided): boolean => isAboutFile(decided) || markOf(decided) !== undefined
    // A typed mark comes back under a new id, and its old record stays rejected.
    const isBack = ({ row, decision }: Decided): boolean => row.status === 'rejected' && decision?.standing === false
    const wanted = due.filter((decided) => !isBack(decided) && (!isSet || hasPlace(decided) || !all.some(hasPlace)))
    await reopen(transaction, wanted)
  }
  return all
}

async function revert(transaction: Transaction, accepted: readonly Decided[]): Promise<void> {
  const reversal = new Reversal(transaction)
  await reversal.takeBack(accepted.flatMap(({ decision }) => decision ?? []).sort((a, b) => b.number - a.number))
  for (const { row, file, decision } of accepted)
    if (!decision) await revertFormat1Accept(transaction, reversal, file, row)
  await reversal.finish()
}
