import { once } from 'node:events'
import type { IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Limits, Logger, Principal } from '@stockpot/core'
import { checkLimit, isRefusal, Queue, StockpotError } from '@stockpot/core'
import type { Committer, EditorUpdates, Events, Replicas } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import { WebSocketServer } from 'ws'
import { Connection, closingFor } from './connection.ts'
import { Peer, RelaySocket } from './peer.ts'
import { closeCodes } from './protocol.ts'
import { Rooms } from './rooms.ts'
import type { UpgradeRequest } from './upgrade-request.ts'

const CHECK_MS = 15_000
const POLL_MS = 2000
const CLOSE_GRACE_MS = 1000
const LIBRARY_CHANNEL = 'library'

interface Credential {
  authenticate: UpgradeRequest['authenticate']
  connections: Set<Connection>
}

/** Every websocket on this node: letting it in, checking on it, and seeing it out. */
export class Sockets {
  readonly rooms: Rooms
  private readonly server: WebSocketServer
  private readonly peers = new Set<Peer>()
  private readonly credentials = new Map<string, Credential>()
  private readonly timers: NodeJS.Timeout[] = []
  private readonly reviews = new Queue()
  private readonly polls = new Queue()
  private reviewWaiting: Promise<void> | undefined
  private pollWaiting = false
  /** How many times rights have changed, to notice a change during a socket's admission. */
  private rightsChanges = 0
  private closing = false

  constructor(
    private readonly store: Store,
    private readonly committer: Committer,
    private readonly replicas: Replicas,
    private readonly updates: EditorUpdates,
    private readonly events: Events,
    private readonly limits: Limits,
    private readonly logger: Logger,
  ) {
    this.rooms = new Rooms(store, committer, replicas, events, logger)
    // A client that reconnects is sent whatever it missed.
    events.on('gap', () => {
      for (const peer of this.peers) peer.close(closeCodes.reconnect, 'Reconnect to catch up.')
    })
    events.on('grants', () => void this.rightsChanged())
    this.server = new WebSocketServer({
      noServer: true,
      clientTracking: false,
      perMessageDeflate: false,
      maxPayload: limits.frameBytes,
      WebSocket: RelaySocket,
    })
  }

  get count(): number {
    return this.peers.size
  }

  async start(): Promise<void> {
    const { store, events } = this
    const check = (): void => {
      for (const peer of this.peers) peer.checkAlive()
      this.rooms.removeOutdatedPresence()
      void this.review()
    }
    this.timers.push(setInterval(check, CHECK_MS).unref())
    const { bus } = store
    if (!bus) return
    this.timers.push(setInterval(() => this.poll(), POLL_MS).unref())
    events.on('files', (_files, renamed) => renamed && bus.publish(LIBRARY_CHANNEL, 'names'))
    const reviewRights = (): void => {
      this.rightsChanges++
      void this.review()
    }
    const hear = (message: string): void => (message === 'rights' ? reviewRights() : this.poll())
    await bus.subscribe(LIBRARY_CHANNEL, hear, { silent: () => {}, resumed: reviewRights })
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer, asked: UpgradeRequest): void {
    this.server.handleUpgrade(request, stream, head, (websocket) => {
      const peer = new Peer(websocket, stream, this.limits.socketQueueBytes)
      this.peers.add(peer)
      websocket.on('close', () => this.peers.delete(peer))
      websocket.pause()
      this.admit(peer, asked).catch((error) => {
        if (!isRefusal(error)) this.logger.error({ err: error }, 'Could not admit a socket')
        peer.close(...closingFor(error))
      })
    })
  }

  /** Closes, on every node, the sockets whose credential was revoked or changed. This node's are closed when it resolves. */
  rightsChanged(): Promise<void> {
    this.rightsChanges++
    this.store.bus?.publish(LIBRARY_CHANNEL, 'rights')
    return this.review()
  }

  /** Stores what has arrived, sends it on, and says goodbye. */
  async close(): Promise<void> {
    this.closing = true
    for (const timer of this.timers) clearInterval(timer)
    const connections = [...this.credentials.values()].flatMap((credential) => [...credential.connections])
    await this.committer.settled()
    const closed = [...this.peers].map(({ websocket }) => once(websocket, 'close').catch(() => {}))
    for (const peer of this.peers) peer.close(closeCodes.goingAway, 'The server is stopping.')
    await Promise.race([Promise.all(closed), sleep(CLOSE_GRACE_MS, undefined, { ref: false })])
    for (const peer of this.peers) peer.websocket.terminate()
    await Promise.all([...connections.map((connection) => connection.working), this.reviews.run(() => {})])
    await this.polls.run(() => {})
    await this.committer.settled()
  }

  private async admit(peer: Peer, asked: UpgradeRequest): Promise<void> {
    const { rightsChanges } = this
    const principal = await asked.authenticate()
    if (asked.store || asked.epoch) {
      const { id, epoch } = await this.store.library.read()
      if ((asked.store ?? id) !== id || (asked.epoch ?? epoch) !== epoch) {
        throw new StockpotError(
          'conflict',
          'This client holds a document from another store, or from before a restore.',
        )
      }
    }
    if (this.closing) throw new StockpotError('unavailable', 'The server is stopping.')
    if (!peer.isOpen) return
    const credential = this.credentials.get(asked.credential) ?? {
      authenticate: asked.authenticate,
      connections: new Set(),
    }
    checkLimit(this.limits, 'socketsPerCredential', credential.connections.size + 1, 'Open sockets')
    const connection = new Connection(
      this.committer,
      this.replicas,
      this.updates,
      this.limits,
      this.logger,
      this.rooms,
      peer,
      principal,
      asked,
    )
    this.credentials.set(asked.credential, credential)
    credential.connections.add(connection)
    peer.websocket.on('close', () => {
      credential.connections.delete(connection)
      if (credential.connections.size === 0) this.credentials.delete(asked.credential)
    })
    if (rightsChanges !== this.rightsChanges) await this.review()
  }

  /** Looks for what other nodes did to the open rooms. It is apart from `review`, which costs queries for each credential. */
  private poll(): void {
    if (this.pollWaiting) return
    this.pollWaiting = true
    const look = async (): Promise<void> => {
      this.pollWaiting = false
      if (!this.closing) await this.rooms.poll()
    }
    this.polls.run(look).catch((error) => this.logger.warn({ err: error }, 'Could not check the open rooms'))
  }

  /** Many requests for a review share the next one that starts. */
  private review(): Promise<void> {
    this.reviewWaiting ??= this.reviews.run(async () => {
      this.reviewWaiting = undefined
      if (this.closing) return
      try {
        for (const credential of [...this.credentials.values()])
          if (!this.closing) await this.reviewCredential(credential)
      } catch (error) {
        this.logger.warn({ err: error }, 'Could not check the open sockets against the store')
      }
    })
    return this.reviewWaiting
  }

  private async reviewCredential({ authenticate, connections }: Credential): Promise<void> {
    // The name counts too: a client that reconnects announces its cursor again, which then gets the new name.
    const rightsOf = ({ name, scopes, folders }: Principal): string => JSON.stringify([name, scopes, folders])
    try {
      const rights = rightsOf(await authenticate())
      for (const connection of connections) {
        if (rightsOf(connection.principal) !== rights)
          connection.dismiss(closeCodes.reconnect, 'Your access has changed.')
      }
    } catch (error) {
      if (!isRefusal(error, 'unauthorized')) throw error
      for (const connection of connections) connection.dismiss(closeCodes.unauthorized, error.message)
    }
  }
}
