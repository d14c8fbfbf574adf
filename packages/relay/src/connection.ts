import type { Limits, Logger } from '@stockpot/core'
import { type ErrorCode, hasScope, isRefusal, messageOf, type Principal, StockpotError } from '@stockpot/core'
import type { Committer, EditorUpdates, Replicas } from '@stockpot/documents'
import { isVisible, validateUpdate } from '@stockpot/documents'
import type { FileRow } from '@stockpot/store'
import type { Address } from './address.ts'
import { Announcer } from './announcer.ts'
import type { Peer } from './peer.ts'
import { closeCodes, decodeMessage, echoFrame, type Message, permissionDeniedFrame, syncFrame } from './protocol.ts'
import type { Room } from './room.ts'
import type { UpgradeRequest } from './upgrade-request.ts'

type Step1 = Extract<Message, { type: 'step1' }>
type Update = Extract<Message, { deletes: boolean }>

export interface RoomDirectory {
  resolve(principal: Principal, name: string): Promise<Address>
  enter(connection: Connection, address: Address): Promise<Room<Connection>>
  leave(connection: Connection, room: Room<Connection>): void
}

const codes: Partial<Record<ErrorCode, number>> = {
  invalid: closeCodes.malformed,
  unauthorized: closeCodes.unauthorized,
  forbidden: closeCodes.forbidden,
  not_found: closeCodes.notFound,
  conflict: closeCodes.otherDocument,
  too_large: closeCodes.tooLarge,
}

export function closingFor(error: unknown): [code: number, reason: string] {
  if (isRefusal(error)) return [codes[error.code] ?? closeCodes.tryAgainLater, error.message]
  return [closeCodes.tryAgainLater, 'The server failed. Try again.']
}

/** A longer update is no keystroke, and may be costly to decode. */
const LONGEST_UNCHECKED = 64 * 1024
const nothing = { vector: Uint8Array.of(0), missing: Uint8Array.of(0, 0) }

/** One client's conversation. Its messages are handled in order, and a keystroke without a single await. */
export class Connection {
  private address!: Address
  private room: Room<Connection> | undefined
  private readonly canWrite: boolean
  /** Its last step 1, kept only while it waits for a document to appear at its path. */
  private greeting: Step1 | undefined
  private greeted = false
  private refusedWrite = false
  private dismissed = false
  private readonly announcer: Announcer
  private readonly backlog: (() => Promise<void> | undefined)[] = []
  /** Set while slow work is under way, and messages wait in the backlog. */
  working: Promise<void> | undefined

  constructor(
    private readonly committer: Committer,
    private readonly replicas: Replicas,
    private readonly updates: EditorUpdates,
    private readonly limits: Limits,
    private readonly logger: Logger,
    private readonly rooms: RoomDirectory,
    readonly peer: Peer,
    readonly principal: Principal,
    private readonly request: UpgradeRequest,
  ) {
    this.canWrite = hasScope(principal, 'recipes:write')
    this.announcer = new Announcer(limits, peer, principal)
    peer.websocket.on('message', (data, isBinary) => {
      peer.heard()
      this.inTurn(() => this.receive(data as Buffer, isBinary))
    })
    peer.websocket.on('close', () => this.inTurn(() => void this.leave()))
    this.inTurn(() => this.arrive())
  }

  lost(): void {
    this.fail(new StockpotError('unavailable', 'The server could not store an edit. Reconnect to send it again.'))
  }

  /** Closes the socket if its document has gone to the trash, or out of its sight. */
  review(file: FileRow): void {
    if (this.dismissed || isVisible(this.principal, file)) return
    this.dismissed = true
    this.leave()
    // Its grant may have moved with the folder, and then the client should come back.
    const comeBack = (): void => this.peer.close(closeCodes.reconnect, 'Your access has changed.')
    this.request.authenticate().then((now) => {
      if (isVisible(now, file)) comeBack()
      else this.peer.close(closeCodes.notFound, 'The document was deleted or moved away.')
    }, comeBack)
  }

  /** Closes the socket, and takes nothing more from it even if the client ignores the close. */
  dismiss(code: number, reason: string): void {
    this.dismissed = true
    this.peer.close(code, reason)
    this.leave()
  }

  /** Joins the document that has appeared at the path where it was waiting. */
  adopt(): void {
    this.inTurn(() => (this.address.file ? undefined : this.arrive()))
  }

  private inTurn(job: () => Promise<void> | undefined): void {
    if (this.working) {
      this.backlog.push(job)
      return
    }
    const slow = this.attempt(job)
    if (!slow) return
    this.peer.websocket.pause()
    this.working = this.workOff(slow)
  }

  private async workOff(first: Promise<void>): Promise<void> {
    await first
    while (this.backlog.length > 0) for (const job of this.backlog.splice(0)) await this.attempt(job)
    this.working = undefined
    this.peer.websocket.resume()
  }

  private attempt(job: () => Promise<void> | undefined): Promise<void> | undefined {
    try {
      return job()?.catch((error) => this.fail(error))
    } catch (error) {
      this.fail(error)
      return undefined
    }
  }

  private fail(error: unknown): void {
    if (!isRefusal(error)) this.logger.error({ err: error, room: this.request.room }, 'A socket failed')
    this.dismiss(...closingFor(error))
  }

  private async arrive(): Promise<void> {
    this.address = await this.rooms.resolve(this.principal, this.request.room)
    const { room: lobby, greeting } = this
    if (lobby && !this.address.file) return
    // Where the client may hold another document, it hears nothing until it has shown what it holds.
    if (greeting) this.refuseForeign(greeting)
    else if (!lobby && this.address.foreignClients.size > 0) return
    await this.enter()
    if (greeting) await this.answer(greeting)
  }

  private async enter(): Promise<void> {
    const lobby = this.room
    const room = await this.rooms.enter(this, this.address)
    this.room = room
    if (lobby) {
      this.announcer.carry(lobby, room)
      this.rooms.leave(this, lobby)
    }
    if (this.dismissed) this.leave()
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
    if (this.dismissed) return undefined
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
    if ('clients' in message) this.refuseForeign(message)
    if (this.room) return this.handle(this.room, message)
    return 'clients' in message ? this.enter().then(() => this.room && this.handle(this.room, message)) : undefined
  }

  private handle(room: Room<Connection>, message: Exclude<Message, { type: 'dropped' }>): Promise<void> | undefined {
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
    const { room } = this
    const { file } = this.address
    if (!room || !this.peer.isOpen) return
    const { vector, missing } = file
      ? await room.syncs.run(() => this.replicas.difference(file.id, step1.bytes))
      : nothing
    // Our step 1 goes first: a new client then answers it with an empty update, which costs nothing to check.
    if (!this.greeted) this.peer.write(syncFrame('step1', vector))
    this.peer.write(syncFrame('step2', missing))
    this.greeted = true
    this.greeting = file ? undefined : step1
  }

  private refuseWrite(): void {
    if (this.refusedWrite) return
    this.refusedWrite = true
    this.peer.write(permissionDeniedFrame('This connection is read-only: writing needs the recipes:write scope.'))
  }

  private write(room: Room<Connection>, { type, bytes, clients, deletes, size }: Update): Promise<void> | undefined {
    const adds = clients.length > 0
    if (!adds && !deletes) return undefined
    const { document } = room
    const { committer, limits, updates } = this
    if (document === undefined) return adds ? this.create(bytes) : undefined
    room.size.add(size)
    if (type === 'step2' || bytes.length > LONGEST_UNCHECKED || !room.size.isWithin(limits))
      return room.size.measure(() => updates.apply(this.principal, document, bytes))
    validateUpdate(bytes)
    committer.add(document, { principal: this.principal.id, bytes, sender: this })
    return committer.congested ? committer.settled() : undefined
  }

  private async create(bytes: Uint8Array): Promise<void> {
    const { path } = this.address
    const created = await this.updates.create(this.principal, path, bytes)
    await this.arrive()
    if (created) return
    if (!this.address.file) throw new StockpotError('unavailable', `${path} changed meanwhile. Reconnect.`)
    await this.updates.apply(this.principal, this.address.file.id, bytes)
  }
}
