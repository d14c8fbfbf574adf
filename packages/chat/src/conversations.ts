import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Conversation, ConversationInfo, Exchange, Page, Principal } from '@stockpot/core'
import { Queue, quote, StockpotError } from '@stockpot/core'
import type { KeyValueStore, Library } from '@stockpot/library'
import { numberAt, PageBuilder, type PageQuery, pageOf, placeOf, WHOLE_PAGE_BYTES } from '@stockpot/library'
import { sizeOf, startOf } from '@stockpot/mcp'
import type { Entry } from '@stockpot/store'
import type { Message } from './history.ts'

const RENEW_MS = 2000
/** A lease that is not renewed for this long was a crashed server's. */
const LEASE_MS = 4 * RENEW_MS
const POLL_MS = 50
const LONGEST_TITLE = 80
const CONVERSATION_ID = /^[0-9a-f-]{36}$/

/** Each exchange is an entry of its own, which only its answer writes, and which is valid history at every save. */
export interface StoredExchange extends Exchange {
  /** What the model is sent of it. */
  messages: Message[]
}

interface ConversationHeader {
  title: string
  /** Exchanges are numbered from 1 to this. */
  exchanges: number
  /** Until when the last exchange is being answered. */
  heldUntil: number
  /** The last exchange whose answer the person has stopped. */
  stopped?: number
}

/** The right to answer one message. */
export interface Lease {
  id: string
  /** Aborts if the lease lapsed, and another message took the conversation. */
  lost: AbortSignal
  /** Aborts when the person stops the answer, through any node. */
  stopped: AbortSignal
  /** The messages of the latest earlier exchanges, oldest first: more than the model can be sent, if there are more. */
  earlier(): Promise<Message[][]>
  save(exchange: StoredExchange): Promise<void>
  release(): Promise<void>
}

/** Stored conversations. Each exists only for the principal that began it, and not through a link that someone else made later. */
export class Conversations {
  private readonly headers: KeyValueStore<ConversationHeader>
  private readonly exchanges: KeyValueStore<StoredExchange>
  /** For the exchanges that this node is answering, by name. Another node learns of a stop when it renews its lease. */
  private readonly stoppers = new Map<string, AbortController>()

  constructor(private readonly library: Library) {
    this.headers = library.keyValueStore('conversations')
    this.exchanges = library.keyValueStore('exchanges')
  }

  /** The most recently used first. */
  async list(owner: Principal, query: PageQuery = {}): Promise<Page & { conversations: ConversationInfo[] }> {
    const placeAfter = ({ updated_at, id }: ConversationInfo): string => `${updated_at} ${id}`
    const after = placeOf(query)
    const all = (await this.headers.of(keyOf(owner)))
      .map(infoOf)
      .sort((a, b) => (placeAfter(a) < placeAfter(b) ? 1 : -1))
    const { items, ...page } = pageOf(after ? all.filter((info) => placeAfter(info) < after) : all, query, placeAfter)
    return { conversations: items, ...page }
  }

  /** The oldest exchanges first, and all of them unless they are very long. */
  async get(owner: Principal, id: string, query: PageQuery = {}): Promise<Conversation & Page> {
    const header = await this.find(owner, id)
    const builder = new PageBuilder<Exchange>(Infinity, WHOLE_PAGE_BYTES)
    for (let number = (numberAt(query) ?? 0) + 1; number <= header.value.exchanges; number++) {
      const stored = (await this.exchanges.get(nameOf(id, number)))?.value
      if (stored && !builder.add({ message: stored.message, events: stored.events }, `${number}`)) break
    }
    const { items, ...page } = builder.page
    return { ...infoOf(header), running: header.value.heldUntil > Date.now(), exchanges: items, ...page }
  }

  async remove(owner: Principal, id: string): Promise<void> {
    await this.claim(owner, id)
    await this.exchanges.removeOf(id)
    await this.headers.remove(id)
  }

  /** Stops the answer under way, if there is one, and waits a while for it to end: a write that has begun finishes. */
  async stop(owner: Principal, id: string): Promise<void> {
    const { exchanges: number, heldUntil } = (await this.find(owner, id)).value
    if (heldUntil <= Date.now()) return
    this.stoppers.get(nameOf(id, number))?.abort()
    await this.headers.update(id, (header) => header && { ...header, stopped: number }, { owner: keyOf(owner) })
    for (let waited = 0; waited < LEASE_MS; waited += POLL_MS) {
      const header = (await this.headers.get(id))?.value
      if (header?.exchanges !== number || header.heldUntil <= Date.now()) return
      await sleep(POLL_MS)
    }
  }

  async start(owner: Principal, message: string): Promise<Lease> {
    const id = randomUUID()
    const line = message.trim().replace(/\s+/g, ' ')
    const title = line.length > LONGEST_TITLE ? `${startOf(line, LONGEST_TITLE - 1)}…` : line
    await this.headers.put(id, { title, exchanges: 1, heldUntil: Date.now() + LEASE_MS }, { owner: keyOf(owner) })
    return this.lease(owner, id, 1)
  }

  async resume(owner: Principal, id: string): Promise<Lease> {
    return this.lease(owner, id, await this.claim(owner, id))
  }

  private async find(owner: Principal, id: string): Promise<Entry<ConversationHeader>> {
    const header = CONVERSATION_ID.test(id) ? await this.headers.get(id) : undefined
    if (header?.owner === keyOf(owner)) return header
    throw new StockpotError(
      'not_found',
      `There is no conversation ${quote(id)}. It may have been deleted: start a new one.`,
    )
  }

  /** Numbers the next exchange. It waits for an answer that is just ending or whose server died, but not for a live one. */
  private async claim(owner: Principal, id: string): Promise<number> {
    const deadline = Date.now() + RENEW_MS / 2
    for (;;) {
      const { heldUntil } = (await this.find(owner, id)).value
      if (heldUntil - LEASE_MS > deadline) {
        throw new StockpotError('conflict', 'The assistant is still answering in this conversation. Wait, or stop it.')
      }
      const take = (header: ConversationHeader | undefined): ConversationHeader | undefined =>
        header && header.heldUntil <= Date.now()
          ? { ...header, exchanges: header.exchanges + 1, heldUntil: Date.now() + LEASE_MS }
          : undefined
      const taken = heldUntil <= Date.now() && (await this.headers.update(id, take, { owner: keyOf(owner) }))
      if (taken) return taken.exchanges
      await sleep(POLL_MS)
    }
  }

  private lease(owner: Principal, id: string, number: number): Lease {
    const lost = new AbortController()
    const stopped = new AbortController()
    this.stoppers.set(nameOf(id, number), stopped)
    const saves = new Queue()
    let held = true
    const extend = async (): Promise<void> => {
      const change = (header: ConversationHeader | undefined): ConversationHeader | undefined =>
        header?.exchanges === number ? { ...header, heldUntil: held ? Date.now() + LEASE_MS : 0 } : undefined
      try {
        const header = await this.headers.update(id, change, { owner: keyOf(owner) })
        if (!header) lost.abort()
        else if (header.stopped === number) stopped.abort()
      } catch (error) {
        this.library.logger.warn({ err: error, conversation: id }, 'A conversation could not be marked')
      }
    }
    const renewal = setInterval(extend, RENEW_MS).unref()
    return {
      id,
      lost: lost.signal,
      stopped: stopped.signal,
      earlier: () => this.before(id, number),
      save: (exchange) =>
        saves.run(async () => {
          // A deleted conversation must stay deleted.
          if (await this.headers.get(id)) await this.exchanges.put(nameOf(id, number), exchange, { owner: id })
        }),
      release: () => {
        held = false
        this.stoppers.delete(nameOf(id, number))
        clearInterval(renewal)
        return extend()
      },
    }
  }

  private async before(id: string, number: number): Promise<Message[][]> {
    const found: Message[][] = []
    for (let [at, size] = [number - 1, 0]; at > 0 && size < 2 * this.library.limits.chatHistoryChars; at--) {
      const messages = (await this.exchanges.get(nameOf(id, at)))?.value.messages ?? []
      found.push(messages)
      size += sizeOf(messages)
    }
    return found.reverse()
  }
}

function keyOf({ id, holder }: Principal): string {
  return holder ? `${id} ${holder}` : id
}

function nameOf(id: string, number: number): string {
  return `${id} ${String(number).padStart(9, '0')}`
}

function infoOf({ name, value, updatedAt }: Entry<ConversationHeader>): ConversationInfo {
  return { id: name, title: value.title, updated_at: new Date(updatedAt).toISOString() }
}
