import type Anthropic from '@anthropic-ai/sdk'
import type { Client } from '@modelcontextprotocol/sdk/client/index.js'
import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js'
import type { ChatEvent, Suggested } from '@stockpot/core'
import { messageOf, SUGGESTED } from '@stockpot/core'
import { PAGE_CHARS, startOf } from '@stockpot/mcp'
import { isWritten } from './written-addresses.ts'

/** A page and its notes. Only a list of very many recipes or changes can be longer. */
const LONGEST_RESULT = PAGE_CHARS + 20_000
const CALL_TIMEOUT_MS = 10 * 60_000
const NOT_WRITTEN =
  'Not fetched: you may fetch only an address that the person wrote to you, exactly as written. Ask them to paste it.'

const displayRecipe: Anthropic.Tool = {
  name: 'display_recipe',
  description:
    'Shows a recipe in the panel beside the chat, in place of the one that is there. Use it when the person asks to see a recipe, or when you give its details. It does not give you the recipe: recipe_get does.',
  input_schema: {
    type: 'object',
    properties: {
      recipe_id: { type: 'integer', description: 'The id of the recipe, from recipe_list or recipe_get.' },
    },
    required: ['recipe_id'],
  },
}

export interface ToolOutcome {
  content: string
  is_error?: true
}

/** The tools of an MCP session and the native `display_recipe`, as the model calls them. */
export class Toolbox {
  readonly definitions: Anthropic.Tool[]

  private constructor(
    private readonly session: Client,
    private readonly tools: Tool[],
    private readonly written: readonly string[],
    leftOut: ReadonlySet<string>,
  ) {
    const listed = tools.map(({ name, description, inputSchema }) => ({ name, description, input_schema: inputSchema }))
    this.definitions = [...listed, displayRecipe].filter(({ name }) => !leftOut.has(name))
  }

  /** `written` is what the person wrote, and holds the only addresses that may be fetched. The model is not told of the tools that are `leftOut`. */
  static async of(
    session: Client,
    written: readonly string[],
    leftOut: ReadonlySet<string> = new Set(),
  ): Promise<Toolbox> {
    return new Toolbox(session, (await session.listTools()).tools, written, leftOut)
  }

  /** Never rejects: the model is told of a failure, and can go on. */
  async use(
    { name, input }: Anthropic.ToolUseBlockParam,
    emit: (event: ChatEvent) => void,
    signal: AbortSignal,
  ): Promise<ToolOutcome> {
    const given = (input ?? {}) as Record<string, unknown>
    if (name === displayRecipe.name) {
      const recipe_id = typeof given.recipe_id === 'string' ? Number(given.recipe_id.trim() || NaN) : given.recipe_id
      if (Number.isSafeInteger(recipe_id)) emit({ event: 'recipe_artifact', data: { recipe_id: recipe_id as number } })
      return { content: 'Recipe displayed' }
    }
    emit({ event: 'tool_use', data: { tool: name, status: 'running' } })
    const { content, isError, _meta } = await this.call(name, given, signal)
    emit({ event: 'tool_use', data: { tool: name, status: isError ? 'failed' : 'done' } })
    if (_meta?.[SUGGESTED]) emit({ event: 'suggestion', data: _meta[SUGGESTED] as Suggested })

    const text = content.flatMap((block) => (block.type === 'text' && block.text) || []).join('\n\n')
    const cut = text.length > LONGEST_RESULT ? '\n[The rest is cut: it is too long. Ask for less, or use read.]' : ''
    return { content: startOf(text, LONGEST_RESULT).toWellFormed() + cut, ...(isError && { is_error: true }) }
  }

  private async call(name: string, given: Record<string, unknown>, stop: AbortSignal): Promise<CallToolResult> {
    if (name === 'recipe_import' && given.url && !isWritten(String(given.url), this.written))
      return { content: [{ type: 'text', text: NOT_WRITTEN }], isError: true }
    // A write runs to its end even after a stop, so that its true outcome is stored.
    const mayCancel = this.tools.find((tool) => tool.name === name)?.annotations?.readOnlyHint
    // The SDK never takes its listener off a signal, so each call gets one of its own.
    const signal = mayCancel ? AbortSignal.any([stop]) : undefined
    try {
      const options = { signal, timeout: CALL_TIMEOUT_MS }
      return (await this.session.callTool({ name, arguments: given }, undefined, options)) as CallToolResult
    } catch (error) {
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true }
    }
  }
}
