import { randomUUID } from 'node:crypto'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import type { Principal } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { createServer, implementation } from './server.ts'

/**
 * A connected client that acts as `principal`. Clients that name the same session share what it has read, across
 * restarts too. Without a name, the client has a session of its own.
 */
export async function connectSession(
  library: Library,
  principal: Principal,
  session: string = randomUUID(),
): Promise<Client> {
  const [clientSide, serverSide] = InMemoryTransport.createLinkedPair()
  await createServer(library, { principal, session }).connect(serverSide)
  const client = new Client(implementation)
  await client.connect(clientSide)
  return client
}
