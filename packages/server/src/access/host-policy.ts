import type { IncomingMessage, Server } from 'node:http'
import { isIP } from 'node:net'
import { hostname } from 'node:os'
import { TLSSocket } from 'node:tls'
import { quote, StockpotError } from '@stockpot/core'

/** Takes a name as a URL holds it, or an address as a socket gives it. */
export function isLoopback(name: string): boolean {
  return /^(localhost|.+\.localhost|(::ffff:)?127\.\d+\.\d+\.\d+|::1|\[::1\])$/.test(name)
}

function parse(url: string): URL | undefined {
  return URL.canParse(url) ? new URL(url) : undefined
}

/** Where the request says that it was sent. */
function addressOf({ socket, headers }: IncomingMessage): URL | undefined {
  return parse(`${socket instanceof TLSSocket ? 'https' : 'http'}://${headers.host ?? 'localhost'}`)
}

function listensOnNetwork({ socket }: IncomingMessage): boolean {
  const bound = (socket as { server?: Server }).server?.address()
  const address = typeof bound === 'object' && bound ? bound.address : socket.localAddress
  return address !== undefined && !isLoopback(address)
}

/** The names that this server goes by, and so which requests come from a page that is not ours. */
export class HostPolicy {
  private readonly publicUrl: URL | undefined
  private readonly givenNames: (string | undefined)[]
  private readonly machineNames: string[]
  private readonly allowOrigins: readonly string[]

  constructor({ publicUrl, host, allowOrigins = [] }: { publicUrl?: URL; host?: string; allowOrigins?: string[] }) {
    this.allowOrigins = allowOrigins
    this.publicUrl = publicUrl
    this.givenNames = [publicUrl?.hostname, host?.toLowerCase()]
    const name = hostname().toLowerCase()
    const short = name.split('.')[0] as string
    this.machineNames = [name, short, `${short}.local`]
  }

  /** Forwarding headers are never believed: anyone can send them. */
  baseUrl(request: IncomingMessage): string {
    return (this.publicUrl ?? addressOf(request))?.origin ?? ''
  }

  /** A stranger's page can point its own name at this machine (DNS rebinding), but that name then shows as the Host. */
  checkHost(request: IncomingMessage): void {
    const name = addressOf(request)?.hostname.replace(/\.$/, '') ?? ''
    if (isLoopback(name) || this.givenNames.includes(name)) return
    const isOwn = isIP(name.replace(/^\[|\]$/g, '')) !== 0 || this.machineNames.includes(name)
    if (isOwn && listensOnNetwork(request)) return
    const host = quote(request.headers.host ?? '', 50)
    throw new StockpotError('forbidden', `This server does not go by ${host}. To use that name, set --public-url.`)
  }

  /** Whether it comes from a page on another origin that may call with a bearer token. */
  isAllowedOrigin({ headers: { origin } }: IncomingMessage): boolean {
    return origin !== undefined && this.allowOrigins.includes(origin)
  }

  /** Refuses what a browser sends for another site's page. Programs send no Origin. */
  checkOrigin(request: IncomingMessage): void {
    const { origin, 'sec-fetch-site': relation } = request.headers
    if (origin === undefined) {
      const isSafe = request.method === 'GET' || request.method === 'HEAD'
      if (isSafe || (relation !== 'cross-site' && relation !== 'same-site')) return
    } else if (this.isOwnOrigin(parse(origin), addressOf(request))) return
    throw new StockpotError(
      'forbidden',
      `A page on ${quote(origin ?? 'another site', 50)} may not do this. If that is this server, set --public-url. Another site's page needs --allow-origin and a token.`,
    )
  }

  private isOwnOrigin(origin: URL | undefined, address: URL | undefined): boolean {
    if (!origin || !address) return false
    if (origin.hostname === this.publicUrl?.hostname && origin.port === this.publicUrl.port)
      return origin.protocol === this.publicUrl.protocol
    // The scheme may differ, since a proxy may have taken off the TLS.
    return origin.host === address.host
  }
}
