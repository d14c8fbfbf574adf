import type { AuthorSpan, AuthorshipPage, Principal } from '@stockpot/core'
import { project, requireScope } from '@stockpot/core'
import type { Draft, Writer } from '@stockpot/documents'
import { Authorship, asAuthor, lockFile, parseSender } from '@stockpot/documents'
import type { Tables } from '@stockpot/store'
import { numberAt, PageBuilder, type PageQuery, pageSize, WHOLE_PAGE_BYTES } from '../pages.ts'

/** Who wrote a document's text. */
export class Authors {
  constructor(private readonly writer: Writer) {}

  /** The spans cover the base view, in order. */
  async spans(
    principal: Principal,
    id: number,
    query: PageQuery & { anchors?: boolean } = {},
  ): Promise<AuthorshipPage> {
    requireScope(principal, 'recipes:read')
    const builder = new PageBuilder<AuthorSpan>(
      query.limit === undefined ? Infinity : pageSize(query),
      WHOLE_PAGE_BYTES,
    )
    const start = numberAt(query) ?? 0
    // A transaction, since keystrokes name their principal only once they are in the log.
    await this.writer.run(principal, async (transaction) => {
      const draft = await transaction.open(await lockFile(transaction, id, 'document'))
      const base = project(draft.marked, 'base')
      const idAt = (offset: number) => draft.characters.idAt(base.after(offset + 1) - 1)
      for (const span of await spansOf(transaction.tables, draft)) {
        if (span.to <= start) continue
        if (query.anchors) span.anchors = [idAt(span.from), idAt(span.to - 1)]
        if (!builder.add(span, `${span.to}`)) break
      }
    })
    const { items, ...page } = builder.page
    return { spans: items, ...page }
  }
}

async function spansOf(tables: Tables, draft: Draft): Promise<AuthorSpan[]> {
  const parts = await (await Authorship.of(tables, draft)).attribute(draft.identifiedBase.ids)
  const ids = new Set(parts.flatMap(({ sender, acceptedBy }) => [sender && parseSender(sender).principal, acceptedBy]))
  const rows = await tables.principals.byIds([...ids].filter((id) => id !== undefined))
  const principals = new Map(rows.map((row) => [row.id, row]))
  const spans: AuthorSpan[] = []
  for (const { length, sender = '', acceptedBy = '' } of parts) {
    const { principal, typed } = parseSender(sender)
    const row = principals.get(principal)
    const { name: author, agent } = row ? asAuthor(row, typed) : { name: null, agent: false }
    const accepted_by = principals.get(acceptedBy)?.name ?? null
    const last = spans.at(-1)
    const from = last?.to ?? 0
    if (last?.author === author && last.agent === agent && last.accepted_by === accepted_by) last.to += length
    else spans.push({ from, to: from + length, author, agent, accepted_by })
  }
  return spans
}
