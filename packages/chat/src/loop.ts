// The tool-use loop that answers one message.
import { isDeepStrictEqual } from 'node:util'
import type Anthropic from '@anthropic-ai/sdk'
import type { ChatEvent } from '@stockpot/core'
import { type Limits, limitVariable, StockpotError } from '@stockpot/core'
import { sizeOf } from '@stockpot/mcp'
import { blocksOf, historyFor, type Message, withoutThinking } from './history.ts'
import type { Model } from './model.ts'
import { explain, isBadRequest, isTooLong } from './model-errors.ts'
import type { Toolbox, ToolOutcome } from './toolbox.ts'

const UNKNOWN: ToolOutcome = {
  content: 'The server stopped, and this call may or may not have run. Check.',
  is_error: true,
}
const NOT_RUN: ToolOutcome = { content: 'Not run: the answer was stopped first.', is_error: true }

const cutShort: Partial<Record<Anthropic.StopReason, string>> = {
  max_tokens: `The answer was cut off at the token limit (${limitVariable('chatReplyTokens')}). Ask it to go on, or for less at a time.`,
  model_context_window_exceeded: "The answer was cut off: the model's context is full. Start a new conversation.",
  refusal: 'The model refused to answer that. Try putting it another way.',
  schema_enforcement_failed: 'The model could not form its answer. Try again.',
}

export interface Loop {
  model: Model
  limits: Limits
  system: string
  toolbox: Toolbox
  earlier: Message[][]
  /** This exchange, which the loop adds to. At no moment does it hold a tool call without a result. */
  messages: Message[]
  signal: AbortSignal
  emit(event: ChatEvent): void
  save(): Promise<void>
  /** Rejects if the person who asked no longer has the rights that the tools were given. */
  checkRights(): Promise<void>
  /** Rejects if they may call the model no more today. */
  spendTurn(): Promise<void>
}

/** What the model takes, as far as is known, and what it was last sent. */
interface Window {
  budget: number
  sent: Message[]
}

/** Resolves when the model has finished, and otherwise rejects with what to tell the person. */
export async function runLoop(loop: Loop): Promise<void> {
  const { chatTurnsPerMessage, chatHistoryChars } = loop.limits
  const window: Window = { budget: chatHistoryChars, sent: [] }
  let endsInCard = false
  const emit = (event: ChatEvent): void => {
    endsInCard = event.event === 'recipe_artifact' || event.event === 'suggestion'
    loop.emit(event)
  }
  for (let turn = 0; turn < chatTurnsPerMessage; turn++) {
    loop.signal.throwIfAborted()
    await loop.spendTurn()
    const { content, stop_reason } = await nextReply(loop, window)
    const blocks = blocksOf(content)
    const calls = blocks.filter((block) => block.type === 'tool_use')
    const texts = blocks.filter((block) => block.type === 'text')
    const failure = stop_reason && cutShort[stop_reason]
    if (!failure && calls.length > 0) {
      await useTools({ ...loop, emit }, blocks, calls)
      continue
    }
    // The calls in a reply that was cut short are dropped: the last one's arguments are incomplete.
    if (texts.length > 0) loop.messages.push({ role: 'assistant', content: texts })
    if (stop_reason === 'refusal') forget(loop)
    if (failure) throw new StockpotError('unavailable', failure)
    // A recipe or a suggestion that has just been shown is an answer by itself.
    if (texts.length === 0 && !endsInCard)
      throw new StockpotError('unavailable', 'The model gave no answer. Try again.')
    return
  }
  throw new StockpotError(
    'unavailable',
    `The assistant reached its limit of ${chatTurnsPerMessage} turns for one message (${limitVariable('chatTurnsPerMessage')}). Ask it to go on.`,
  )
}

async function nextReply(loop: Loop, window: Window): Promise<Anthropic.Message> {
  const { model, system, toolbox, earlier, signal } = loop
  const messages = nextHistory(loop, window)
  window.sent = messages
  let said = ''
  const onText = (text: string): void => {
    said += text
    if (text) loop.emit({ event: 'chunk', data: { text } })
  }
  try {
    return await model.reply({ system, tools: toolbox.definitions, messages }, onText, signal)
  } catch (cause) {
    // Nothing tells how much a model can take but its refusal, and a local one takes little.
    const half = sizeOf(messages) / 2
    if (isTooLong(cause) && sizeOf(historyFor(earlier, loop.messages, half)) < sizeOf(messages)) {
      window.budget = half
      return nextReply(loop, window)
    }
    if (said.trim()) loop.messages.push({ role: 'assistant', content: said.toWellFormed() })
    if (isBadRequest(cause)) forget(loop)
    throw new StockpotError('unavailable', explain(cause, model.name), undefined, { cause })
  }
}

/** The API refuses thinking unless all that came before it is unchanged, so trimming the history ends it for good. */
function nextHistory({ earlier, messages }: Loop, { budget, sent }: Window): Message[] {
  const history = historyFor(earlier, messages, budget)
  if (isDeepStrictEqual(history.slice(0, sent.length), sent)) return history
  messages.splice(0, messages.length, ...withoutThinking(messages))
  return historyFor(earlier, messages, budget)
}

async function useTools(
  loop: Loop,
  blocks: Anthropic.ContentBlockParam[],
  calls: Anthropic.ToolUseBlockParam[],
): Promise<void> {
  const resultOf = ({ id }: Anthropic.ToolUseBlockParam, outcome: ToolOutcome): Anthropic.ToolResultBlockParam => ({
    type: 'tool_result',
    tool_use_id: id,
    ...outcome,
  })
  await loop.checkRights()
  // Stored with stand-ins before anything runs, so that a crash leaves every call with a result.
  const results = calls.map((call) => resultOf(call, UNKNOWN))
  loop.messages.push({ role: 'assistant', content: blocks }, { role: 'user', content: results })
  await loop.save()
  for (const [index, call] of calls.entries()) {
    results[index] = resultOf(
      call,
      loop.signal.aborted ? NOT_RUN : await loop.toolbox.use(call, loop.emit, loop.signal),
    )
  }
  await loop.save()
}

/** What the model refused would be refused again with every later message. The person still sees it. */
function forget({ messages }: Loop): void {
  messages.length = 0
}
