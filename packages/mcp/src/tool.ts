import type { CallToolResult, Tool as Listing, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js'
import type { Suggested } from '@stockpot/core'
import { isRefusal, requireScope, type Scope, StockpotError, SUGGESTED } from '@stockpot/core'
import type { Library, Reader } from '@stockpot/library'
import { z } from 'zod'
import { jsonSchemaOf, readArguments } from './arguments.ts'
import { withinPage } from './page-limit.ts'

/** One call of a tool, by an agent in a session. */
export interface Call {
  principal: Reader['principal']
  /** Plain data, since it may be sent to a worker. */
  reader: Reader
  library: Library
  signal: AbortSignal
}

export interface Tool {
  scope: Scope
  listing: Listing
  /** The hints that differ for a credential with `recipes:write`. */
  writerHints?: ToolAnnotations
  /** Never rejects: a failure is a result with `isError`. */
  call(given: Record<string, unknown>, call: Call): Promise<CallToolResult>
}

interface Definition<Shape extends z.ZodRawShape, Answer> {
  name: string
  title: string
  description: string
  scope: Scope
  /** For a tool that is not read-only. */
  hints?: Required<Pick<ToolAnnotations, 'destructiveHint' | 'idempotentHint'>> & Pick<ToolAnnotations, 'openWorldHint'>
  writerHints?: Tool['writerHints']
  input: Shape
  /** What to say about arguments that other products' tools of this name have. */
  absent?: Record<string, string>
  run(input: z.output<z.ZodObject<Shape>>, call: Call): Promise<Answer>
}

/** `text` is the first content block. The notes that are there make the second, one a line. */
export interface TextAnswer {
  text: string
  notes?: (string | false | undefined)[]
  suggested?: Suggested
}

const failure = {
  success: z.boolean().describe('False on a failure.'),
  error: z.string().describe('On a failure: what went wrong.'),
  details: z.looseObject({ message: z.string() }).describe('On a failure: what to do, and facts that help.'),
}

export function textTool<Shape extends z.ZodRawShape>(definition: Definition<Shape, TextAnswer>): Tool {
  return toolOf(definition, {
    answer: ({ text, notes = [], suggested }) => {
      const second = notes.filter(Boolean).join('\n')
      return {
        content: (second ? [text, second] : [text]).map((text) => ({ type: 'text', text })),
        ...(suggested && { _meta: { [SUGGESTED]: suggested } }),
      }
    },
    refusal: ({ message }) => ({ content: [{ type: 'text', text: message }] }),
  })
}

export function jsonTool<Shape extends z.ZodRawShape>(
  definition: Definition<Shape, object> & { output: z.ZodRawShape },
): Tool {
  const answer = (value: object): CallToolResult => ({
    content: [{ type: 'text', text: JSON.stringify(value) }],
    structuredContent: { ...value },
  })
  return toolOf(definition, {
    // Clients check failures against the schema too, so no field can be required.
    outputSchema: jsonSchemaOf(z.looseObject({ ...definition.output, ...failure }).partial()),
    answer,
    refusal: ({ message, details: { error = message, ...facts } = {} }) =>
      answer({ success: false, error, details: { message, ...facts } }),
  })
}

interface Form<Answer> {
  outputSchema?: Listing['outputSchema']
  answer(answer: Answer): CallToolResult
  refusal(error: StockpotError): CallToolResult
}

function toolOf<Shape extends z.ZodRawShape, Answer>(
  { name, title, description, scope, hints, writerHints, input, absent, run }: Definition<Shape, Answer>,
  { outputSchema, answer, refusal }: Form<Answer>,
): Tool {
  const schema = z.strictObject(input)
  const inputSchema = jsonSchemaOf(schema)
  const annotations = { title, readOnlyHint: !hints, destructiveHint: false, openWorldHint: false, ...hints }
  return {
    scope,
    writerHints,
    listing: { name, title, description, inputSchema, ...(outputSchema && { outputSchema }), annotations },
    async call(given, call) {
      try {
        requireScope(call.principal, scope)
        const input = readArguments({ name, schema, inputSchema, absent }, given, call.library.limits)
        if ('file_path' in input && typeof input.file_path === 'string')
          Object.assign(input, {
            file_path: await call.library.reads.existingPathMeant(call.principal, input.file_path),
          })
        return withinPage(answer(await run(input, call)))
      } catch (error) {
        return withinPage({ ...refusal(asRefusal(error, name, call)), isError: true })
      }
    },
  }
}

/** What the caller may be told of a failure. A fault of our own goes to the log instead. */
export function asRefusal(error: unknown, action: string, { library, signal }: Call): StockpotError {
  if (isRefusal(error)) return error
  if (signal.aborted) return new StockpotError('unavailable', `${action} was cancelled. Call it again if you need it.`)
  library.logger.error({ err: error, action }, 'An MCP call failed')
  return new StockpotError('unavailable', `${action} failed inside the server, whose log has the cause. Try again.`)
}
