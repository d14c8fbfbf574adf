import type { BulkOutcome, ChangeSetInfo, Decision, Limits, Page, Seen, SuggestionInfo } from '@stockpot/core'
import {
  canSee,
  checkLimit,
  checkSeen,
  documentOfLoose,
  isRefusal,
  type Mark,
  type Principal,
  quote,
  refuseTypedIn,
  requireScope,
  StockpotError,
} from '@stockpot/core'
import type { Draft, Inspector, Transaction, Writer } from '@stockpot/documents'
import type { FileRow, Store, SuggestionRow, Tables } from '@stockpot/store'
import type { PageQuery } from '../pages.ts'
import { cooklang } from '../recipes/parser.ts'
import { describeRows } from './describe.ts'
import { describeChangeSet, findChangeSet, listSuggestions, type SuggestionQuery } from './listing.ts'
import { type Outcome, settle } from './settle.ts'

const outcomes = { accept: 'accepted', reject: 'rejected' } as const

/** A suggestion under its document's lock: already ended as asked, or pending, with its mark unless that is gone. */
type Standing = { file: FileRow; ended: SuggestionRow } | { file: FileRow; draft: Draft; mark: Mark | undefined }

function missing(id: string): StockpotError {
  return new StockpotError(
    'not_found',
    `The suggestion ${quote(id)} was not found. List the suggestions to see what is pending.`,
  )
}

async function documentOf(tables: Tables, id: string): Promise<number | undefined> {
  return documentOfLoose(id) ?? (await tables.suggestions.byId(id))?.document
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
    return this.end(principal, id, outcomes[decision], reason, (_draft, mark) => {
      if (mark) checkSeen(mark, seen)
      else if (decision === 'accept') {
        throw new StockpotError(
          'conflict',
          `Someone has deleted the marks of suggestion ${id}, so there is nothing to accept. Undo that, or reject it.`,
        )
      }
    })
  }

  async withdraw(principal: Principal, id: string): Promise<SuggestionInfo> {
    requireScope(principal, 'recipes:suggest')
    return this.end(principal, id, 'withdrawn', undefined, (draft, mark) => {
      const record = draft.records.get(id)
      if (record?.principal !== principal.id) {
        const author = record?.author ?? mark?.author ?? 'someone else'
        throw new StockpotError('forbidden', `Suggestion ${id} is by ${author}. You can only withdraw your own.`)
      }
      if (mark) refuseTypedIn(mark)
    })
  }

  /** Decides each that it can, and skips any that someone has typed in, or may have. */
  async decideMany(
    principal: Principal,
    wanted: readonly { id: string; seen?: Seen }[],
    decision: Decision,
    reason?: string,
  ): Promise<BulkOutcome> {
    this.checkReviewer(principal, reason)
    const byDocument = new Map<number | undefined, { id: string; seen?: Seen }[]>()
    for (const suggestion of wanted) {
      const document = await documentOf(this.store, suggestion.id)
      if (!byDocument.has(document)) byDocument.set(document, [])
      byDocument.get(document)?.push(suggestion)
    }
    const outcome: BulkOutcome = { decided: [], skipped: [] }
    for (const suggestions of byDocument.values()) {
      const { decided, skipped } = await this.writer.run(principal, async (transaction) => {
        const result: BulkOutcome = { decided: [], skipped: [] }
        const pending = new Map<Draft, string[]>()
        for (const { id, seen } of suggestions) {
          try {
            await this.gather(transaction, id, decision, pending, (mark) => {
              refuseDamaged(id, mark)
              if (!seen) refuseUnrecorded(mark)
              checkSeen(mark, undefined)
              checkSeen(mark, seen)
            })
            result.decided.push(id)
          } catch (error) {
            if (!isRefusal(error) || error.code === 'unavailable') throw error
            result.skipped.push({ id, message: error.message })
          }
        }
        await this.settleAll(transaction, pending, decision, reason)
        return result
      })
      outcome.decided.push(...decided)
      outcome.skipped.push(...skipped)
    }
    return outcome
  }

  /** All of a set's suggestions, or none. Those that their author has withdrawn are no longer part of it. */
  async decideChangeSet(
    principal: Principal,
    id: string,
    decision: Decision,
    { reason, seen = {} }: { reason?: string; seen?: Record<string, Seen> } = {},
  ): Promise<ChangeSetInfo> {
    this.checkReviewer(principal, reason)
    await this.writer.run(principal, async (transaction) => {
      await transaction.lock((await findChangeSet(transaction.tables, principal, id)).files.map((file) => file.id))
      const rows = (await transaction.tables.suggestions.inChangeSet(id)).filter(({ status }) => status !== 'withdrawn')
      if (rows.length === 0) throw new StockpotError('conflict', `Change set ${id} has been withdrawn by its author.`)
      const members = new Set(rows.map((row) => row.id))
      const stranger = Object.keys(seen).find((named) => !members.has(named))
      if (stranger !== undefined) {
        throw new StockpotError(
          'conflict',
          `Suggestion ${quote(stranger)} is not part of change set ${id}, or no longer. Review the set again.`,
        )
      }
      const pending = new Map<Draft, string[]>()
      for (const row of rows) {
        await this.gather(transaction, row.id, decision, pending, (mark) => {
          if (decision === 'accept') refuseDamaged(row.id, mark)
          if (mark) checkSeen(mark, seen[row.id])
        })
      }
      await this.settleAll(transaction, pending, decision, reason)
    })
    return this.changeSet(principal, id)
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
      return {
        file: standing.file,
        rows: await settle(cooklang, transaction, standing.draft, [id], status, reason || null),
      }
    })
    return (await describeRows(this.store, principal, file, rows))[0] as SuggestionInfo
  }

  private async gather(
    transaction: Transaction,
    id: string,
    decision: Decision,
    pending: Map<Draft, string[]>,
    check: (mark: Mark | undefined) => void,
  ): Promise<void> {
    const standing = await this.standing(transaction, id, outcomes[decision])
    if ('ended' in standing) return
    check(standing.mark)
    if (!pending.has(standing.draft)) pending.set(standing.draft, [])
    pending.get(standing.draft)?.push(id)
  }

  private async settleAll(
    transaction: Transaction,
    pending: Map<Draft, string[]>,
    decision: Decision,
    reason: string | undefined,
  ): Promise<void> {
    for (const [draft, ids] of pending)
      await settle(cooklang, transaction, draft, ids, outcomes[decision], reason || null)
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
    const { marked } = draft
    if (!this.marksById.has(marked)) this.marksById.set(marked, new Map(marked.marks.map((mark) => [mark.id, mark])))
    const mark = this.marksById.get(marked)?.get(id)
    if (!mark && !row) throw missing(id)
    return { file, draft, mark }
  }
}

/** Deciding a damaged suggestion keeps both texts, which nobody should get without looking at it. */
function refuseDamaged(id: string, mark: Mark | undefined): asserts mark is Mark {
  if (mark && mark.state !== 'broken') return
  throw new StockpotError(
    'conflict',
    `Someone has damaged or deleted the marks of suggestion ${id}. Decide it by itself.`,
  )
}

/** A mark with no record always counts as intact, so only `seen` can show that nobody has typed in it. */
function refuseUnrecorded({ id, recorded }: Mark): void {
  if (recorded) return
  throw new StockpotError(
    'conflict',
    `Suggestion ${id} was typed or imported, and may have changed since it was listed. Send its text as "seen".`,
  )
}
