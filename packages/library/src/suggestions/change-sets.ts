// Makes one change set inside a transaction.
import type { ChangePlan } from '@stockpot/core'
import {
  checkLimit,
  decodeText,
  pathKey,
  planAppend,
  planEveryOccurrence,
  planWholeText,
  refuseTypedIn,
  StockpotError,
  withoutCopiedMarks,
} from '@stockpot/core'
import type { Draft, Transaction } from '@stockpot/documents'
import { lockFile } from '@stockpot/documents'
import { type FileRow, randomName, type SuggestionRow } from '@stockpot/store'
import { type DeadLink, linksTo, watchLinks } from '../links/dead-links.ts'
import { findAncestor, receiptNeeded, refuseLineNumbers } from './ancestor.ts'
import { planDeletion, planMove, suggestForFile } from './file-suggestions.ts'
import { proposeFile } from './new-files.ts'
import { findTargets, forChange, type Proposal, type Proposer, type Target } from './proposal.ts'
import { type Reads, textName } from './reads.ts'
import { type Planned, settleAll } from './settle.ts'
import { editorOf, type Made, SuggestionBatch } from './suggest.ts'
import { watchSyntax } from './syntax.ts'

interface Member extends Made {
  draft: Draft
  /** The number of the change that it came from. */
  change: number
  /** The set that it was in before. */
  earlier: string | null
}

export class ChangeSetBuilder {
  private readonly id = `c${randomName(6)}`
  private readonly members = new Map<string, Member>()
  private readonly watched = new Map<Draft, { checkSyntax(): void; deadLinks: ReturnType<typeof watchLinks> }>()
  private readonly batches = new Map<Draft, SuggestionBatch>()
  /** The whole texts that the proposer gave, and so knows once they are accepted. */
  private readonly written = new Map<Draft, string>()

  constructor(
    private readonly transaction: Transaction,
    private readonly reads: Reads,
    private readonly proposer: Proposer,
    private readonly proposal: Proposal,
  ) {}

  /** Proposing the same changes again gives the same set. */
  async build(): Promise<{ id: string; deadLinks: DeadLink[] }> {
    const { transaction } = this
    const targets = await findTargets(transaction.tables, this.reads, this.proposer, this.proposal.changes)
    await transaction.lock(targets.flatMap(({ file }) => file?.id ?? []))
    for (const target of targets) await forChange(target, () => this.add(target))
    // A whole text that differs in nothing does not hold up the other changes.
    if (this.members.size === 0)
      throw new StockpotError('invalid', `${targets[0]?.path} already says this, so there is nothing to suggest.`)
    for (const batch of this.batches.values()) batch.flush()
    for (const { checkSyntax } of this.watched.values()) checkSyntax()
    this.refuseContradictions()
    const deadLinks = await this.deadLinks()
    const id = this.repeatedSet() ?? (await this.store())
    if (this.proposal.accept) await this.accept()
    return { id, deadLinks }
  }

  private async add(target: Target): Promise<void> {
    const { transaction, reads } = this
    const { principal, reader } = this.proposer
    const options = { note: target.note || this.proposal.note, changeSet: this.id }
    if (!target.file && 'content' in target) {
      const { draft, edit } = await proposeFile(transaction, target)
      this.watch(draft)
      await this.keep(target, draft, this.batchOf(draft).add(edit, options))
      this.batchOf(draft).flush()
      if (reader) await reads.note(transaction.tables, reader, draft.file, '')
      this.written.set(draft, edit.new)
      return
    }
    const draft = await transaction.open(await lockFile(transaction, target.file?.id ?? target.path, 'document'))
    this.watch(draft)
    if ('moveTo' in target || 'delete' in target) {
      if ('delete' in target) await this.refuseUnseenText(target, draft)
      const sides = 'delete' in target ? planDeletion(draft) : await planMove(transaction, draft.file, target.moveTo)
      await this.keep(target, draft, suggestForFile(draft, principal, sides, options))
      return
    }
    const batch = this.batchOf(draft)
    // These are planned by offset, in a text that must have the earlier changes.
    if (!('old' in target) || target.all) batch.flush()
    const { edits, isGroup } = await this.plan(target, draft)
    const advice = 'Propose fewer at a time, or give the whole text as content.'
    checkLimit(
      transaction.limits,
      'changesPerSet',
      this.members.size + edits.length,
      'Passages that the set changes',
      advice,
    )
    const group = isGroup ? `g${randomName(6)}` : undefined
    const { length } = draft.marked.text
    for (const { at, ...edit } of edits) {
      const shift = draft.marked.text.length - length
      const moved = at && { from: at.from + shift, to: at.to + shift }
      await this.keep(target, draft, batch.add({ ...edit, at: moved }, { ...options, group }))
    }
  }

  private async plan(
    target: Target & ({ old: string } | { content: string } | { append: string }),
    draft: Draft,
  ): Promise<ChangePlan> {
    const { marked } = draft
    const editor = editorOf(draft, this.proposer.principal)
    if ('append' in target) return planAppend(marked, target.append, editor)
    if ('content' in target) {
      const { text } = decodeText(target.content)
      checkLimit(this.transaction.limits, 'documentBytes', Buffer.byteLength(text), 'The size of the content in bytes')
      const written = withoutCopiedMarks(text, marked)
      this.written.set(draft, written)
      return planWholeText(marked, await this.ancestor(target, draft, written), text, editor)
    }
    const { old, new: fresh, all } = target as Extract<Target, { old: string }>
    return all ? planEveryOccurrence(marked, { old, new: fresh }, editor) : { edits: [{ old, new: fresh }] }
  }

  /** The base view that a whole text was made from. */
  private async ancestor(target: Target & { ancestor?: string }, draft: Draft, text: string): Promise<string> {
    const { tables } = this.transaction
    const { reader } = this.proposer
    if (target.ancestor !== undefined) return decodeText(target.ancestor).text
    if (!reader) {
      const advice = 'Send the base view that you started from as "ancestor", or choose another path.'
      throw new StockpotError('conflict', `${draft.file.path} already exists. ${advice}`)
    }
    refuseLineNumbers(draft, text)
    const ancestor = await findAncestor(tables, this.reads, reader, draft, { text, receipt: target.receipt })
    if (typeof ancestor !== 'string') throw ancestor
    return ancestor
  }

  private async refuseUnseenText({ receipt }: Target, { file, base }: Draft): Promise<void> {
    const { tables } = this.transaction
    const { reader } = this.proposer
    if (!reader) return
    if ((await this.reads.known(tables, reader, file, receipt))?.name !== textName(base)) {
      const advice = 'Read it again before you delete it.'
      throw new StockpotError('conflict', `${file.path} has changed since you read it. ${advice}`)
    }
    if ((await this.reads.sharedVersions(tables, reader, file, receipt)).length > 1) throw receiptNeeded(file.path)
  }

  private batchOf(draft: Draft): SuggestionBatch {
    if (!this.batches.has(draft)) this.batches.set(draft, new SuggestionBatch(draft, this.proposer.principal))
    return this.batches.get(draft) as SuggestionBatch
  }

  private watch(draft: Draft): void {
    if (!this.watched.has(draft))
      this.watched.set(draft, { checkSyntax: watchSyntax(draft), deadLinks: watchLinks(draft) })
  }

  private async keep({ number }: Target, draft: Draft, made: Made): Promise<void> {
    const { id } = made.record
    if (this.members.has(id))
      throw new StockpotError('conflict', 'It overlaps an earlier change in this set. Join the two.')
    // Records are written when the transaction ends, so the store still has the set that this one was in.
    const earlier = made.outcome === 'created' ? undefined : await this.transaction.tables.suggestions.byId(id)
    this.members.set(id, { ...made, draft, change: number, earlier: earlier?.changeSet ?? null })
  }

  private ofKind(kind: SuggestionRow['kind']): Member[] {
    return [...this.members.values()].filter(({ record }) => record.kind === kind)
  }

  private refuseContradictions(): void {
    const refuse = ({ change }: Member, cause: string): never => {
      throw new StockpotError('conflict', `Change ${change} ${cause}, so nothing was suggested. Keep one of the two.`)
    }
    const edited = new Set(this.ofKind('replacement').map(({ draft }) => draft))
    for (const member of this.ofKind('file_deletion'))
      if (edited.has(member.draft)) refuse(member, `deletes ${member.draft.file.path}, which another change edits`)
    const taken = new Set([...edited].filter(({ file }) => file.proposed).map(({ file }) => pathKey(file.path)))
    for (const member of this.ofKind('file_move')) {
      const target = member.record.new
      if (taken.has(pathKey(target))) refuse(member, `moves a file to ${target}, which another change takes too`)
      taken.add(pathKey(target))
    }
  }

  private async deadLinks(): Promise<DeadLink[]> {
    const { tables, principal } = this.transaction
    const files = [...this.watched.keys()].map(({ file }) => file)
    const removed: FileRow[] = this.ofKind('file_deletion').map(({ draft }) => draft.file)
    const added = files.filter(({ proposed }) => proposed).map(({ path }) => path)
    added.push(...this.ofKind('file_move').map(({ record }) => record.new))
    // The index does not know what the set does to the links of its own documents.
    const dead = await linksTo(tables, principal, removed, new Set(files.map(({ path }) => path)))
    for (const { deadLinks } of this.watched.values())
      dead.push(...(await deadLinks(tables, principal, { added, removed })))
    return dead
  }

  private repeatedSet(): string | undefined {
    const members = [...this.members.values()]
    const earlier = members[0]?.earlier
    const isRepeat = members.every((member) => member.outcome === 'repeated' && member.earlier === earlier)
    return isRepeat && !this.proposal.accept ? (earlier ?? undefined) : undefined
  }

  private async store(): Promise<string> {
    const { id, proposal, transaction } = this
    await this.refuseSplitting()
    for (const [member, { draft }] of this.members) {
      const record = draft.records.get(member)
      if (record) draft.keep({ ...record, changeSet: id })
    }
    const author = transaction.principal.name
    await transaction.tables.suggestions.addChangeSet({
      id,
      title: proposal.title,
      note: proposal.note ?? null,
      author,
    })
    return id
  }

  /** A new set may take over an earlier one, but not a part of it: the rest could then be accepted without that part. */
  private async refuseSplitting(): Promise<void> {
    const members = [...this.members.values()]
    for (const earlier of new Set(members.flatMap((member) => member.earlier ?? []))) {
      const rows = await this.transaction.tables.suggestions.inChangeSet(earlier)
      if (rows.every(({ id, status }) => status !== 'pending' || this.members.has(id))) continue
      const change = members.find((member) => member.earlier === earlier)?.change
      const advice = `Leave it out, include all of that set's pending changes, or withdraw ${earlier} first.`
      throw new StockpotError(
        'conflict',
        `Change ${change} is already part of your change set ${earlier}, so nothing was suggested. ${advice}`,
      )
    }
  }

  private async accept(): Promise<void> {
    const { transaction, reads } = this
    const { reader } = this.proposer
    const plan: Planned[] = []
    for (const [id, { draft, outcome }] of this.members) {
      const mark = outcome === 'repeated' && draft.marked.marks.find((one) => one.id === id)
      if (mark) refuseTypedIn(mark)
      plan.push({ id, draft })
    }
    await settleAll(transaction, plan, 'accepted')
    if (reader) for (const [draft, text] of this.written) await reads.note(transaction.tables, reader, draft.file, text)
  }
}
