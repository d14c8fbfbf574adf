import type { Current, Replacement, RevertPlan } from '@stockpot/core'
import { excerptOf, isUndone, planRevert, replacementsBetween, StockpotError } from '@stockpot/core'
import { Authorship, type Draft, hashOf, type Transaction } from '@stockpot/documents'
import type { Change, ChangeRow, FileRow, SuggestionRow } from '@stockpot/store'
import { Placements } from './placements.ts'

export async function currentOf(transaction: Transaction, draft: Draft): Promise<Current> {
  const { copies } = await Authorship.of(transaction.tables, draft)
  return { marked: draft.marked, characters: draft.characters, copies }
}

/** Takes changes back inside one transaction, whose files the caller has locked. End with `finish`. */
export class Reversal {
  private readonly placements: Placements
  private readonly rewritten = new Set<Draft>()

  constructor(
    private readonly transaction: Transaction,
    /** Whether text is taken back in the trash too, where it may be about to come out. */
    private readonly reachesTrash = false,
  ) {
    this.placements = new Placements(transaction)
  }

  /** Takes back all of these, given the newest first, or refuses with nothing changed. */
  async takeBack(rows: readonly ChangeRow[]): Promise<void> {
    const plans = await this.placements.allOrNone(async () => {
      const byFile = new Map<FileRow, Replacement[]>()
      for (const row of rows) {
        const file = await this.fileOf(row)
        const replacements = await this.step(file, row.change)
        if (replacements.length === 0) continue
        if (!byFile.has(file)) byFile.set(file, [])
        for (const replacement of replacements) byFile.get(file)?.push(replacement)
      }
      const plans = new Map<Draft, RevertPlan>()
      for (const [file, replacements] of byFile) plans.set(...(await this.plan(file, replacements)))
      return plans
    })
    for (const [draft, plan] of plans) this.apply(draft, plan, await currentOf(this.transaction, draft))
    await this.close(rows)
  }

  /** Takes back what lies between two versions, of which `rows` are the changes on record. */
  async takeBackText(file: FileRow, replacements: readonly Replacement[], rows: readonly ChangeRow[]): Promise<void> {
    const [draft, plan] = await this.plan(file, replacements)
    this.apply(draft, plan, await currentOf(this.transaction, draft))
    await this.close(rows)
  }

  /** A new file goes to the trash as it is, so that it can be had back whole. */
  async discard(file: FileRow, hash: string): Promise<void> {
    if (this.placements.of(file).trashed) return
    const now = file.kind === 'document' ? hashOf((await this.transaction.open(file)).base) : file.hash
    if (now !== hash) {
      const advice = 'If it should go all the same, delete it.'
      throw new StockpotError('conflict', `${file.path} has been changed since it was made. ${advice}`)
    }
    this.placements.trash(file)
  }

  /** Notes that these no longer stand, and gives each accepted suggestion among them its new status. */
  async close(rows: readonly ChangeRow[]): Promise<void> {
    const { transaction } = this
    const { tables, principal } = transaction
    for (const row of rows) {
      await tables.changes.takeBack(row.number)
      // Undoing one's own change is no change to be undone in its turn, or a second click would do it again.
      if (row.principal === principal.id) transaction.recordsChanges = false
      if (row.change.kind !== 'accepted') continue
      const suggestion = await tables.suggestions.byId(row.change.suggestion)
      if (suggestion?.status === 'accepted') await this.markReverted(await this.fileOf(row), suggestion)
    }
  }

  async markReverted(file: FileRow, suggestion: SuggestionRow): Promise<void> {
    const { name } = this.transaction.principal
    const outcome = { by: name, at: Date.now(), reason: null, effects: suggestion.outcome?.effects ?? [] }
    const draft = await this.transaction.open(file)
    draft.keep({ ...suggestion, status: 'reverted', outcome })
  }

  async finish(): Promise<void> {
    for (const draft of this.rewritten) {
      await (await Authorship.of(this.transaction.tables, draft)).save()
      const replacements = draft.history ? replacementsBetween(draft.history.before, draft.identifiedBase) : []
      const addedText = excerptOf(replacements.map(({ added }) => draft.characters.textOf(added)))
      if (replacements.length > 0) draft.changes.push({ kind: 'written', replacements, addedText })
    }
    await this.placements.apply()
  }

  private async fileOf(row: ChangeRow): Promise<FileRow> {
    return (await this.transaction.lock([row.file]))[0] as FileRow
  }

  /** Plans what a change did to its file's place, and gives what it did to the text. */
  private async step(file: FileRow, change: Change): Promise<Replacement[]> {
    const { placements, transaction } = this
    switch (change.kind) {
      case 'typed':
      case 'written':
        return isUndone(await currentOf(transaction, await transaction.open(file)), change.replacements)
          ? []
          : change.replacements
      case 'accepted':
        return this.stepOfAccept(file, change)
      case 'created':
        await this.discard(file, change.hash)
        break
      case 'moved':
        await placements.moveBack(file, change)
        break
      case 'deleted':
        await placements.restore(file)
        break
      case 'restored':
        placements.trash(file)
        break
    }
    return []
  }

  private async stepOfAccept(file: FileRow, change: Extract<Change, { suggestion: string }>): Promise<Replacement[]> {
    const row = (await this.transaction.tables.suggestions.byId(change.suggestion)) as SuggestionRow
    if (row.kind === 'file_move') return this.step(file, { kind: 'moved', from: row.old, to: row.new })
    if (row.kind === 'file_deletion') return this.step(file, { kind: 'deleted' })
    if (!change.mark) {
      const cause = `Suggestion ${row.id} was damaged when it was accepted, so both of its texts were kept.`
      throw new StockpotError('conflict', `${cause} Edit ${file.path} by hand instead.`)
    }
    return change.isNewFile ? this.step(file, { kind: 'created', hash: hashOf(row.new) }) : [change.mark.replacement]
  }

  private async plan(file: FileRow, replacements: readonly Replacement[]): Promise<[Draft, RevertPlan]> {
    if (!this.reachesTrash) this.placements.refuseTrashed(file)
    const draft = await this.transaction.open(file)
    return [draft, planRevert(await currentOf(this.transaction, draft), replacements)]
  }

  private apply(draft: Draft, plan: RevertPlan, { copies }: Current): void {
    draft.revert(plan, copies)
    this.rewritten.add(draft)
  }
}
