// Documents as MCP resources.
import type { ListResourcesResult, ReadResourceResult, ResourceTemplate } from '@modelcontextprotocol/sdk/types.js'
import { quote, StockpotError } from '@stockpot/core'
import type { Call } from './tool.ts'

const PREFIX = 'stockpot:///'
const PAGE = 500

export const documentTemplate: ResourceTemplate = {
  uriTemplate: `${PREFIX}{+path}`,
  name: 'document',
  title: 'Document',
  description: 'A recipe or a note by its path, with its pending suggestions marked.',
}

function uriOf(path: string): string {
  return PREFIX + path.split('/').map(encodeURIComponent).join('/')
}

function pathOf(uri: string): string {
  const refusal = new StockpotError('not_found', `${quote(uri)} is not a document's URI. List the resources.`)
  if (!uri.startsWith(PREFIX)) throw refusal
  try {
    return decodeURIComponent(uri.slice(PREFIX.length))
  } catch {
    throw refusal
  }
}

function mimeTypeOf(path: string): string {
  return /\.(md|markdown)$/i.test(path) ? 'text/markdown' : 'text/plain'
}

export async function listResources({ library, principal }: Call, cursor?: string): Promise<ListResourcesResult> {
  const { documents, next_cursor } = await library.documents.list(principal, { cursor, limit: PAGE })
  return {
    resources: documents.map(({ path }) => ({ uri: uriOf(path), name: path, mimeType: mimeTypeOf(path) })),
    ...(next_cursor && { nextCursor: next_cursor }),
  }
}

/** It counts as a read: a host fetches a resource to put it before the model. */
export async function readResource(call: Call, uri: string): Promise<ReadResourceResult> {
  const { path, text } = await call.library.reads.read(call.reader, pathOf(uri))
  return { contents: [{ uri, mimeType: mimeTypeOf(path), text }] }
}
