import type { Assistant } from '@stockpot/chat'
import { quote, StockpotError } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import type { McpEndpoint } from '@stockpot/mcp'
import { type Context, Hono } from 'hono'
import type { Authenticator } from './access/authenticator.ts'
import { crossOrigin } from './access/cross-origin.ts'
import type { HostPolicy } from './access/host-policy.ts'
import { failureOf } from './failures.ts'
import { MemoryBudget } from './memory-budget.ts'
import { consentRoutes } from './oauth/consent.ts'
import { discoveryRoutes } from './oauth/discovery.ts'
import { oauthEndpoints } from './oauth/endpoints.ts'
import type { Env } from './request.ts'
import { sendJson } from './response.ts'
import { authorshipRoutes } from './routes/authorship.ts'
import { chatRoutes } from './routes/chat.ts'
import { collisionRoutes } from './routes/collisions.ts'
import { documentRoutes } from './routes/documents.ts'
import { eventRoutes } from './routes/events.ts'
import { fileRoutes } from './routes/files.ts'
import { healthRoutes } from './routes/health.ts'
import { mcpRoutes } from './routes/mcp.ts'
import { operationsRoutes } from './routes/operations.ts'
import { pictureRoutes } from './routes/pictures.ts'
import { principalRoutes } from './routes/principals.ts'
import { recipeRoutes } from './routes/recipes.ts'
import { revertRoutes } from './routes/reverts.ts'
import { sessionRoutes } from './routes/session.ts'
import { sharedPages, shareRoutes } from './routes/shares.ts'
import { shoppingRoutes } from './routes/shopping.ts'
import { suggestingRoutes } from './routes/suggesting.ts'
import { suggestionRoutes } from './routes/suggestions.ts'
import { syncRoutes } from './routes/sync.ts'
import { threadRoutes } from './routes/threads.ts'
import { trashRoutes } from './routes/trash.ts'
import { webhookRoutes } from './routes/webhooks.ts'
import type { WebApp } from './web-app.ts'

interface AppDependencies {
  library: Library
  assistant: Assistant
  hostPolicy: HostPolicy
  authenticator: Authenticator
  web: WebApp
  mcp: McpEndpoint
  temporary: boolean
  stopping: AbortSignal
}

/** The routes under `/api`, and `/metrics`. Each runs with a principal. */
const apiRoutes: ((library: Library) => Hono<Env>)[] = [
  documentRoutes,
  fileRoutes,
  trashRoutes,
  syncRoutes,
  suggestingRoutes,
  collisionRoutes,
  suggestionRoutes,
  revertRoutes,
  authorshipRoutes,
  threadRoutes,
  eventRoutes,
  webhookRoutes,
  recipeRoutes,
  pictureRoutes,
  shareRoutes,
  shoppingRoutes,
  principalRoutes,
  operationsRoutes,
]

/** An answer that sets one of these itself replaces it. */
const defaultHeaders = Object.entries({
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "default-src 'none'; frame-ancestors 'none'",
  // With no-referrer, a browser would send our own forms with "Origin: null".
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
})

function noRoute(c: Context<Env>): never {
  throw new StockpotError('not_found', `There is no route ${c.req.method} ${quote(c.req.path)}. See docs/http.md.`)
}

/** The order matters: a request meets these from the top, and the first answer ends it. */
export function createApp({
  library,
  assistant,
  hostPolicy,
  authenticator,
  web,
  mcp,
  temporary,
  stopping,
}: AppDependencies): Hono<Env> {
  const app = new Hono<Env>()
  app.onError((thrown, c) => {
    const { status, error } = failureOf(c, thrown, library.logger)
    return c.json({ error }, status)
  })
  const budget = new MemoryBudget(library.limits.httpMemoryBytes)
  app.use(crossOrigin(hostPolicy), sendJson, async (c, next) => {
    for (const [name, value] of defaultHeaders) c.env.outgoing.setHeader(name, value)
    c.set('baseUrl', hostPolicy.baseUrl(c.env.incoming))
    c.set('limits', library.limits)
    c.set('stopping', stopping)
    c.set('logger', library.logger)
    c.set('budget', budget)
    c.set('reservations', [])
    if (stopping.aborted) throw new StockpotError('unavailable', 'The server is stopping. Try again in a moment.')
    try {
      await next()
    } finally {
      for (const reservation of c.var.reservations) reservation.release()
    }
  })
  // Probes come under whatever name their network gives the server, and learn nothing.
  app.route('/', healthRoutes(library))
  app.use((c, next) => {
    hostPolicy.checkHost(c.env.incoming)
    return next()
  })
  app.route('/', discoveryRoutes())
  app.route('/', oauthEndpoints(library, authenticator))
  app.route('/', consentRoutes(library, hostPolicy, authenticator))
  app.route('/', mcpRoutes(mcp, authenticator, temporary))
  app.route('/', sessionRoutes(library, authenticator))
  app.route('/', sharedPages(library))

  for (const path of ['/api/*', '/metrics']) {
    app.use(path, async (c, next) => {
      c.set('principal', await authenticator.authenticate(c))
      await next()
    })
  }
  for (const routes of apiRoutes) app.route('/', routes(library))
  app.route('/', chatRoutes(assistant))

  app.get('*', async (c) => {
    const isServers = /^\/(api|mcp|oauth|ws|\.well-known)(\/|$)/.test(c.req.path)
    return (isServers ? undefined : await web.answer(c)) ?? noRoute(c)
  })
  app.all('*', noRoute)
  return app
}
