// What people have asked the built-in assistant in threads. Each waits in the store until some node has answered it.
import type { Principal } from '@stockpot/core'
import { hasScope } from '@stockpot/core'
import { isVisible } from '@stockpot/documents'
import type { Store, Tables } from '@stockpot/store'
import { currentPrincipal } from '../access/makers.ts'
import type { Principals } from '../access/principals.ts'
import { KeyValueStore } from '../key-value-store.ts'
import { assistantNameFor, isAssistant, readersOf, sharedFolders } from './readers.ts'

const LEDGER = 'thread-questions'
const TRASHED_WAIT_MS = 5 * 60_000

/** A thread has at most one. A later question replaces it, since the assistant reads the whole thread. */
export interface ThreadQuestion {
  thread: string
  comment: string
  asker: Principal
  /** Until then, a node is answering in this thread. */
  leasedUntil: number
}

async function locked({ entries }: Tables, thread: string): Promise<ThreadQuestion | undefined> {
  await entries.lock(LEDGER, thread)
  return (await entries.get<ThreadQuestion>(LEDGER, thread))?.value
}

export async function askAssistant(tables: Tables, asker: Principal, thread: string, comment: string): Promise<void> {
  const value = { thread, comment, asker, leasedUntil: (await locked(tables, thread))?.leasedUntil ?? 0 }
  await tables.entries.put(LEDGER, { name: thread, owner: '', updatedAt: Date.now(), expiresAt: null, value })
}

/** Resolves to whether no question is left. One that was asked meanwhile is then free to be answered. */
export async function endQuestion(tables: Tables, thread: string, comment: string): Promise<boolean> {
  const question = await locked(tables, thread)
  const isLast = !question || question.comment === comment
  if (isLast) await tables.entries.remove(LEDGER, thread)
  else await tables.entries.rewrite(LEDGER, thread, { ...question, leasedUntil: 0 })
  return isLast
}

/** It checks no rights: only the assistant uses it. */
export class ThreadQuestions {
  private readonly questions: KeyValueStore<ThreadQuestion>

  constructor(
    private readonly store: Store,
    private readonly principals: Principals,
  ) {
    this.questions = new KeyValueStore(store, LEDGER)
  }

  /** The oldest first. */
  async waiting(): Promise<ThreadQuestion[]> {
    return (await this.questions.of('')).map(({ value }) => value).reverse()
  }

  /** Undefined if it has been answered, or another node has it. */
  claim(thread: string, until: number): Promise<ThreadQuestion | undefined> {
    return this.questions.update(thread, (question) =>
      question && question.leasedUntil <= Date.now() ? { ...question, leasedUntil: until } : undefined,
    )
  }

  /** For the node that has claimed it. A time in the past lets go of it. */
  async holdUntil(thread: string, until: number): Promise<void> {
    await this.questions.update(thread, (question) => question && { ...question, leasedUntil: until })
  }

  /** For a question with no answerer. It waits while its document is in the trash, and ends if that is deleted for good. */
  async setAside({ thread }: ThreadQuestion): Promise<void> {
    if (await this.store.threads.byId(thread)) await this.holdUntil(thread, Date.now() + TRASHED_WAIT_MS)
    else await this.questions.remove(thread)
  }

  /**
   * The principal that answers, and whether the asker may still ask. It has only the folders that every reader of the
   * thread has. It is the assistant that took part before, if one did, so that it can revise its suggestions.
   * Undefined if the thread is gone.
   */
  async answererOf({ thread, asker }: ThreadQuestion): Promise<{ agent: Principal; mayAsk: boolean } | undefined> {
    const { store } = this
    const row = await store.threads.byId(thread)
    const file = row && (await store.files.byId(row.document))
    if (!row || !file || file.deletedAt !== null) return undefined
    const now = await currentPrincipal(store, asker)
    const mayAsk = now !== undefined && hasScope(now, 'recipes:suggest') && isVisible(now, file)
    const assistants = (await store.principals.byIds(row.participants)).filter(isAssistant)
    const [earlier] = row.participants.flatMap((id) => assistants.find((one) => one.id === id) ?? [])
    const scopes: Principal['scopes'] = ['recipes:suggest']
    const { id, name, kind } =
      earlier ?? (await this.principals.embed(asker, { name: assistantNameFor(asker), scopes }))
    const readers = await readersOf(store, file.path, { withPersonalTokens: true })
    const folders = sharedFolders([...readers, ...(mayAsk ? [now] : [])])
    return { agent: { id, name, kind, scopes, folders }, mayAsk }
  }
}
