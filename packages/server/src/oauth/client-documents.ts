// Client ID metadata documents: an app's id is the address of a JSON file that describes it, so it need not register.
import { InvalidClientError } from '@modelcontextprotocol/sdk/server/auth/errors.js'
import { isRefusal, quote } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { z } from 'zod'
import { returnsToLoopback } from './redirects.ts'

const LONGEST_ID = 500
const LARGEST_BYTES = 16 * 1024
const LONGEST_FRESH_MS = 60 * 60_000

const clientDocument = z.object({
  client_id: z.string(),
  client_name: z.string().nullish(),
  redirect_uris: z.array(z.string()).min(1),
  token_endpoint_auth_method: z.string().nullish(),
  token_endpoint_auth_methods_supported: z.array(z.string()).nullish(),
})

export interface ClientDocument {
  name: string
  redirectUris: string[]
  freshUntil: number
}

/**
 * In its normal form, so that one app has one id. Plain http passes only for the loopback address, which the guarded
 * fetch refuses unless the operator lets it through.
 */
export function isDocumentId(id: string): boolean {
  if (id.length > LONGEST_ID || !URL.canParse(id)) return false
  const { origin, pathname, search, protocol } = new URL(id)
  return id === origin + pathname + search && pathname !== '/' && (protocol === 'https:' || returnsToLoopback(id))
}

export async function fetchClientDocument({ fetcher, logger }: Library, id: string): Promise<ClientDocument> {
  const refusal = (fault: string): Error =>
    new InvalidClientError(`The app's description at ${quote(id, LONGEST_ID)} ${fault}.`)
  const { status, headers, bytes } = await fetcher
    .fetch(id, { headers: { accept: 'application/json' }, follow: false, mostBytes: LARGEST_BYTES })
    .catch((error) => {
      if (!isRefusal(error)) throw error
      // Anyone may ask, so only the log tells a private name from one that does not exist.
      logger.warn({ client: id, cause: error.message }, "An app's description could not be fetched")
      throw refusal("could not be fetched. It must be public and small; the server's log has the cause")
    })
  if (status !== 200) throw refusal(`answered with status ${status}, and not 200`)
  const document = clientDocument.safeParse(jsonIn(bytes)).data
  if (!document) throw refusal('is not JSON with a client_id and redirect_uris')
  if (document.client_id !== id) throw refusal('gives another address as its client_id')
  // ChatGPT prefers to sign its requests, and lists "none" among what it can do.
  const methods = [
    document.token_endpoint_auth_method ?? 'none',
    ...(document.token_endpoint_auth_methods_supported ?? []),
  ]
  if (!methods.includes('none')) throw refusal('does not offer the token_endpoint_auth_method "none"')
  return {
    name: document.client_name || new URL(id).host,
    redirectUris: document.redirect_uris,
    freshUntil: Date.now() + freshFor(headers['cache-control'] ?? ''),
  }
}

function jsonIn(bytes: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes))
  } catch {
    return undefined
  }
}

function freshFor(cacheControl: string): number {
  if (/\bno-(store|cache)\b/i.test(cacheControl)) return 0
  return Math.min(Number(/\bmax-age=(\d+)/i.exec(cacheControl)?.[1] ?? 0) * 1000, LONGEST_FRESH_MS)
}
