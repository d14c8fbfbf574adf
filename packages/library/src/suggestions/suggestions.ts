import type { ChangeSetInfo, Edit, Limits, SuggestionInfo } from '@stockpot/core'
import { checkLimit, type Principal, requireScope } from '@stockpot/core'
import type { Inspector, Transaction, Writer } from '@stockpot/documents'
import { type FileRef, lockFile } from '@stockpot/documents'
import type { FileRow, Store } from '@stockpot/store'
import { type DeadLink, watchLinks } from '../links/dead-links.ts'
import { ChangeSetBuilder } from './change-sets.ts'
import { describePending } from './describe.ts'
import { describeChangeSet } from './listing.ts'
import { checkProposal, type Proposal, type Proposer } from './proposal.ts'
import type { Reader, Reads } from './reads.ts'
import { type SuggestionOutcome, suggest } from './suggest.ts'
import { watchSyntax } from './syntax.ts'

export type Suggested = SuggestionInfo & { outcome: SuggestionOutcome; dead_links: DeadLink[] }
export type Proposed = ChangeSetInfo & { dead_links: DeadLink[] }

/** Making suggestions. Only a proposal with `accept` can change a base view. */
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

  /** An agent's change set: it must have read the documents. The set lands whole or not at all. */
  propose(reader: Reader, proposal: Proposal): Promise<Proposed> {
    return this.makeSet({ principal: reader.principal, reader }, proposal)
  }

  /** A person's change set, made while looking at the documents. */
  suggestSet(principal: Principal, proposal: Proposal): Promise<Proposed> {
    return this.makeSet({ principal }, proposal)
  }

  private async makeSet(proposer: Proposer, proposal: Proposal): Promise<Proposed> {
    const { principal } = proposer
    checkProposal(this.limits, principal, proposal)
    const { id, deadLinks } = await this.writer.run(principal, (transaction) =>
      new ChangeSetBuilder(transaction, this.reads, proposer, proposal).build(),
    )
    return { ...(await describeChangeSet(this.store, this.inspector, principal, id)), dead_links: deadLinks }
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
    const { draft, marked, record, outcome, dead_links } = await writer.run(principal, async (transaction) => {
      const file = await lockFile(transaction, ref, 'document')
      await gate?.(transaction, file)
      const draft = await transaction.open(file)
      const [checkSyntax, findDeadLinks] = [watchSyntax(draft), watchLinks(draft)]
      const made = await suggest(draft, principal, edit, { note: note || undefined })
      checkSyntax()
      return { draft, marked: draft.marked, ...made, dead_links: await findDeadLinks(transaction.tables, principal) }
    })
    const marks = marked.marks.filter(({ id }) => id === record.id)
    const [info] = await describePending(
      this.store,
      principal,
      { file: draft.file, records: draft.records, marked },
      { marks },
    )
    return { ...(info as SuggestionInfo), outcome, dead_links }
  }
}
