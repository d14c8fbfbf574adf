// Which of a conversation's messages the model is sent. Pure.
import type Anthropic from '@anthropic-ai/sdk'
import { sizeOf } from '@stockpot/mcp'

export interface Message {
  role: 'user' | 'assistant'
  content: string | Anthropic.ContentBlockParam[]
}

const LEFT_OUT = '[This result was left out to save room. Call the tool again if you need it.]'
const UNFINISHED: Message = { role: 'assistant', content: '[This answer was interrupted here.]' }

/**
 * The current exchange, after as many of the latest earlier ones as fit in `budget`. Exchanges are kept or dropped
 * whole, so a tool call is never parted from its result. The one that does not fit first loses its results' text.
 */
export function historyFor(earlier: readonly Message[][], current: Message[], budget: number): Message[] {
  const kept = [shrunk(current, budget)]
  let room = budget - sizeOf(kept)
  for (const messages of earlier.toReversed()) {
    const exchange = shrunk(finished(messages), room)
    room -= sizeOf(exchange)
    if (room < 0) break
    kept.push(exchange)
  }
  return kept.reverse().flat()
}

/** What may be sent back of a reply: the API refuses blank text, and fields that only its answers have. */
export function blocksOf(content: readonly Anthropic.ContentBlock[]): Anthropic.ContentBlockParam[] {
  return content.flatMap((block): Anthropic.ContentBlockParam[] => {
    if (block.type === 'text') return block.text.trim() ? [{ type: 'text', text: block.text.toWellFormed() }] : []
    if (block.type === 'tool_use') return [{ type: 'tool_use', id: block.id, name: block.name, input: block.input }]
    return block.type === 'thinking' || block.type === 'redacted_thinking' ? [block] : []
  })
}

export function withoutThinking(messages: readonly Message[]): Message[] {
  return messages.flatMap((message) => {
    if (typeof message.content === 'string') return message
    const content = message.content.filter(({ type }) => type !== 'thinking' && type !== 'redacted_thinking')
    return content.length > 0 ? { ...message, content } : []
  })
}

/** An exchange that is over ends with the assistant. Its thinking was signed for a history and tools that may be gone. */
function finished(messages: readonly Message[]): Message[] {
  const plain = withoutThinking(messages)
  return plain.at(-1)?.role === 'user' ? [...plain, UNFINISHED] : plain
}

/** Leaves out the text of tool results, the oldest first, until the messages fit. */
function shrunk(messages: Message[], room: number): Message[] {
  let excess = sizeOf(messages) - room
  const shrink = (block: Anthropic.ContentBlockParam): Anthropic.ContentBlockParam => {
    if (excess <= 0 || block.type !== 'tool_result') return block
    const saved = sizeOf(block.content ?? '') - sizeOf(LEFT_OUT)
    if (saved <= 0) return block
    excess -= saved
    return { ...block, content: LEFT_OUT }
  }
  return messages.map(({ role, content }) => ({
    role,
    content: typeof content === 'string' ? content : content.map(shrink),
  }))
}
