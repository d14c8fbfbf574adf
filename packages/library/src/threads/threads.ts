import type { Limits, Mentionable, Page, PostedThread, Principal, ThreadInfo, ThreadStatus } from '@stockpot/core'
import { checkLimit, ignoring, isAgent, requireScope, StockpotError } from '@stockpot/core'
import type { Draft, FileRef, Inspector, Transaction, Writer } from '@stockpot/documents'
import { eventBy, findFile } from '@stockpot/documents'
import { type CommentRow, randomName, type Store, type ThreadRow } from '@stockpot/store'
import { PageBuilder, type PageQuery, pageSize, placeOf } from '../pages.ts'
import { type Addressees, addresseesOf, obstacleTo } from './addressees.ts'
import { describeThread, type ThreadedText } from './describe.ts'
import { askAssistant, endQuestion } from './questions.ts'
import { ASSISTANT, isAssistant, readersOf } from './readers.ts'
import { type LockedThread, lockThread, missingThread, type ThreadTarget } from './start.ts'

export interface ThreadQuery extends PageQuery {
  file?: FileRef
  suggestion?: string
  status?: ThreadStatus | 'all'
}

export interface CommentOptions {
  resolve?: boolean
  /** For the built-in assistant: the id of the comment that this answers. */
  answers?: string
}

/** Conversations about a passage, a suggestion or a document. Nothing here changes any text. */
export class Threads {
  constructor(
    private readonly store: Store,
    private readonly inspector: Inspector,
    private readonly writer: Writer,
    private readonly limits: Limits,
  ) {}

  /** Starts a thread, or adds to one and so reopens it. A suggestion has one thread. */
  async comment(
    principal: Principal,
    target: ThreadTarget,
    given: string,
    { resolve, answers }: CommentOptions = {},
  ): Promise<PostedThread> {
    requireScope(principal, 'recipes:suggest')
    checkLimit(this.limits, 'commentChars', given.length, 'Characters in the comment')
    const text = given.toWellFormed().trim()
    if (text === '') throw new StockpotError('invalid', 'The comment is empty. Write something.')
    return this.writer.run(principal, async (transaction) => {
      const { draft, row } = await lockThread(transaction, target)
      const readers = await readersOf(transaction.tables, draft.file.path)
      const { mentions, told, notices } = addresseesOf({ writer: principal, text, readers, ...row })
      const comment: CommentRow = {
        id: `n${randomName(6)}`,
        principal: principal.id,
        author: principal.name,
        agent: isAgent(principal),
        text,
        at: new Date().toISOString(),
        mentions,
      }
      const joined = [principal.id, ...(isAssistant(principal) ? [ASSISTANT] : []), ...told.map(({ id }) => id)]
      const thread: ThreadRow = {
        ...(answers ? row : withStatus(row, resolve ? 'resolved' : 'open', principal)),
        comments: [...row.comments, comment],
        participants: [...new Set([...row.participants, ...joined])],
      }
      if (answers && (await endQuestion(transaction.tables, row.id, answers))) delete thread.answering
      if (told.some(({ id }) => id === ASSISTANT)) {
        await askAssistant(transaction.tables, principal, row.id, comment.id)
        thread.answering = true
      }
      // An answer is never refused for room: its question was let in, and would otherwise wait for ever.
      if (answers) draft.threads.keep(thread)
      else this.keep(draft, thread)
      await notify(transaction, { draft, row: thread }, comment, told)
      return { ...describeThread(principal, draft, thread), notices }
    })
  }

  /** Giving a thread the status that it has changes nothing, and succeeds. */
  async setStatus(principal: Principal, id: string, status: ThreadStatus): Promise<ThreadInfo> {
    requireScope(principal, 'recipes:suggest')
    return this.writer.run(principal, async (transaction) => {
      const { draft, row } = await lockThread(transaction, { thread: id })
      const thread = row.status === status ? row : withStatus(row, status, principal)
      if (thread !== row) this.keep(draft, thread)
      return describeThread(principal, draft, thread)
    })
  }

  async get(principal: Principal, id: string): Promise<ThreadInfo> {
    requireScope(principal, 'recipes:read')
    const row = await this.store.threads.byId(id)
    const text = row && (await this.textOf(principal, row.document))
    if (!text) throw missingThread(id)
    return describeThread(principal, text, row)
  }

  /** By document, and then the oldest first. */
  async list(principal: Principal, query: ThreadQuery = {}): Promise<Page & { threads: ThreadInfo[] }> {
    requireScope(principal, 'recipes:read')
    const { store } = this
    const { suggestion, status = 'open' } = query
    const only = query.file === undefined ? undefined : await findFile(store, principal, query.file, 'document')
    const filter = {
      folders: principal.folders,
      document: only?.id,
      suggestion,
      status: status === 'all' ? undefined : status,
    }
    const [document = 0, number = 0] = placeOf(query).split(' ').map(Number).filter(Number.isSafeInteger)
    const builder = new PageBuilder<ThreadInfo>(pageSize(query))
    let text: ThreadedText | undefined
    for await (const row of store.threads.each(filter, { document, number })) {
      if (text?.file.id !== row.document) text = await this.textOf(principal, row.document)
      if (text && !builder.add(describeThread(principal, text, row), `${row.document} ${row.number}`)) break
    }
    const { items, ...page } = builder.page
    return { threads: items, ...page }
  }

  /** A document's open threads. Unlike `list`, it does not wait for derived data. */
  async openIn(principal: Principal, document: number): Promise<ThreadInfo[]> {
    requireScope(principal, 'recipes:read')
    const rows = await this.store.threads.openIn(document)
    const text = rows.length > 0 && (await this.textOf(principal, document))
    return text ? rows.map((row) => describeThread(principal, text, row)) : []
  }

  /** People first, then the assistant, then other agents. */
  async mentionable(principal: Principal, ref: FileRef): Promise<Mentionable[]> {
    requireScope(principal, 'recipes:suggest')
    const { path } = await findFile(this.store, principal, ref, 'document')
    const others = (await readersOf(this.store, path)).filter(({ id }) => id !== principal.id)
    const byName = new Map([[ASSISTANT, { name: ASSISTANT, agent: true, reachable: !isAgent(principal) }]])
    for (const reader of others) {
      const { name } = reader
      const reachable = !obstacleTo(principal, reader) || (byName.get(name)?.reachable ?? false)
      byName.set(name, { name, agent: isAgent(reader), reachable })
    }
    return [...byName.values()].sort((a, b) => Number(a.agent) - Number(b.agent))
  }

  /** Undefined if the document is hidden, or in the trash. */
  private textOf(principal: Principal, document: number): Promise<ThreadedText | undefined> {
    return this.inspector.inspectCharacters(principal, document).catch(ignoring('not_found'))
  }

  /** Every socket of the document is sent its open threads, so those are bounded. Resolving always works. */
  private keep({ threads, file }: Draft, row: ThreadRow): void {
    const isGrowing = row.status === 'open' || row.comments !== threads.open.get(row.id)?.comments
    threads.keep(row)
    if (!isGrowing) return
    const bytes = Buffer.byteLength(JSON.stringify([...new Set([row, ...threads.open.values()])]))
    const advice = 'Resolve some of them first.'
    checkLimit(this.limits, 'openThreads', threads.open.size, `Open threads in ${file.path}`, advice)
    checkLimit(this.limits, 'openThreadBytes', bytes, `The open threads of ${file.path}, in bytes`, advice)
  }
}

function withStatus(row: ThreadRow, status: ThreadStatus, by: Principal): ThreadRow {
  return { ...row, status, resolved_by: status === 'resolved' ? by.name : null }
}

async function notify(
  { tables, principal, events }: Transaction,
  { draft, row }: LockedThread,
  comment: CommentRow,
  told: Addressees['told'],
): Promise<void> {
  const id = row.suggestion_id
  const suggestion = id
    ? (draft.marked.marks.find((mark) => mark.id === id) ?? (await tables.suggestions.byId(id)))
    : undefined
  const { quote } = describeThread(principal, draft, row)
  const about = { thread_id: row.id, comment_id: comment.id, text: comment.text, quote, makers: principal.makers }
  for (const { id: recipient, type } of told)
    events.push({ ...eventBy(principal, row.document, suggestion), ...about, type, recipient })
}
