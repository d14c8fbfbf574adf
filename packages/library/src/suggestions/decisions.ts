import type { BulkOutcome, ChangeSetInfo, Decision, Limits, Page, Seen, SuggestionInfo } from '@stockpot/core'
import {
  canSee,
  checkLimit,
  checkSeen,
  isFileKind,
  isRefusal,
  type Mark,
  type Principal,
  quote,
  requireScope,
  StockpotError,
} from '@stockpot/core'
import type { Draft, Inspector, Transaction, Writer } from '@stockpot/documents'
import type { FileRow, Member, Store, SuggestionRow } from '@stockpot/store'
import type { PageQuery } from '../pages.ts'
import {
  checkReviewed,
  checkWithdrawal,
  refuseDamaged,
  refuseHiddenPart,
  refuseOvertakenDeletion,
  refuseUnrecorded,
  unnamedMember,
} from './checks.ts'
import { describeRows } from './describe.ts'
import { markOfFileSuggestion } from './file-suggestions.ts'
import { documentOf, editsFirst, groupSuggestions } from './groups.ts'
import { describeChangeSet, findChangeSet, listSuggestions, type SuggestionQuery } from './listing.ts'
import { withPartners } from './partners.ts'
import { type Outcome, type Planned, settleAll } from './settle.ts'

const outcomes = { accept: 'accepted', reject: 'rejected' } as const

/** A suggestion under its document's lock: already ended as asked, or pending, with its mark unless that is gone. */
type Standing = { file: FileRow; ended: SuggestionRow } | { file: FileRow; draft: Draft; mark: Mark | undefined }

export function missing(id: string): StockpotError {
  return new StockpotError(
    'not_found',
    `The suggestion ${quote(id)} was not found. List the suggestions to see what is pending.`,
  )
}

/**
 * Locks a set's documents, and gives its pending members. One whose file is in the trash is left out: it stays
 * pending, for whoever restores the file.
 */
async function undecidedIn(transaction: Transaction, set: string): Promise<string[]> {
  const { tables, principal } = transaction
  const files = await transaction.lock((await findChangeSet(tables, principal, set)).files.map(({ id }) => id))
  const live = new Set(files.flatMap(({ id, deletedAt }) => (deletedAt === null ? id : [])))
  const members = await tables.suggestions.inChangeSet(set)
  return members.flatMap(({ id, status, document }) => (status === 'pending' && live.has(document) ? id : []))
}

/** Reviewing: the server makes every decision, under the document's lock, so each has one winner. */
export class Decisions {
  private readonly marksById = new WeakMap<object, Map<string, Mark>>()

  constructor(
    private readonly store: Store,
    private readonly inspector: Inspector,
    private readonly writer: Writer,
    private readonly limits: Limits,
  ) {}

  list(principal: Principal, query: SuggestionQuery = {}): Promise<Page & { suggestions: SuggestionInfo[] }> {
    const isLibraryWide = query.file === undefined && (query.status ?? 'pending') === 'pending'
    return isLibraryWide ? this.listPending(principal, query) : this.listOthers(principal, query)
  }

  /** All that is pending. Only this list needs derived data: which documents hold marks. */
  listPending(principal: Principal, query: PageQuery): Promise<Page & { suggestions: SuggestionInfo[] }> {
    return listSuggestions(this.store, this.inspector, principal, query)
  }

  listOthers(principal: Principal, query: SuggestionQuery): Promise<Page & { suggestions: SuggestionInfo[] }> {
    return listSuggestions(this.store, this.inspector, principal, query)
  }

  changeSet(principal: Principal, id: string, query?: PageQuery): Promise<ChangeSetInfo & Page> {
    return describeChangeSet(this.store, this.inspector, principal, id, query)
  }

  /** Deciding the same way again changes nothing and succeeds. */
  async decide(
    principal: Principal,
    id: string,
    decision: Decision,
    { reason, seen }: { reason?: string; seen?: Seen } = {},
  ): Promise<SuggestionInfo> {
    this.checkReviewer(principal, reason)
    return this.end(principal, id, outcomes[decision], reason, (draft, mark) => {
      if (mark) checkReviewed(draft, mark, decision, seen)
      else if (decision === 'accept') {
        throw new StockpotError(
          'conflict',
          `Someone has deleted the marks of suggestion ${id}, so there is nothing to accept. Undo that, or reject it.`,
        )
      }
    })
  }

  /** What a person's assistant suggested is theirs to withdraw too. */
  async withdraw(principal: Principal, id: string): Promise<SuggestionInfo> {
    requireScope(principal, 'recipes:suggest')
    const own = await this.authorFor(principal, id)
    return this.end(principal, id, 'withdrawn', undefined, (draft, mark) => checkWithdrawal(own, id, draft, mark))
  }

  /** All that is pending in a set, or none of it. */
  async withdrawChangeSet(principal: Principal, id: string): Promise<ChangeSetInfo> {
    requireScope(principal, 'recipes:suggest')
    const { rows } = await findChangeSet(this.store, principal, id)
    const first = rows.find(({ status }) => status === 'withdrawn') ?? (rows[0] as Member)
    const own = await this.authorFor(principal, first.id)
    await this.writer.run(principal, async (transaction) => {
      const pending = await undecidedIn(transaction, id)
      const plan: Planned[] = []
      // With nothing left to withdraw, one member says what became of the set.
      for (const member of pending.length > 0 ? pending : [first.id]) {
        const standing = await this.standing(transaction, member, 'withdrawn')
        if ('ended' in standing) continue
        checkWithdrawal(own, member, standing.draft, standing.mark)
        plan.push({ id: member, draft: standing.draft })
      }
      await settleAll(transaction, plan, 'withdrawn')
    })
    return this.changeSet(principal, id)
  }

  /**
   * Decides each that it can, and skips any that someone has typed in, or may have. A change set goes whole or stays
   * whole, unless the reviewer has chosen a `part` of it: then that part does.
   */
  async decideMany(
    principal: Principal,
    wanted: readonly { id: string; seen?: Seen }[],
    decision: Decision,
    reason?: string,
    part = false,
  ): Promise<BulkOutcome> {
    this.checkReviewer(principal, reason)
    const seen = new Map(wanted.map(({ id, seen }) => [id, seen]))
    const edited = new Set<number>()
    const check = (id: string, draft: Draft, mark: Mark | undefined): void => {
      refuseDamaged(id, mark)
      refuseOvertakenDeletion(draft, mark, edited)
      if (!seen.get(id)) refuseUnrecorded(mark)
      checkSeen(mark, undefined)
      checkReviewed(draft, mark, decision, seen.get(id))
    }
    const outcome: BulkOutcome = { decided: [], skipped: [] }
    const hiddenParts = new Map<string, boolean>()
    const groups = await groupSuggestions(this.store, principal, [...seen.keys()])
    for (const { changeSet, ids } of decision === 'accept' ? editsFirst(groups) : groups) {
      const { decided, skipped } = await this.writer
        .run(principal, async (transaction) => {
          const result: BulkOutcome = { decided: [], skipped: [] }
          const plan: Planned[] = []
          for (const together of changeSet ? [ids] : ids.map((id) => [id])) {
            try {
              const planned: Planned[] = []
              const members = changeSet ? await undecidedIn(transaction, changeSet) : []
              for (const id of new Set([...together, ...(part ? [] : members)])) {
                const standing = await this.standing(transaction, id, outcomes[decision])
                if ('ended' in standing) continue
                if (standing.mark && !seen.has(id)) throw unnamedMember(id)
                if (!changeSet && !part) await refuseHiddenPart(transaction, id, hiddenParts)
                if (standing.mark || !changeSet) check(id, standing.draft, standing.mark)
                planned.push({ id, draft: standing.draft, isTypedOver: !standing.mark })
              }
              plan.push(...withPartners(planned, outcomes[decision]))
              result.decided.push(...together)
            } catch (error) {
              if (!isRefusal(error) || error.code === 'unavailable') throw error
              const message = changeSet ? `Change set ${changeSet} was left whole. ${error.message}` : error.message
              result.skipped.push(...together.map((id) => ({ id, message })))
            }
          }
          await settleAll(transaction, plan, outcomes[decision], reason)
          for (const { draft } of plan) edited.add(draft.file.id)
          return result
        })
        .catch((error): BulkOutcome => {
          // A move finds only now that its target is taken.
          if (!isRefusal(error, 'conflict')) throw error
          return { decided: [], skipped: ids.map((id) => ({ id, message: error.message })) }
        })
      outcome.decided.push(...decided)
      outcome.skipped.push(...skipped)
    }
    return outcome
  }

  /** Those of a set's suggestions that are still pending: all of them, or none. */
  async decideChangeSet(
    principal: Principal,
    id: string,
    decision: Decision,
    { reason, seen = {} }: { reason?: string; seen?: Record<string, Seen> } = {},
  ): Promise<ChangeSetInfo> {
    this.checkReviewer(principal, reason)
    await this.writer.run(principal, async (transaction) => {
      const pending = await undecidedIn(transaction, id)
      const rows = (await transaction.tables.suggestions.inChangeSet(id)).filter(({ status }) => status !== 'withdrawn')
      const [first] = rows
      if (!first) throw new StockpotError('conflict', `Change set ${id} has been withdrawn by its author.`)
      const members = new Set(rows.map((row) => row.id))
      const stranger = Object.keys(seen).find((named) => !members.has(named))
      if (stranger !== undefined) {
        throw new StockpotError(
          'conflict',
          `Suggestion ${quote(stranger)} is not part of change set ${id}, or no longer. Review the set again.`,
        )
      }
      const isRepeat = rows.some(({ status }) => status === outcomes[decision])
      const plan: Planned[] = []
      // With nothing left to decide, the first member's refusal says what became of the set.
      for (const member of pending.length > 0 || isRepeat ? pending : [first.id]) {
        const standing = await this.standing(transaction, member, outcomes[decision])
        if ('ended' in standing) continue
        if (standing.mark && decision === 'accept') refuseDamaged(member, standing.mark)
        if (standing.mark) checkReviewed(standing.draft, standing.mark, decision, seen[member])
        plan.push({ id: member, draft: standing.draft, isTypedOver: !standing.mark })
      }
      if (decision === 'accept' && !isRepeat && plan.every(({ isTypedOver }) => isTypedOver)) {
        throw new StockpotError(
          'conflict',
          `Someone has typed over all that is left of change set ${id}, so there is nothing to accept. Undo that, or reject it.`,
        )
      }
      await settleAll(transaction, withPartners(plan, outcomes[decision]), outcomes[decision], reason)
    })
    return this.changeSet(principal, id)
  }

  /** The id of the principal as whom this one may withdraw a suggestion: itself, or its assistant. */
  private async authorFor(principal: Principal, id: string): Promise<string> {
    const maker = await this.store.principals.byId((await this.store.suggestions.byId(id))?.principal ?? '')
    return maker?.kind === 'embedded' && maker.parent === principal.id ? maker.id : principal.id
  }

  private checkReviewer(principal: Principal, reason: string | undefined): void {
    requireScope(principal, 'recipes:write')
    checkLimit(this.limits, 'noteChars', reason?.length ?? 0, 'Characters in the reason')
  }

  private async end(
    principal: Principal,
    id: string,
    status: Outcome,
    reason: string | undefined,
    check: (draft: Draft, mark: Mark | undefined) => void,
  ): Promise<SuggestionInfo> {
    const { file, rows } = await this.writer.run(principal, async (transaction) => {
      const standing = await this.standing(transaction, id, status)
      if ('ended' in standing) return { file: standing.file, rows: [standing.ended] }
      check(standing.draft, standing.mark)
      const plan = withPartners([{ id, draft: standing.draft }], status)
      return { file: standing.file, rows: await settleAll(transaction, plan, status, reason) }
    })
    return (await describeRows(this.store, principal, file, rows))[0] as SuggestionInfo
  }

  private async standing(transaction: Transaction, id: string, wanted: Outcome): Promise<Standing> {
    const document = await documentOf(transaction.tables, id)
    const [file] = await transaction.lock(document === undefined ? [] : [document])
    if (file?.kind !== 'document' || !canSee(transaction.principal, file.path)) throw missing(id)
    const row = await transaction.tables.suggestions.byId(id)
    if (row?.status === wanted) return { file, ended: row }
    if (row?.outcome) {
      throw new StockpotError('conflict', `Suggestion ${id} was already ${row.status} by ${row.outcome.by}.`, {
        status: row.status,
      })
    }
    if (file.deletedAt !== null) {
      throw row
        ? new StockpotError(
            'conflict',
            `${file.path}, which holds suggestion ${id}, is in the trash. Restore it first.`,
          )
        : missing(id)
    }
    const draft = await transaction.open(file)
    if (row && isFileKind(row.kind))
      return { file, draft, mark: markOfFileSuggestion(draft, transaction.principal, row, wanted === 'accepted') }
    const { marked } = draft
    if (!this.marksById.has(marked)) this.marksById.set(marked, new Map(marked.marks.map((mark) => [mark.id, mark])))
    const mark = this.marksById.get(marked)?.get(id)
    if (!mark && !row) throw missing(id)
    return { file, draft, mark }
  }
}
