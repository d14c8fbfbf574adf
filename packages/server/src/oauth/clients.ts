import { randomUUID } from 'node:crypto'
import {
  CustomOAuthError,
  InvalidClientError,
  InvalidClientMetadataError,
} from '@modelcontextprotocol/sdk/server/auth/errors.js'
import type { OAuthClientInformationFull } from '@modelcontextprotocol/sdk/shared/auth.js'
import { quote } from '@stockpot/core'
import { hashOf } from '@stockpot/documents'
import type { KeyValueStore, Library } from '@stockpot/library'
import { newSecret } from '@stockpot/library'
import { z } from 'zod'
import { fetchClientDocument, isDocumentId } from './client-documents.ts'
import { clientAuthMethods, grantTypes } from './discovery.ts'
import { faultOfRedirect } from './redirects.ts'

const LONGEST_NAME = 80
/** Anyone can register, so clients that nobody has approved yet are few and do not last. The oldest gives way. */
export const MOST_WAITING = 500
const WAITING = { owner: 'waiting', ttlMs: 30 * 24 * 60 * 60_000 }

export interface OAuthClient {
  id: string
  name: string
  redirectUris: string[]
  /** Null for a public client. */
  secretHash: string | null
  /** Whether anyone has ever given it access. */
  approved: boolean
  /** For an app that a metadata document describes: until when this copy of it may be used for a consent. */
  freshUntil?: number
}

/** The rest of what a client says of itself (RFC 7591) is not used, and so neither checked nor kept. */
export const registration = z.object({
  redirect_uris: z.array(z.string()).min(1).max(10),
  client_name: z.string().nullish(),
  token_endpoint_auth_method: z.enum(clientAuthMethods).nullish(),
  grant_types: z.array(z.string()).nullish(),
  response_types: z.array(z.string()).nullish(),
})

/** One line, with nothing invisible that could turn the text around it. */
function nameFrom(given: string): string {
  const line = given.replace(/[\p{Cc}\s]+/gu, ' ').replace(/\p{Cf}/gu, '')
  return line.trim().slice(0, LONGEST_NAME).toWellFormed().trim() || 'Unnamed app'
}

function checkRedirects(uris: readonly string[]): void {
  for (const uri of uris) {
    const fault = faultOfRedirect(uri)
    if (fault) throw new CustomOAuthError('invalid_redirect_uri', `The redirect URI ${quote(uri)} ${fault}.`)
  }
}

/** The apps that have registered, or whose metadata documents were fetched. Neither gives any access. */
export class Clients {
  private readonly entries: KeyValueStore<OAuthClient>

  constructor(private readonly library: Library) {
    this.entries = library.keyValueStore('oauth-clients')
  }

  async register(asked: z.output<typeof registration>): Promise<OAuthClientInformationFull> {
    checkRedirects(asked.redirect_uris)
    if (asked.grant_types?.includes('authorization_code') === false || asked.response_types?.includes('code') === false)
      throw new InvalidClientMetadataError('Only the authorization_code grant and the code response are offered.')
    const method = asked.token_endpoint_auth_method ?? 'none'
    const secret = method === 'none' ? undefined : newSecret()
    const client: OAuthClient = {
      id: randomUUID(),
      name: nameFrom(asked.client_name ?? ''),
      redirectUris: asked.redirect_uris,
      secretHash: secret ? hashOf(secret) : null,
      approved: false,
    }
    await this.keep(client)
    return {
      client_id: client.id,
      client_id_issued_at: Math.floor(Date.now() / 1000),
      ...(secret && { client_secret: secret, client_secret_expires_at: 0 }),
      client_name: client.name,
      redirect_uris: client.redirectUris,
      token_endpoint_auth_method: method,
      grant_types: [...grantTypes],
      response_types: ['code'],
    }
  }

  /** For a consent, which alone fetches a document: an app's tokens go on working while its site is down. */
  async findCurrent(id: string | undefined, beforeFetch: () => void): Promise<OAuthClient> {
    if (!id || !isDocumentId(id)) return this.find(id)
    const known = (await this.entries.get(id))?.value
    if (known && (known.freshUntil ?? 0) > Date.now()) return known
    beforeFetch()
    const { name, redirectUris, freshUntil } = await fetchClientDocument(this.library, id)
    checkRedirects(redirectUris)
    // Read again, since someone may have approved it during the fetch.
    const approved = (await this.entries.get(id))?.value.approved ?? false
    const client = { id, name: nameFrom(name), redirectUris, secretHash: null, approved, freshUntil }
    await this.keep(client)
    return client
  }

  private async find(id: string | undefined): Promise<OAuthClient> {
    const entry = id && (/^[0-9a-f-]{36}$/.test(id) || isDocumentId(id)) ? await this.entries.get(id) : undefined
    if (entry) return entry.value
    throw new InvalidClientError('This server does not know the app. Remove Stockpot from the app, and add it again.')
  }

  async authenticate(id: string | undefined, secret: string | undefined): Promise<OAuthClient> {
    const client = await this.find(id)
    if (client.secretHash === null || client.secretHash === hashOf(secret ?? '')) return client
    throw new InvalidClientError('The client secret is missing or wrong.')
  }

  /** From now on it is kept. */
  async approve(client: OAuthClient): Promise<void> {
    if (!client.approved) await this.keep({ ...client, approved: true })
  }

  private async keep(client: OAuthClient): Promise<void> {
    await this.entries.put(client.id, client, client.approved ? undefined : WAITING)
    if (client.approved) return
    for (const { name } of (await this.entries.of(WAITING.owner)).slice(MOST_WAITING)) await this.entries.remove(name)
  }
}
