// The requests that we answer. The SDK answers `initialize`, `ping` and `server/discover`.
import {
  CallToolRequestSchema,
  ErrorCode,
  GetPromptRequestSchema,
  type JSONRPCRequest,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
  type ServerResult,
} from '@modelcontextprotocol/sdk/types.js'
import { CARD_TOOL, hasScope, quote, StockpotError } from '@stockpot/core'
import { z } from 'zod'
import type { Batch } from './batch.ts'
import { callCardData, cardDataListing } from './cards/data.ts'
import { CARD_URI, readCardPage, withCard } from './cards/page.ts'
import type { Host } from './host.ts'
import { getPrompt, listPrompts } from './prompts.ts'
import { documentTemplate, listResources, readResource } from './resources.ts'
import { asRefusal, type Call, type Tool } from './tool.ts'
import { toolNamed, tools } from './tools.ts'

const RESOURCE_NOT_FOUND = -32002

type AnyRequest = Pick<JSONRPCRequest, 'method' | 'params'>
type MethodHandler<Request> = (request: Request, call: Call, host: Host) => ServerResult | Promise<ServerResult>

function method<Request>(
  schema: z.ZodType<Request> & { shape: { method: { value: string } } },
  answer: MethodHandler<Request>,
): [string, MethodHandler<AnyRequest>] {
  const name = schema.shape.method.value
  const checked: MethodHandler<AnyRequest> = (request, call, host) => {
    const parsed = schema.safeParse(request)
    if (parsed.success) return answer(parsed.data, call, host)
    throw new StockpotError('invalid', `The params of ${name} are not as expected.\n${z.prettifyError(parsed.error)}`)
  }
  return [name, checked]
}

const methods = new Map([
  method(ListToolsRequestSchema, ({ params }, call, { showsCards }) => {
    // Any other host would offer the cards' own tool to its model.
    const listings = [...listingsFor(call).map(withCard), ...(showsCards ? [cardDataListing] : [])]
    return onlyPage({ tools: listings }, params?.cursor)
  }),
  method(CallToolRequestSchema, ({ params }, call, host) => {
    if (params.name === CARD_TOOL) return callCardData(params.arguments ?? {}, call, host)
    const tool = toolNamed(params.name)
    if (tool) return tool.call(params.arguments ?? {}, call)
    const names = listingsFor(call).map(({ name }) => name)
    throw new StockpotError('invalid', `There is no tool ${quote(params.name)}. Use one of: ${names.join(', ')}.`)
  }),
  method(ListResourceTemplatesRequestSchema, ({ params }) =>
    onlyPage({ resourceTemplates: [documentTemplate] }, params?.cursor),
  ),
  method(ListResourcesRequestSchema, ({ params }, call) => listResources(call, params?.cursor)),
  method(ReadResourceRequestSchema, ({ params }, call) =>
    params.uri === CARD_URI ? readCardPage() : readResource(call, params.uri),
  ),
  method(ListPromptsRequestSchema, ({ params }, { principal }) =>
    onlyPage({ prompts: listPrompts(principal) }, params?.cursor),
  ),
  method(GetPromptRequestSchema, ({ params }, { principal }) => getPrompt(principal, params.name, params.arguments)),
])

export const methodNames = [...methods.keys()]

export async function answerRequest(request: AnyRequest, call: Call, host: Host, batch?: Batch): Promise<ServerResult> {
  const answer = methods.get(request.method)
  if (!answer) throw rpcError(ErrorCode.MethodNotFound, `This server has no method ${quote(request.method)}.`)
  try {
    return await (batch ? batch.run(() => answer(request, call, host)) : answer(request, call, host))
  } catch (error) {
    const { code, message } = asRefusal(error, request.method, call)
    if (code === 'not_found') throw rpcError(RESOURCE_NOT_FOUND, message)
    throw rpcError(code === 'unavailable' ? ErrorCode.InternalError : ErrorCode.InvalidParams, message)
  }
}

function listingsFor({ principal }: Call): Tool['listing'][] {
  const mayWrite = hasScope(principal, 'recipes:write')
  return tools
    .filter(({ scope }) => hasScope(principal, scope))
    .map(({ listing, writerHints }) =>
      mayWrite ? { ...listing, annotations: { ...listing.annotations, ...writerHints } } : listing,
    )
}

function onlyPage(page: ServerResult, cursor: string | undefined): ServerResult {
  if (!cursor) return page
  throw new StockpotError('invalid', `${quote(cursor)} is no cursor of this list, which has one page. Leave it out.`)
}

/** Not the SDK's McpError, whose message would reach the client with its prefix doubled. */
function rpcError(code: number, message: string): Error {
  return Object.assign(new Error(message), { code })
}
