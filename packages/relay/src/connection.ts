import {
  hasScope,
  isRefusal,
  type Limits,
  type Logger,
  messageOf,
  type Principal,
  type RecordChanges,
  StockpotError,
} from '@stockpot/core'
import {
  type Committer,
  type Difference,
  type EditorUpdates,
  isVisible,
  type Size,
  validateUpdate,
} from '@stockpot/documents'
import type { FileRow } from '@stockpot/store'
import type { Address } from './address.ts'
import { Announcer } from './announcer.ts'
import { type Budget, LARGE_UPDATE_BYTES } from './budget.ts'
import { closeCodes, closingFor } from './close-codes.ts'
import { echoFrame, permissionDeniedFrame, recordsFrame, syncFrame } from './frames.ts'
import { MessageQueue } from './message-queue.ts'
import type { Peer } from './peer.ts'
import { decodeMessage, type Message } from './protocol.ts'
import type { Room } from './room.ts'
import type { UpgradeRequest } from './upgrade-request.ts'

type Step1 = Extract<Message, { type: 'step1' }>
type Update = Extract<Message, { deletes: boolean }>

export interface RoomDirectory {
  resolve(principal: Principal, name: string): Promise<Address>
  resolveMade(lobby: Address, made: FileRow, size: Size): Promise<Address | undefined>
  enter(connection: Connection, address: Address): Promise<Room<Connection>>
  leave(connection: Connection, room: Room<Connection>): void
  difference(document: number | undefined, vector: Uint8Array): Promise<Difference>
  recordsOf(document: number | undefined): Promise<RecordChanges>
}

const emptyUpdate = Uint8Array.of(0, 0)
/** Up to this size, copying an answer's frames together costs less than writing each. */
const COPIED_BYTES = 4096

/** One client's side of the protocol. Its messages are handled in order, and a keystroke without a single await. */
export class Connection {
  readonly queue: MessageQueue
  wantsRecords = false
  private address!: Address
  private room: Room<Connection> | undefined
  private readonly canWrite: boolean
  private readonly announcer: Announcer
  /** Kept until it has been answered from a document. At a path that has none yet, that is a second time.
   * A writer's is kept until its step 2, since it tells what that was written without having seen. */
  private step1: Step1 | undefined
  private sentStep1 = false
  private refusedWrite = false
  private closed = false

  constructor(
    private readonly committer: Committer,
    private readonly updates: EditorUpdates,
    private readonly budget: Budget,
    private readonly limits: Limits,
    private readonly logger: Logger,
    private readonly rooms: RoomDirectory,
    readonly peer: Peer,
    readonly principal: Principal,
    private readonly request: UpgradeRequest,
  ) {
    this.canWrite = hasScope(principal, 'recipes:write')
    this.announcer = new Announcer(limits, peer, principal)
    this.queue = new MessageQueue(peer, (error) => this.fail(error))
    peer.websocket.on('message', (data: Buffer, isBinary) =>
      this.queue.run(() => this.receive(data, isBinary), data.length),
    )
    peer.websocket.on('close', () => this.queue.run(() => void this.leave()))
    this.queue.run(() => this.join())
  }

  lost(): void {
    this.fail(new StockpotError('unavailable', 'The server could not store an edit. Reconnect to send it again.'))
  }

  /** Closes the socket if its document has gone to the trash, or out of the principal's folders. */
  checkAccess(file: FileRow): void {
    if (this.closed || isVisible(this.principal, file)) return
    this.closed = true
    this.leave()
    // Its grant may have moved with the folder, and then the client should come back.
    const reconnect = (): void => this.peer.close(closeCodes.reconnect, 'Your access has changed.')
    this.request.authenticate().then((now) => {
      if (isVisible(now, file)) reconnect()
      else this.peer.close(closeCodes.notFound, 'The document was deleted or moved away.')
    }, reconnect)
  }

  /** Closes the socket, and takes nothing more from it even if the client ignores the close. */
  close(code: number, reason: string): void {
    this.closed = true
    this.peer.close(code, reason)
    this.leave()
  }

  /** Joins the document that has appeared at the path where it was waiting. */
  rejoin(): void {
    this.queue.run(() => (this.address.file ? undefined : this.join()))
  }

  private fail(error: unknown): void {
    if (!isRefusal(error)) this.logger.error({ err: error, room: this.request.room }, 'A socket failed')
    this.close(...closingFor(error))
  }

  private async join(known?: Address): Promise<void> {
    this.address = known ?? (await this.rooms.resolve(this.principal, this.request.room))
    const { room: lobby, step1 } = this
    if (lobby && !this.address.file) return
    // Where the client may hold another document, it is sent nothing until it has shown what it holds.
    if (step1) this.refuseForeign(step1)
    else if (!lobby && this.address.foreignClients.size > 0) return
    await this.enter()
    if (step1) await this.answer(step1)
  }

  private async enter(): Promise<void> {
    const lobby = this.room
    const room = await this.rooms.enter(this, this.address)
    this.room = room
    if (lobby) {
      this.announcer.carry(lobby, room)
      this.rooms.leave(this, lobby)
    }
    if (this.closed) this.leave()
    else this.announcer.showAll(room)
  }

  private leave(): void {
    const { room } = this
    this.room = undefined
    if (!room) return
    this.announcer.withdraw(room)
    this.rooms.leave(this, room)
  }

  private receive(data: Buffer, isBinary: boolean): Promise<void> | undefined {
    if (this.closed) return undefined
    let message: Message
    try {
      if (!isBinary) throw new Error('it is text, not binary')
      message = decodeMessage(data, this.limits, this.canWrite)
    } catch (error) {
      if (isRefusal(error)) throw error
      throw new StockpotError('invalid', `Malformed y-websocket message: ${messageOf(error)}`)
    }
    if (message.type === 'dropped') {
      if (message.isAttempt) this.refuseWrite()
      return undefined
    }
    if (message.type === 'records') {
      this.wantsRecords = true
      return undefined
    }
    if ('clients' in message) this.refuseForeign(message)
    if (this.room) return this.handle(this.room, message)
    return 'clients' in message ? this.enter().then(() => this.room && this.handle(this.room, message)) : undefined
  }

  private handle(
    room: Room<Connection>,
    message: Exclude<Message, { type: 'dropped' | 'records' }>,
  ): Promise<void> | undefined {
    if (message.type === 'step1') return this.answer(message)
    if ('clients' in message) return this.write(room, message)
    if (message.type === 'awareness') this.announcer.announce(room, message.entries)
    else if (message.type === 'queryAwareness') this.announcer.showAll(room)
    else if (!this.refusedWrite) room.afterCommit(() => this.peer.write(echoFrame(message.bytes)))
    return undefined
  }

  private refuseForeign({ clients }: Step1 | Update): void {
    const { foreignClients, file, path } = this.address
    if (foreignClients.size === 0 || !clients.some((client) => foreignClients.has(client))) return
    if (!file) throw new StockpotError('not_found', `The document that was at ${path} was deleted or moved away.`)
    throw new StockpotError('conflict', `This client holds an earlier document. Use a new Y.Doc for ${path}.`)
  }

  private async answer(step1: Step1): Promise<void> {
    const { room, rooms, peer } = this
    if (!room) return
    const awaitsStep2 = this.canWrite && !this.sentStep1
    this.keepStep1(step1)
    // A client that does not read its answers is given no more of them.
    await peer.drained()
    await room.syncs.run(async () => {
      if (!peer.isOpen) return
      // Records first: whatever changes them later is also broadcast to this socket.
      const records = this.wantsRecords ? await rooms.recordsOf(room.document) : undefined
      const { vector, missing } = await rooms.difference(room.document, step1.bytes)
      // Our step 1 goes first: a new client then answers it with an empty update, which costs nothing to check.
      const frames = this.sentStep1 ? [] : [syncFrame('step1', vector)]
      this.sentStep1 = true
      if (records) frames.push(recordsFrame(records, [missing]))
      frames.push(syncFrame('step2', records ? emptyUpdate : missing))
      for (const written of missing.length < COPIED_BYTES ? [Buffer.concat(frames)] : frames) peer.write(written)
    })
    if (room.document !== undefined && !awaitsStep2) this.keepStep1(undefined)
  }

  private keepStep1(step1: Step1 | undefined): void {
    const sizeOf = (kept: Step1 | undefined): number => (kept ? kept.bytes.length + 8 * kept.clients.length : 0)
    this.peer.account.add(sizeOf(step1) - sizeOf(this.step1))
    this.step1 = step1
  }

  private refuseWrite(): void {
    if (this.refusedWrite) return
    this.refusedWrite = true
    this.peer.write(permissionDeniedFrame('This connection is read-only: writing needs the recipes:write scope.'))
  }

  private write(room: Room<Connection>, update: Update): Promise<void> | undefined {
    const { type, bytes, clients, deletes, size } = update
    const adds = clients.length > 0
    const { document } = room
    const vector = type === 'step2' && document !== undefined ? this.step1?.bytes : undefined
    if (vector) this.keepStep1(undefined)
    if (!adds && !deletes) return undefined
    const { committer, limits, updates, budget } = this
    if (document === undefined) return adds ? budget.reserve(bytes.length, () => this.create(bytes, size)) : undefined
    room.size.add(size)
    if (type === 'step2' || bytes.length > LARGE_UPDATE_BYTES || !room.size.isWithin(limits))
      return budget.reserve(bytes.length, () =>
        room.size.measure(() => updates.apply(this.principal, document, bytes, vector)),
      )
    if (!update.isPlain) validateUpdate(bytes)
    committer.add(document, { principal: this.principal.id, bytes, sender: this })
    return committer.congested ? committer.settled() : undefined
  }

  private async create(bytes: Uint8Array, size: Size): Promise<void> {
    const { path } = this.address
    const created = await this.updates.create(this.principal, path, bytes)
    await this.join(created && (await this.rooms.resolveMade(this.address, created, size)))
    if (created) return
    if (!this.address.file) throw new StockpotError('unavailable', `${path} changed meanwhile. Reconnect.`)
    await this.updates.apply(this.principal, this.address.file.id, bytes)
  }
}
