// The requests that we answer. The SDK answers `initialize` and `ping`.
import {
  CallToolRequestSchema,
  ErrorCode,
  type JSONRPCRequest,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
  type ServerResult,
} from '@modelcontextprotocol/sdk/types.js'
import { hasScope, quote, StockpotError } from '@stockpot/core'
import { z } from 'zod'
import type { Batch } from './batch.ts'
import { documentTemplate, listResources, readResource } from './resources.ts'
import { asRefusal, type Call, type Tool } from './tool.ts'
import { toolNamed, tools } from './tools.ts'

const RESOURCE_NOT_FOUND = -32002

type MethodHandler<Request> = (request: Request, call: Call) => ServerResult | Promise<ServerResult>

function method<Request>(
  schema: z.ZodType<Request> & { shape: { method: { value: string } } },
  answer: MethodHandler<Request>,
): [string, MethodHandler<JSONRPCRequest>] {
  const name = schema.shape.method.value
  const checked: MethodHandler<JSONRPCRequest> = (request, call) => {
    const parsed = schema.safeParse(request)
    if (parsed.success) return answer(parsed.data, call)
    throw new StockpotError('invalid', `The params of ${name} are not as expected.\n${z.prettifyError(parsed.error)}`)
  }
  return [name, checked]
}

const methods = new Map([
  method(ListToolsRequestSchema, ({ params }, call) => onlyPage({ tools: listingsFor(call) }, params?.cursor)),
  method(CallToolRequestSchema, ({ params }, call) => {
    const tool = toolNamed(params.name)
    if (tool) return tool.call(params.arguments ?? {}, call)
    const names = listingsFor(call).map(({ name }) => name)
    throw new StockpotError('invalid', `There is no tool ${quote(params.name)}. Use one of: ${names.join(', ')}.`)
  }),
  method(ListResourceTemplatesRequestSchema, ({ params }) =>
    onlyPage({ resourceTemplates: [documentTemplate] }, params?.cursor),
  ),
  method(ListResourcesRequestSchema, ({ params }, call) => listResources(call, params?.cursor)),
  method(ReadResourceRequestSchema, ({ params }, call) => readResource(call, params.uri)),
])

export async function answerRequest(request: JSONRPCRequest, call: Call, batch?: Batch): Promise<ServerResult> {
  const answer = methods.get(request.method)
  if (!answer) throw rpcError(ErrorCode.MethodNotFound, `This server has no method ${quote(request.method)}.`)
  try {
    return await (batch ? batch.run(() => answer(request, call)) : answer(request, call))
  } catch (error) {
    const { code, message } = asRefusal(error, request.method, call)
    if (code === 'not_found') throw rpcError(RESOURCE_NOT_FOUND, message)
    throw rpcError(code === 'unavailable' ? ErrorCode.InternalError : ErrorCode.InvalidParams, message)
  }
}

function listingsFor({ principal }: Call): Tool['listing'][] {
  return tools.filter(({ scope }) => hasScope(principal, scope)).map(({ listing }) => listing)
}

function onlyPage(page: ServerResult, cursor: string | undefined): ServerResult {
  if (!cursor) return page
  throw new StockpotError('invalid', `${quote(cursor)} is no cursor of this list, which has one page. Leave it out.`)
}

/** Not the SDK's McpError, whose message would reach the client with its prefix doubled. */
function rpcError(code: number, message: string): Error {
  return Object.assign(new Error(message), { code })
}
