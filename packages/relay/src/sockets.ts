import { once } from 'node:events'
import type { IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Limits, Logger } from '@stockpot/core'
import { isRefusal, StockpotError } from '@stockpot/core'
import type { Committer, EditorUpdates, Events, Replicas } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import { WebSocketServer } from 'ws'
import { Budget } from './budget.ts'
import { closeCodes, closingFor, RelaySocket } from './close-codes.ts'
import { CoalescedTask } from './coalesced-task.ts'
import { Connection } from './connection.ts'
import { ConnectionsByCredential } from './connections-by-credential.ts'
import { Peer } from './peer.ts'
import { Rooms } from './rooms.ts'
import type { UpgradeRequest } from './upgrade-request.ts'

const CHECK_MS = 15_000
const POLL_MS = 2000
const CLOSE_GRACE_MS = 1000
/** In a burst, sockets are admitted this far apart, so that those that came meanwhile share their look-ups. */
const ADMISSION_MS = 5
const LIBRARY_CHANNEL = 'library'

/** Every websocket on this node: accepting it, checking it at intervals, and closing it. */
export class Sockets {
  readonly rooms: Rooms
  readonly budget: Budget
  private readonly server: WebSocketServer
  private readonly peers = new Set<Peer>()
  private readonly connections: ConnectionsByCredential
  private readonly timers: NodeJS.Timeout[] = []
  /** Looks for what other nodes did to the open rooms. */
  private readonly poll: CoalescedTask
  /** How many times rights have changed, to notice a change during a socket's admission. */
  private rightsChanges = 0
  private closing = false
  private nextAdmission: Promise<void> | undefined
  private admittedAt = -Infinity

  constructor(
    private readonly store: Store,
    private readonly committer: Committer,
    replicas: Replicas,
    private readonly updates: EditorUpdates,
    private readonly events: Events,
    private readonly limits: Limits,
    private readonly logger: Logger,
  ) {
    this.rooms = new Rooms(store, committer, replicas, events, logger)
    this.budget = new Budget(limits)
    this.connections = new ConnectionsByCredential(limits, logger)
    this.poll = new CoalescedTask(
      () => this.rooms.poll(),
      (error) => logger.warn({ err: error }, 'Could not check the open rooms'),
    )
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
      // Each chunk costs memory of its own, which the budget does not count. Real ones are a packet or more.
      maxBufferedChunks: 1024 + Math.ceil(limits.frameBytes / 1024),
      // Peer answers pings, and counts the answers that wait.
      autoPong: false,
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
      void this.connections.reauthenticate.run()
    }
    this.timers.push(setInterval(check, CHECK_MS).unref())
    const { bus } = store
    if (!bus) return
    this.timers.push(setInterval(() => this.poll.run(), POLL_MS).unref())
    events.on('files', (_files, renamed) => renamed && bus.publish(LIBRARY_CHANNEL, 'names'))
    const reauthenticate = (): void => {
      this.rightsChanges++
      void this.connections.reauthenticate.run()
    }
    const receive = (message: string): void => (message === 'rights' ? reauthenticate() : void this.poll.run())
    await bus.subscribe(LIBRARY_CHANNEL, receive, { silent: () => {}, resumed: reauthenticate })
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer, upgrade: UpgradeRequest): void {
    this.server.handleUpgrade(request, stream, head, (websocket) => {
      const peer = new Peer(websocket, stream, this.limits.socketQueueBytes, this.budget)
      this.peers.add(peer)
      websocket.on('close', () => this.peers.delete(peer))
      websocket.pause()
      this.admit(peer, upgrade).catch((error) => {
        if (!isRefusal(error)) this.logger.error({ err: error }, 'Could not admit a socket')
        peer.close(...closingFor(error))
      })
    })
  }

  /** Closes, on every node, the sockets whose credential was revoked or changed. This node's are closed when it resolves. */
  rightsChanged(): Promise<void> {
    this.rightsChanges++
    this.store.bus?.publish(LIBRARY_CHANNEL, 'rights')
    return this.connections.reauthenticate.run()
  }

  /** Stores what has arrived, sends it on, and closes every socket. */
  async close(): Promise<void> {
    this.closing = true
    for (const timer of this.timers) clearInterval(timer)
    const connections = this.connections.all
    const tasks = [this.connections.reauthenticate.stop(), this.poll.stop()]
    await this.committer.settled()
    this.rooms.flush()
    const closed = [...this.peers].map(({ websocket }) => once(websocket, 'close').catch(() => {}))
    for (const peer of this.peers) peer.close(closeCodes.goingAway, 'The server is stopping.')
    await Promise.race([Promise.all(closed), sleep(CLOSE_GRACE_MS, undefined, { ref: false })])
    for (const peer of this.peers) peer.websocket.terminate()
    await Promise.all([...connections.map(({ queue }) => queue.working), ...tasks])
    await this.committer.settled()
  }

  private admission(): Promise<void> | undefined {
    const wait = this.admittedAt + ADMISSION_MS - performance.now()
    const begin = (): void => {
      this.admittedAt = performance.now()
      this.nextAdmission = undefined
    }
    if (wait > 0) this.nextAdmission ??= sleep(wait).then(begin)
    else if (!this.nextAdmission) begin()
    return this.nextAdmission
  }

  private async admit(peer: Peer, upgrade: UpgradeRequest): Promise<void> {
    await this.admission()
    const { rightsChanges } = this
    const principal = await upgrade.authenticate()
    if (upgrade.store || upgrade.epoch) {
      const { id, epoch } = await this.store.library.read()
      if ((upgrade.store ?? id) !== id || (upgrade.epoch ?? epoch) !== epoch) {
        throw new StockpotError(
          'conflict',
          'This client holds a document from another store, or from before a restore.',
        )
      }
    }
    if (this.closing) throw new StockpotError('unavailable', 'The server is stopping.')
    if (!peer.isOpen) return
    const { committer, updates, budget, limits, logger, rooms } = this
    this.connections.add(
      upgrade,
      () => new Connection(committer, updates, budget, limits, logger, rooms, peer, principal, upgrade),
    )
    if (rightsChanges !== this.rightsChanges) await this.connections.reauthenticate.run()
  }
}
