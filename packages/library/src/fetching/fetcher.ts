import { lookup, promises } from 'node:dns'
import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from 'node:http'
import { request as httpsRequest } from 'node:https'
import type { LookupFunction } from 'node:net'
import { pipeline, type Readable } from 'node:stream'
import { setTimeout as delay } from 'node:timers/promises'
import { createBrotliDecompress, createUnzip } from 'node:zlib'
import { isRefusal, type Limits, limitVariable, messageOf, StockpotError } from '@stockpot/core'
import { allowedPairs, checkAddresses, checkedUrl } from './addresses.ts'

export interface FetchOptions {
  method?: 'GET' | 'POST'
  headers?: Record<string, string>
  body?: string | Uint8Array
  /** Whether a GET follows redirects, as it does by default. A POST never does: its answer is the redirect. */
  follow?: boolean
  /** In place of the limit `fetchBytes`. It counts the body once it is decompressed. */
  mostBytes?: number
  signal?: AbortSignal
}

export interface Fetched {
  /** After redirects. */
  url: string
  status: number
  headers: IncomingHttpHeaders
  bytes: Buffer
}

const LOOKUP_MS = 2000
const REDIRECTS = new Set([301, 302, 303, 307, 308])
const DEFAULT_HEADERS = { 'user-agent': 'Mozilla/5.0 (compatible; Stockpot)', 'accept-encoding': 'gzip, br' }

/** The one way in which the server fetches an address that a user, or a page, chose. */
export class Fetcher {
  constructor(
    private readonly limits: Limits,
    private readonly environment: NodeJS.ProcessEnv = process.env,
  ) {
    // A mistake in the setting stops the start, not the first fetch.
    this.allowed()
  }

  /** Refuses what can be refused without connecting or looking a name up. `fetch` does this too. */
  check(link: string): URL {
    return checkedUrl(link, this.allowed())
  }

  /** As `check`, for an address that is fetched later. It looks the name up too, and lets one pass that leads nowhere yet. */
  async checkForLater(link: string): Promise<URL> {
    const url = this.check(link)
    const found = promises.lookup(url.hostname, { all: true }).catch(() => [])
    const addresses = await Promise.race([found, delay(LOOKUP_MS, [], { ref: false })])
    checkAddresses(
      url,
      addresses.map(({ address }) => address),
      this.allowed(),
    )
    return url
  }

  /**
   * Resolves to the answer, whatever its status. Rejects with `invalid` for a refused address, `too_large` past a limit
   * on size or redirects, and `unavailable` when the host cannot be reached or is too slow.
   */
  async fetch(link: string, options: FetchOptions = {}): Promise<Fetched> {
    const { fetchMs, fetchRedirects } = this.limits
    const allowed = this.allowed()
    let url = checkedUrl(link, allowed)
    const timeout = AbortSignal.timeout(fetchMs)
    const signal = options.signal ? AbortSignal.any([options.signal, timeout]) : timeout
    const follows = options.method !== 'POST' && options.follow !== false
    try {
      for (let redirects = 0; redirects <= fetchRedirects; redirects++) {
        const response = await send(url, allowed, { ...options, signal })
        const { statusCode: status = 0, headers } = response
        try {
          if (!follows || !REDIRECTS.has(status) || !headers.location)
            return { url: url.href, status, headers, bytes: await this.read(url, response, options.mostBytes) }
          // Node reads a header as Latin-1, and browsers read this one as UTF-8.
          url = checkedUrl(Buffer.from(headers.location, 'latin1').toString(), allowed, url)
        } finally {
          response.destroy()
        }
      }
    } catch (error) {
      options.signal?.throwIfAborted()
      if (isRefusal(error)) throw error
      const fault = timeout.aborted
        ? `did not answer within ${fetchMs / 1000} seconds (${limitVariable('fetchMs')})`
        : `could not be reached (${Object(error).code ?? messageOf(error)})`
      throw new StockpotError('unavailable', `${url.host} ${fault}. Check the address, or try again later.`)
    }
    const fault = `redirects more than ${fetchRedirects} times (${limitVariable('fetchRedirects')})`
    throw new StockpotError('too_large', `${url.host} ${fault}. Give the address that it ends at.`)
  }

  private allowed(): Set<string> {
    return allowedPairs(this.environment.STOCKPOT_FETCH_ALLOW)
  }

  private async read(url: URL, response: IncomingMessage, mostBytes?: number): Promise<Buffer> {
    const most = mostBytes ?? this.limits.fetchBytes
    const refuseOver = (size: number): void => {
      if (!(size > most)) return
      const limit = mostBytes === undefined ? ` (${limitVariable('fetchBytes')})` : ''
      throw new StockpotError('too_large', `The answer of ${url.host} is over the limit of ${most} bytes${limit}.`)
    }
    refuseOver(Number(response.headers['content-length']))
    const chunks: Buffer[] = []
    let size = 0
    for await (const chunk of decompressed(response)) {
      size += chunk.length
      refuseOver(size)
      chunks.push(chunk)
    }
    return Buffer.concat(chunks)
  }
}

function send(
  url: URL,
  allowed: Set<string>,
  { method, headers, body, signal }: FetchOptions,
): Promise<IncomingMessage> {
  // The socket connects to the very addresses that were checked, so a name cannot change its answer in between.
  const checkedLookup: LookupFunction = (hostname, options, done) =>
    lookup(hostname, options, (error, found, family) => {
      try {
        if (!error) checkAddresses(url, typeof found === 'string' ? [found] : found.map((one) => one.address), allowed)
      } catch (refusal) {
        return done(refusal as Error, [])
      }
      done(error, found, family)
    })
  const request = url.protocol === 'https:' ? httpsRequest : httpRequest
  return new Promise((resolve, reject) => {
    // With no shared agent, no socket is reused that was checked for another request, and no proxy is asked.
    request(url, { method, headers: { ...DEFAULT_HEADERS, ...headers }, lookup: checkedLookup, agent: false, signal })
      .on('response', resolve)
      .on('error', reject)
      .on('close', () => reject(new Error('the connection was closed')))
      .end(body)
  })
}

function decompressed(response: IncomingMessage): Readable {
  const encoding = response.headers['content-encoding']?.toLowerCase() ?? ''
  if (!/^(br|(x-)?gzip|deflate)$/.test(encoding)) return response
  // Whoever reads the last stream gets the error of either.
  return pipeline(response, encoding === 'br' ? createBrotliDecompress() : createUnzip(), () => {})
}
