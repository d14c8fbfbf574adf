import { isDeepStrictEqual } from 'node:util'
import { cutShort, isRefusal, type Principal, StockpotError } from '@stockpot/core'
import type { Library, ThreadQuestion } from '@stockpot/library'
import { connectSession } from '@stockpot/mcp'
import type { Message } from '../history.ts'
import { runLoop } from '../loop.ts'
import { Model, NO_KEY } from '../model.ts'
import { Quota } from '../quota.ts'
import { Toolbox } from '../toolbox.ts'
import { threadMessage, threadSystemPrompt } from './prompt.ts'

/** If the node that is answering dies, another starts again after this long. */
const LEASE_MS = 15_000
const IDLE_MS = 60_000
/** On one node. Further questions wait their turn. */
const MOST_AT_ONCE = 8
/** A thread has no panel, nobody there can wait, and the answer itself is the comment. */
const LEFT_OUT = new Set(['display_recipe', 'wait', 'comment'])

/** Answers what people ask `@assistant` in threads. Each node does so, and claims a question before it answers. */
export class ThreadAssistant {
  private readonly quota: Quota
  private readonly answering = new Map<string, Promise<void>>()

  constructor(
    private readonly library: Library,
    private readonly environment: Record<string, string | undefined>,
  ) {
    this.quota = new Quota(library)
  }

  /** Never rejects. An answer that `stop` cuts short is left for another node, or for the next start. */
  async run(stop: AbortSignal): Promise<void> {
    const { eventSignal, threadQuestions, logger } = this.library
    const onError = (error: unknown): void => logger.warn({ err: error }, 'Could not answer in a thread; trying again')
    await eventSignal.repeat(stop, onError, async () => {
      let wait = IDLE_MS
      for (const { thread, leasedUntil } of await threadQuestions.waiting()) {
        if (leasedUntil > Date.now()) wait = Math.min(wait, leasedUntil - Date.now() + 1)
        if (leasedUntil > Date.now() || this.answering.has(thread) || this.answering.size >= MOST_AT_ONCE) continue
        const question = await threadQuestions.claim(thread, Date.now() + LEASE_MS)
        if (!question) continue
        const answer = this.handle(question, stop).catch(onError)
        this.answering.set(thread, answer)
        void answer.then(() => {
          this.answering.delete(thread)
          if (!stop.aborted) eventSignal.announce()
        })
      }
      return wait
    })
    await Promise.all(this.answering.values())
  }

  private async handle(question: ThreadQuestion, stop: AbortSignal): Promise<void> {
    const { threadQuestions, threads, limits } = this.library
    const { thread, comment } = question
    const first = await threadQuestions.answererOf(question)
    if (!first) return threadQuestions.setAside(question)
    let renewal = Promise.resolve()
    const timer = setInterval(() => {
      renewal = threadQuestions.holdUntil(thread, Date.now() + LEASE_MS).catch(() => {})
    }, LEASE_MS / 3)
    const answer = await this.answer(question, first.agent, stop).catch((error) =>
      stop.aborted ? undefined : this.explain(error),
    )
    clearInterval(timer)
    await renewal
    if (answer === undefined) return threadQuestions.holdUntil(thread, 0)
    // The document may have moved meanwhile.
    const last = await threadQuestions.answererOf(question)
    if (!last) return threadQuestions.setAside(question)
    await threads.comment(last.agent, { thread }, cutShort(answer, limits.commentChars - 1), { answers: comment })
  }

  private async answer(question: ThreadQuestion, agent: Principal, signal: AbortSignal): Promise<string> {
    const { library } = this
    const { limits, threads, threadQuestions } = library
    const model = Model.from(this.environment, limits)
    if (!model) return NO_KEY
    const checkRights = async (): Promise<void> => {
      const now = await threadQuestions.answererOf(question)
      if (now?.mayAsk && isDeepStrictEqual(now.agent, agent)) return
      throw new StockpotError('forbidden', 'Who may see this document changed before I could answer. Ask again.')
    }
    await checkRights()
    const thread = await threads.get(agent, question.thread)
    const written = thread.comments.flatMap(({ id, text }) => (id === question.comment ? text : []))
    const content = threadMessage(thread, question.asker.name)
    const messages: Message[] = [{ role: 'user', content }]
    const session = await connectSession(library, agent, `thread ${question.thread}`)
    try {
      const toolbox = await Toolbox.of(session, written, LEFT_OUT)
      await runLoop({
        ...{ model, limits, toolbox, messages, signal, checkRights },
        system: threadSystemPrompt(session.getInstructions() ?? ''),
        earlier: [],
        emit: () => {},
        save: async () => {},
        spendTurn: () => this.quota.spend(question.asker),
      })
    } finally {
      await session.close()
    }
    await checkRights()
    const last = messages.at(-1)
    const blocks = last?.role === 'assistant' && Array.isArray(last.content) ? last.content : []
    return (
      blocks.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n\n') || 'I have made a suggestion.'
    )
  }

  private explain(error: unknown): string {
    const { logger } = this.library
    if (!isRefusal(error)) {
      logger.error({ err: error }, 'The assistant failed')
      return 'I failed inside the server, whose log says why. Ask again.'
    }
    if (error.cause) logger.warn({ err: error.cause }, 'The assistant could not answer')
    return error.message
  }
}
