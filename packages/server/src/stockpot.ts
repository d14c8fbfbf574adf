import { setMaxListeners } from 'node:events'
import type { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { Assistant, forgetInConversations, ThreadAssistant } from '@stockpot/chat'
import { checked, StockpotError } from '@stockpot/core'
import { Library } from '@stockpot/library'
import { connectSession, createMcpEndpoint } from '@stockpot/mcp'
import { z } from 'zod'
import { Authenticator } from './access/authenticator.ts'
import { HostPolicy } from './access/host-policy.ts'
import { createApp } from './app.ts'
import { attach } from './attach.ts'
import { Handlers } from './handlers.ts'
import { type Options, type Settings, settingsFrom } from './options.ts'
import type { Stockpot } from './public-types.ts'
import { WebApp } from './web-app.ts'
import { websocketHandler } from './websocket.ts'

export interface OpenStockpot extends Stockpot {
  library: Library
}

const sessionOptions = z.strictObject({
  name: z.string(),
  scopes: z.array(z.string()),
  folders: z.array(z.string()).nullish(),
})

/**
 * With `copy`, it works on a private copy of the data folder, and all that is written is thrown away. A `temporary` one
 * serves a command, and gives out no links to itself.
 */
export async function openStockpot(options: Options, { copy = false, temporary = false } = {}): Promise<OpenStockpot> {
  const settings = settingsFrom(options, process.env)
  const { location, logger, limits } = settings
  const library = await Library.open({ ...location, ...(copy && { copy }), logger, limits })
  try {
    if (settings.ownerToken) await library.credentials.setOwnerToken(settings.ownerToken)
    return await assemble(library, settings, temporary)
  } catch (error) {
    await library.close()
    throw error
  }
}

async function assemble(library: Library, settings: Settings, temporary: boolean): Promise<OpenStockpot> {
  const stop = new AbortController()
  const closed = new AbortController()
  // Every open stream listens to the one, and every attached server to the other.
  setMaxListeners(0, stop.signal, closed.signal)
  library.trash.beforePurge(forgetInConversations)
  const hostPolicy = new HostPolicy(settings)
  const authenticator = new Authenticator(library, hostPolicy, (await library.feed.identity()).id)
  const web = await WebApp.load()
  const mcp = createMcpEndpoint(library, (principal) => authenticator.countRequest(principal))
  const assistant = new Assistant(library, process.env)
  const app = createApp({ library, assistant, hostPolicy, authenticator, web, mcp, temporary, stopping: stop.signal })
  // A command's server lacks the model's key, and soon ends. What is asked through it waits for a real one.
  const answeringThreads = temporary ? undefined : new ThreadAssistant(library, process.env).run(stop.signal)
  const handlers = new Handlers(app, web, websocketHandler(library, hostPolicy, authenticator))
  const attached = new WeakSet<object>()
  const sessions = new Set<Client>()
  let closing: Promise<void> | undefined

  const refuseIfClosed = (): void => {
    if (stop.signal.aborted) throw new StockpotError('unavailable', 'This Stockpot has been closed. Create another.')
  }
  const close = async (): Promise<void> => {
    stop.abort()
    library.feed.close()
    library.eventLog.close()
    try {
      await Promise.all([handlers.drain(), mcp.close(), ...[...sessions].map((client) => client.close())])
      await Promise.all([assistant.settled(), answeringThreads])
    } finally {
      await library.close()
      closed.abort()
    }
  }
  return {
    library,
    attach(httpServer) {
      refuseIfClosed()
      if (typeof httpServer?.address !== 'function') {
        throw new StockpotError(
          'invalid',
          "attach takes a server of node:http, such as the one that an app's listen gives.",
        )
      }
      if (!attached.has(httpServer)) attach(httpServer, handlers, closed.signal)
      attached.add(httpServer)
    },
    handleRequest: (request, response) => !closed.signal.aborted && handlers.request(request, response),
    handleUpgrade: (request, socket, head) => !closed.signal.aborted && handlers.upgrade(request, socket, head),
    async session(options) {
      refuseIfClosed()
      const grant = checked(sessionOptions, options, 'object of options')
      const agent = await library.principals.embed(await library.credentials.owner(), grant)
      const client = await connectSession(library, agent)
      sessions.add(client)
      client.onclose = () => sessions.delete(client)
      return client
    },
    close() {
      closing ??= close()
      return closing
    },
  }
}
