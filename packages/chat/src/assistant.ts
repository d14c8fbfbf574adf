import {
  type ChatEvent,
  checkLimit,
  isRefusal,
  type Principal,
  requireScope,
  StockpotError,
  withEvent,
} from '@stockpot/core'
import { assistantNameFor, type Library } from '@stockpot/library'
import { connectSession } from '@stockpot/mcp'
import { Conversations, type Lease, type StoredExchange } from './conversations.ts'
import { type Loop, runLoop } from './loop.ts'
import { Model, NO_KEY } from './model.ts'
import { systemPrompt } from './prompt.ts'
import { Quota } from './quota.ts'
import { Toolbox } from './toolbox.ts'

/** How far another tab may lag behind an answer. */
const SAVE_MS = 1000

export interface Question {
  message: string
  conversationId?: string
  /** Lets the assistant write directly, if the asker may. */
  allowWrites?: boolean
}

export interface Answer {
  conversationId?: string
  /**
   * Call it once. It never rejects, and ends with one `done` or `error`, by when the conversation is stored and free.
   * If `signal` aborts with a StockpotError, that is the error. Any other abort is the asker leaving, and has no event.
   * Nor has a stop.
   */
  stream(emit: (event: ChatEvent) => void, signal: AbortSignal): Promise<void>
}

export class Assistant {
  readonly conversations: Conversations
  private readonly quota: Quota
  private readonly answering = new Set<Promise<void>>()

  constructor(
    private readonly library: Library,
    private readonly environment: Record<string, string | undefined>,
  ) {
    this.conversations = new Conversations(library)
    this.quota = new Quota(library)
  }

  /** Takes the message, or refuses it before anything is streamed. */
  async ask(asker: Principal, { message: given, conversationId, allowWrites }: Question): Promise<Answer> {
    requireScope(asker, 'recipes:read')
    const message = given.toWellFormed()
    if (message.trim() === '') throw new StockpotError('invalid', 'The message is empty. Write something to ask.')
    const { limits } = this.library
    checkLimit(limits, 'chatMessageChars', message.length, 'The message, in characters')
    const model = Model.from(this.environment, limits)
    if (!model) return { stream: async (emit) => emit({ event: 'error', data: { message: NO_KEY } }) }
    await this.quota.check(asker)

    const agent = await this.library.principals.embed(asker, {
      name: assistantNameFor(asker),
      scopes: [allowWrites ? 'recipes:write' : 'recipes:suggest'],
    })
    const { conversations } = this
    const lease = await (conversationId
      ? conversations.resume(asker, conversationId)
      : conversations.start(asker, message))
    const stream = async (send: (event: ChatEvent) => void, stop: AbortSignal): Promise<void> => {
      const exchange: StoredExchange = { message, events: [], messages: [{ role: 'user', content: message }] }
      const signal = AbortSignal.any([stop, lease.lost, lease.stopped])
      const save = (): Promise<void> => lease.save(exchange)
      let saving: NodeJS.Timeout | undefined
      const emit = (event: ChatEvent): void => {
        exchange.events = withEvent(exchange.events, event)
        send(event)
        // A failure shows in the save that ends the answer.
        saving ??= setTimeout(async () => {
          await save().catch(() => {})
          saving = undefined
        }, SAVE_MS)
      }
      let last = await this.converse(agent, lease, {
        model,
        limits,
        messages: exchange.messages,
        signal,
        emit,
        save,
        checkRights: () => this.checkRights(asker),
        spendTurn: () => this.quota.spend(asker),
      }).then(
        (): ChatEvent => ({ event: 'done', data: { conversation_id: lease.id } }),
        (error) => (signal.aborted ? stopped(signal, lease) : this.failure(error)),
      )
      clearTimeout(saving)
      if (last) exchange.events = withEvent(exchange.events, last)
      await save().catch((error) => {
        last = this.failure(error)
      })
      await lease.release()
      if (last) send(last)
    }
    return { conversationId: lease.id, stream: (send, stop) => this.track(stream(send, stop)) }
  }

  /** Resolves when every answer under way is stored. One that nobody listens to has no request to wait for. */
  async settled(): Promise<void> {
    await Promise.all(this.answering)
  }

  private track(answer: Promise<void>): Promise<void> {
    this.answering.add(answer)
    return answer.finally(() => this.answering.delete(answer))
  }

  /** The session is named after the conversation, so what it has read lasts from one message to the next. */
  private async converse(
    agent: Principal,
    lease: Lease,
    loop: Omit<Loop, 'system' | 'toolbox' | 'earlier'>,
  ): Promise<void> {
    await loop.save()
    const session = await connectSession(this.library, agent, lease.id)
    try {
      const earlier = await lease.earlier()
      // A tool's results also come in the user's role, but as blocks.
      const written = [...earlier.flat(), ...loop.messages].flatMap(({ role, content }) =>
        role === 'user' && typeof content === 'string' ? content : [],
      )
      const toolbox = await Toolbox.of(session, written)
      const system = systemPrompt(session.getInstructions() ?? '', toolbox.definitions)
      await runLoop({ ...loop, system, toolbox, earlier })
    } finally {
      await session.close()
    }
  }

  private async checkRights(asker: Principal): Promise<void> {
    const now = await this.library.credentials.current(asker)
    if (JSON.stringify([now?.scopes, now?.folders]) === JSON.stringify([asker.scopes, asker.folders])) return
    throw new StockpotError(
      'forbidden',
      'Your access changed while the assistant was answering. Reload, and ask again.',
    )
  }

  private failure(error: unknown): ChatEvent {
    const { logger } = this.library
    if (!isRefusal(error)) {
      logger.error({ err: error }, 'The assistant failed')
      return errorEvent('The assistant failed inside the server, whose log says why. Try again.')
    }
    if (error.cause) logger.warn({ err: error.cause }, 'The assistant could not answer')
    return errorEvent(error.message)
  }
}

function errorEvent(message: string): ChatEvent {
  return { event: 'error', data: { message } }
}

function stopped({ reason }: AbortSignal, lease: Lease): ChatEvent | undefined {
  if (lease.lost.aborted) return errorEvent('A newer message took over this conversation.')
  return isRefusal(reason) ? errorEvent(reason.message) : undefined
}
