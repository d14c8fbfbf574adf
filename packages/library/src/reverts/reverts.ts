import type { Contributor, DocumentInfo, Principal, RevertedChange, RevertOutcome } from '@stockpot/core'
import { canSee, isRefusal, quote, requireScope, StockpotError } from '@stockpot/core'
import type { Transaction, Writer } from '@stockpot/documents'
import { asAuthor, checkpointTyping, notFound } from '@stockpot/documents'
import type { ChangeRow, FileRow, Store } from '@stockpot/store'
import { documentInfo } from '../files/entries.ts'
import { seesChangeSet } from '../suggestions/groups.ts'
import { describeChange } from './describe.ts'
import { Reversal } from './reversal.ts'
import { revertVersion } from './versions.ts'

/** They are all held, and taken back in one transaction. */
const MOST_CHANGES = 5000

export interface RevertQuery {
  principalId: string
  since: number
  until?: number
  dryRun?: boolean
}

/** Rolls a dry run's transaction back, and carries its outcome. */
class DryRun extends Error {
  constructor(readonly outcome: RevertOutcome) {
    super('A dry run')
  }
}

/** Taking back a version, or all that one principal did. Each is a new change, and keeps what came after. */
export class Reverts {
  constructor(
    private readonly store: Store,
    private readonly writer: Writer,
  ) {}

  /** A version that made the document takes it to the trash. */
  async version(principal: Principal, id: number, revision: number): Promise<DocumentInfo & { trashed?: true }> {
    requireScope(principal, 'recipes:write')
    const file = await this.writer.run(principal, async (transaction) => {
      const [file] = await transaction.lock(Number.isSafeInteger(id) ? [id] : [])
      if (file?.kind !== 'document' || !canSee(principal, file.path)) throw notFound(id)
      await revertVersion(transaction, file, revision)
      return file
    })
    return { ...documentInfo(file), ...(file.deletedAt !== null && { trashed: true }) }
  }

  /** Those who have changed a file that the principal may see, the latest first. */
  async contributors(principal: Principal): Promise<Contributor[]> {
    requireScope(principal, 'recipes:write')
    const { store } = this
    const typing = await this.writer.run(principal, ({ tables }) => tables.authorship.typists())
    const all = [...(await store.changes.contributions()), ...typing.map((typist) => ({ ...typist, at: Date.now() }))]
    const files =
      principal.folders === null ? undefined : await store.files.byIds([...new Set(all.map(({ file }) => file))])
    const visible = files && new Set(files.flatMap(({ id, path }) => (canSee(principal, path) ? id : [])))
    const latest = new Map<string, number>()
    for (const { principal, file, at } of all)
      if (visible?.has(file) ?? true) latest.set(principal, Math.max(at, latest.get(principal) ?? 0))
    return (await store.principals.byIds([...latest.keys()]))
      .map((row) => ({ id: row.id, ...asAuthor(row), last_at: new Date(latest.get(row.id) ?? 0).toISOString() }))
      .sort((a, b) => b.last_at.localeCompare(a.last_at))
  }

  /** Takes back, the newest first, each change that it can, and names the rest. A dry run does the same and rolls back. */
  async all(principal: Principal, query: RevertQuery): Promise<RevertOutcome> {
    requireScope(principal, 'recipes:write')
    const { principalId } = query
    if (!(await this.store.principals.byId(principalId))) {
      const advice = 'GET /api/revert/principals lists those who have changed something.'
      throw new StockpotError('not_found', `Nobody has the id ${quote(principalId)}. ${advice}`)
    }
    await this.writer.run(principal, (transaction) => recordTypingOf(transaction, principalId))
    const until = query.until ?? Date.now()
    try {
      return await this.writer.run(principal, async (transaction) => {
        const outcome = await revertAll(transaction, { ...query, until })
        if (query.dryRun) throw new DryRun(outcome)
        return outcome
      })
    } catch (error) {
      if (error instanceof DryRun) return error.outcome
      throw error
    }
  }
}

/** Typing goes on record with the next version, so this makes one wherever a principal has typed since the last. */
async function recordTypingOf(transaction: Transaction, typist: string): Promise<void> {
  const typed = (await transaction.tables.authorship.typists()).filter(({ principal }) => principal === typist)
  for (const file of await transaction.lock(typed.map(({ file }) => file)))
    if (canSee(transaction.principal, file.path)) await checkpointTyping(transaction, await transaction.open(file))
}

async function revertAll(transaction: Transaction, query: RevertQuery & { until: number }): Promise<RevertOutcome> {
  const outcome: RevertOutcome = { reverted: [], skipped: [], until: new Date(query.until).toISOString() }
  const reversal = new Reversal(transaction, true)
  for (const { rows, described } of await lockChanges(transaction, query)) {
    try {
      await reversal.takeBack(rows)
      outcome.reverted.push(...described)
    } catch (error) {
      if (!isRefusal(error, 'conflict')) throw error
      const message = rows.length > 1 ? `Its change set stays whole. ${error.message}` : error.message
      outcome.skipped.push(...described.map((change) => ({ ...change, message })))
    }
  }
  await reversal.finish()
  return outcome
}

/** The changes, the newest first and each by itself, but for those of one change set. */
async function lockChanges(
  transaction: Transaction,
  { principalId, since, until }: RevertQuery & { until: number },
): Promise<Iterable<{ rows: ChangeRow[]; described: RevertedChange[] }>> {
  const { tables, principal } = transaction
  const found = await tables.changes.by(principalId, since, until)
  const visibleIn = (files: FileRow[]): Map<number, FileRow> =>
    new Map(files.flatMap((file) => (canSee(principal, file.path) ? [[file.id, file]] : [])))
  const candidates = visibleIn(await tables.files.byIds([...new Set(found.map(({ file }) => file))]))
  const wanted = found.filter(({ file }) => candidates.has(file))
  if (wanted.length > MOST_CHANGES) {
    const cause = `That is ${wanted.length} changes, and the most to take back at once is ${MOST_CHANGES}.`
    throw new StockpotError('too_large', `${cause} Start from a later time, and then go further back.`)
  }
  const files = visibleIn(await transaction.lock([...candidates.keys()]))
  const units = new Map<string | number, { rows: ChangeRow[]; described: RevertedChange[] }>()
  for (const { number, file: id } of wanted) {
    const [row, file] = [await tables.changes.byNumber(number), files.get(id)]
    if (!row?.standing || !file) continue
    const suggestion = 'suggestion' in row.change ? await tables.suggestions.byId(row.change.suggestion) : undefined
    const set = suggestion?.changeSet
    const key = set && (units.has(set) || (await seesChangeSet(tables, principal, set))) ? set : number
    const unit = units.get(key) ?? { rows: [], described: [] }
    unit.rows.push(row)
    unit.described.push(describeChange(principal, file, row, suggestion))
    units.set(key, unit)
  }
  return units.values()
}
