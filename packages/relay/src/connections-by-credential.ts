import { checkLimit, isRefusal, type Limits, type Logger, type Principal } from '@stockpot/core'
import { closeCodes } from './close-codes.ts'
import { CoalescedTask } from './coalesced-task.ts'
import type { Connection } from './connection.ts'
import type { UpgradeRequest } from './upgrade-request.ts'

const MAX_TIMEOUT_MS = 2 ** 31 - 1

interface Group {
  authenticate: UpgradeRequest['authenticate']
  connections: Set<Connection>
  expiry?: NodeJS.Timeout
}

/** The name counts too: a client that reconnects announces its cursor again, which then gets the new name. */
function identityOf({ name, scopes, folders }: Principal): string {
  return JSON.stringify([name, scopes, folders])
}

/** The open connections by credential, so that each credential is authenticated again only once for all of them. */
export class ConnectionsByCredential {
  /** Closes the connections whose credential was revoked or changed. */
  readonly reauthenticate: CoalescedTask
  private readonly groups = new Map<string, Group>()

  constructor(
    private readonly limits: Limits,
    private readonly logger: Logger,
  ) {
    this.reauthenticate = new CoalescedTask(async (signal) => {
      for (const group of [...this.groups.values()]) if (!signal.aborted) await this.check(group)
    }, this.warn)
  }

  get all(): Connection[] {
    return [...this.groups.values()].flatMap(({ connections }) => [...connections])
  }

  /** Makes a connection, unless its credential has too many. */
  add({ credential, authenticate }: UpgradeRequest, connect: () => Connection): void {
    const group: Group = this.groups.get(credential) ?? { authenticate, connections: new Set() }
    checkLimit(this.limits, 'socketsPerCredential', group.connections.size + 1, 'Open sockets')
    const connection = connect()
    this.groups.set(credential, group)
    group.connections.add(connection)
    this.checkAtExpiry(group, connection.principal)
    connection.peer.websocket.on('close', () => {
      group.connections.delete(connection)
      if (group.connections.size > 0) return
      clearTimeout(group.expiry)
      this.groups.delete(credential)
    })
  }

  /** It asks the store then, since a sign-in may have been extended meanwhile. */
  private checkAtExpiry(group: Group, { expiresAt }: Principal): void {
    clearTimeout(group.expiry)
    if (expiresAt === undefined || group.connections.size === 0) return
    const check = (): void => void this.check(group).catch(this.warn)
    group.expiry = setTimeout(check, Math.min(Math.max(0, expiresAt - Date.now()), MAX_TIMEOUT_MS)).unref()
  }

  private readonly warn = (error: unknown): void =>
    this.logger.warn({ err: error }, 'Could not check the open sockets against the store')

  private async check(group: Group): Promise<void> {
    const { authenticate, connections } = group
    try {
      const principal = await authenticate()
      const identity = identityOf(principal)
      this.checkAtExpiry(group, principal)
      for (const connection of connections) {
        if (identityOf(connection.principal) !== identity)
          connection.close(closeCodes.reconnect, 'Your access has changed.')
      }
    } catch (error) {
      if (!isRefusal(error, 'unauthorized')) throw error
      for (const connection of connections) connection.close(closeCodes.unauthorized, error.message)
    }
  }
}
