import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import { finished } from 'node:stream/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { getRequestListener } from '@hono/node-server'
import { isShareLink } from '@stockpot/library'
import type { Hono } from 'hono'
import type { Env } from './request.ts'
import type { WebApp } from './web-app.ts'
import { SOCKET_PREFIX, type Upgrade } from './websocket.ts'

const DRAIN_MS = 3000

/** `/api/documents` for `/api/documents/7/links`. The rest of `/api` may be the host program's. */
function familyOf(path: string): string {
  return path.split('/', 3).join('/')
}

function pathOf({ url = '' }: IncomingMessage): string {
  return url.split('?', 1)[0] as string
}

export function isWebsocket(request: IncomingMessage): boolean {
  return request.headers.upgrade?.toLowerCase() === 'websocket'
}

/** Stockpot's side of an HTTP server, which may also serve a host program. */
export class Handlers {
  private readonly families: Set<string>
  private readonly listener: (request: IncomingMessage, response: ServerResponse) => Promise<void>
  private readonly answering = new Set<ServerResponse>()

  constructor(
    app: Hono<Env>,
    private readonly web: WebApp,
    private readonly openSocket: Upgrade,
  ) {
    this.families = new Set(app.routes.map(({ path }) => familyOf(path)).filter((family) => !family.includes('*')))
    this.listener = getRequestListener(app.fetch, { overrideGlobalObjects: false, hostname: 'localhost' })
  }

  owns(request: IncomingMessage): boolean {
    const path = pathOf(request)
    return this.families.has(familyOf(path)) || this.web.owns(path) || isShareLink(path)
  }

  /** Answers a request if it is Stockpot's, and says whether it was. */
  request(request: IncomingMessage, response: ServerResponse): boolean {
    return this.owns(request) && this.answer(request, response)
  }

  /** Answers a request, whatever its path. */
  answer(request: IncomingMessage, response: ServerResponse): true {
    this.answering.add(response)
    response.once('close', () => this.answering.delete(response))
    void this.listener(request, response)
    return true
  }

  /** Takes a websocket if it is Stockpot's, and says whether it was. */
  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): boolean {
    if (!isWebsocket(request) || !pathOf(request).startsWith(SOCKET_PREFIX)) return false
    this.openSocket(request, stream, head)
    return true
  }

  /** Lets the answers under way finish, and cuts those that will not. */
  async drain(): Promise<void> {
    const answers = [...this.answering].map(async (response) => {
      const { socket } = response
      await finished(response).catch(() => {})
      // A connection kept alive would hold up the closing of its server.
      socket?.end()
    })
    await Promise.race([Promise.all(answers), sleep(DRAIN_MS, undefined, { ref: false })])
    for (const response of this.answering) response.destroy()
  }
}
