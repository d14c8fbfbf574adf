// Takes documents that are being deleted for good out of the stored conversations.
import type Anthropic from '@anthropic-ai/sdk'
import type { ChatEvent } from '@stockpot/core'
import { fold, normalize, pathKey, StockpotError } from '@stockpot/core'
import type { PurgeListener, Purging } from '@stockpot/library'
import type { StoredExchange } from './conversations.ts'
import { type Message, withoutThinking } from './history.ts'

const ANSWER_GONE = '[This answer is gone: the conversation had read a document that was later deleted for good.]'
const RESULT_GONE =
  '[This result named a document that was later deleted for good. Call the tool again if you need it.]'
/** Their results name other documents, but do not quote them. */
const ONLY_NAME_OTHERS = new Set(['glob', 'recipe_list', 'get_links', 'read', 'recipe_get'])
/** An exchange is dated by its end, and one that deleted a document ended after that. */
const LONGEST_ANSWER_MS = 60 * 60_000

/** The tools take a path that differs only by its quotes or spaces for the same. */
function keyOf(path: string): string {
  return normalize(fold(pathKey(path)))
}

/**
 * An answer may quote whatever its conversation has read, in any words. So from the exchange that first read one of the
 * documents, the answers go whole. What the person wrote stays.
 */
export const forgetInConversations: PurgeListener = async (entries, documents) => {
  const names = new Names(documents)
  let reader: string | undefined
  for await (const entry of entries.every<StoredExchange>('exchanges')) {
    const { owner: conversation, updatedAt, value: exchange } = entry
    const trace = reader === conversation ? 'read' : names.traceIn(exchange.messages, updatedAt)
    if (!trace) continue
    if (trace === 'read' && reader !== conversation) {
      const header = await entries.get<{ heldUntil: number }>('conversations', conversation)
      // The answer under way would be saved afterwards, with all that it has read.
      if (header && header.value.heldUntil > Date.now()) {
        const cause = 'The assistant is answering in a conversation that has read what is to be deleted'
        throw new StockpotError('conflict', `${cause}. Try again when it has finished.`)
      }
      reader = conversation
    }
    const value =
      trace === 'read' ? withoutAnswer(exchange) : { ...exchange, messages: withoutResults(exchange, trace) }
    await entries.rewrite('exchanges', entry.name, value)
  }
}

/** How tool calls and their results refer to the documents. */
class Names {
  /** For each path, slug and id, until when it may have meant one of the documents. Another may have it since. */
  private readonly until = new Map<string, number>()
  /** The lengths of the paths, by their last word. A pattern of all the paths would be too slow for a full trash. */
  private readonly lengths = new Map<string, Set<number>>()

  constructor(documents: readonly Purging[]) {
    for (const { id, paths, slug, deletedAt } of documents.toSorted((a, b) => a.deletedAt - b.deletedAt)) {
      const names = [...paths.map(keyOf), `id ${id}`, ...(slug ? [`slug ${slug}`] : [])]
      for (const name of names) this.until.set(name, deletedAt + LONGEST_ANSWER_MS)
    }
    for (const path of documents.flatMap(({ paths }) => paths.map(keyOf))) {
      const ending = path.match(/[\p{L}\p{N}]*$/u)?.[0] ?? ''
      this.lengths.set(ending, (this.lengths.get(ending) ?? new Set<number>()).add(path.length))
    }
  }

  /** `read` if the model may have seen a document's text. Else the ids of the calls whose results only name one. */
  traceIn(messages: readonly Message[], at: number): 'read' | Set<string> | undefined {
    const means = (name: string): boolean => (this.until.get(name) ?? 0) >= at
    const tools = new Map<string, string>()
    const naming = new Set<string>()
    for (const block of messages.flatMap(({ content }) => (typeof content === 'string' ? [] : content))) {
      if (block.type === 'tool_use') {
        tools.set(block.id, block.name)
        if (namesIn(block.input).some(means)) return 'read'
      } else if (block.type === 'tool_result') {
        const text = typeof block.content === 'string' ? block.content : JSON.stringify(block.content ?? '')
        const tool = tools.get(block.tool_use_id) ?? ''
        const slugs = tool === 'recipe_create' ? [...text.matchAll(/"slug": ?"([^"]+)"/g)] : []
        if (!this.hasPath(keyOf(text), means) && !slugs.some(([, slug]) => means(`slug ${slug}`))) continue
        if (!ONLY_NAME_OTHERS.has(tool)) return 'read'
        naming.add(block.tool_use_id)
      }
    }
    return naming.size > 0 ? naming : undefined
  }

  /** Whether a text has a whole path that `means` one of the documents, and not just the end of a longer one. */
  private hasPath(text: string, means: (path: string) => boolean): boolean {
    for (const { 0: word, index } of text.matchAll(/[\p{L}\p{N}]+/gu)) {
      const end = index + word.length
      for (const length of this.lengths.get(word) ?? []) {
        const start = end - length
        if (start >= 0 && means(text.slice(start, end)) && !/[\p{L}\p{N}/._-]/u.test(text.charAt(start - 1)))
          return true
      }
    }
    return false
  }
}

/** The paths, slugs and ids that a tool's input may give. */
function namesIn(input: unknown, field = ''): string[] {
  if (Array.isArray(input)) return input.flatMap((item) => namesIn(item, field))
  if (typeof input === 'object' && input) return Object.entries(input).flatMap(([name, value]) => namesIn(value, name))
  if (field === 'id' || field === 'recipe_id') return [`id ${input}`]
  if (field === 'slug' || field === 'recipes') return [`slug ${String(input).toLowerCase()}`]
  return field.includes('path') || field === 'move_to' ? [keyOf(String(input).replace(/^\.?\//, ''))] : []
}

function withoutAnswer({ message, events }: StoredExchange): StoredExchange {
  const kept = events.filter(({ event }) => event === 'suggestion' || event === 'done')
  const notice: ChatEvent = { event: 'chunk', data: { text: ANSWER_GONE } }
  const messages: Message[] = [
    { role: 'user', content: message },
    { role: 'assistant', content: ANSWER_GONE },
  ]
  return { message, events: [notice, ...kept], messages }
}

function withoutResults({ messages }: StoredExchange, calls: ReadonlySet<string>): Message[] {
  const without = (block: Anthropic.ContentBlockParam): Anthropic.ContentBlockParam =>
    block.type === 'tool_result' && calls.has(block.tool_use_id) ? { ...block, content: RESULT_GONE } : block
  return withoutThinking(messages).map(({ role, content }) => ({
    role,
    content: typeof content === 'string' ? content : content.map(without),
  }))
}
