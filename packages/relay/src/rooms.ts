import { createHash } from 'node:crypto'
import type { Logger, RecordChanges } from '@stockpot/core'
import { canSee, type Principal, pathKey } from '@stockpot/core'
import type { Committer, Difference, Events, Replicas, Size } from '@stockpot/documents'
import { allRecordsOf, mostGrowth } from '@stockpot/documents'
import type { FileRow, Store } from '@stockpot/store'
import type { Address } from './address.ts'
import { resolveRoom } from './address.ts'
import type { Connection, RoomDirectory } from './connection.ts'
import { Follower } from './follower.ts'
import { hintAwareness, hintCommit } from './hints.ts'
import { Room } from './room.ts'

const AGENT_COLOR = '#7c5cd6'

/** The open rooms. A room lasts as long as a socket is in it. */
export class Rooms implements RoomDirectory {
  private readonly open = new Map<number, { room: Room<Connection>; follower?: Follower; measured: Promise<void> }>()
  /** By path key: where writers wait for a document to appear. */
  private readonly lobbies = new Map<string, Room<Connection>>()
  private readonly lobbyKeys = new WeakMap<Room<Connection>, string>()
  /** How many changes it has heard of. Alone on its store, a node hears of every one. */
  private changes = 0

  constructor(
    private readonly store: Store,
    private readonly committer: Committer,
    private readonly replicas: Replicas,
    events: Events,
    private readonly logger: Logger,
  ) {
    events.on('commit', ({ document, after, updates, records, renamed }) => {
      this.changes++
      const entry = this.open.get(document)
      // Whoever may no longer see the document must not be sent what was written in the same transaction.
      if (entry && renamed) {
        for (const member of entry.room.members)
          if (!canSee(member.principal, renamed.path)) member.checkAccess(renamed)
      }
      entry?.room.broadcast(updates, records)
      if (!store.bus || after === undefined) return
      entry?.follower?.committed({ after, updates })
      // Other nodes hear of a rename by itself, and then check who may still see the document before they catch up.
      if (!renamed) hintCommit(store.bus, document, { after, updates, records })
    })
    events.on('agent', (agent, document) => this.showAgent(agent, document))
    events.on('files', (files) => this.filesChanged(files))
  }

  get count(): number {
    return this.open.size
  }

  async resolve(principal: Principal, name: string): Promise<Address> {
    const asOf = this.changes
    return Object.assign(await resolveRoom(this.store, this.replicas, principal, name), { asOf })
  }

  /** The address of a document that an update of this size made at `lobby`. Undefined if it has changed since. */
  async resolveMade({ foreignClients }: Address, made: FileRow, size: Size): Promise<Address | undefined> {
    const { store, changes: asOf } = this
    await this.committer.settledIn(made.id)
    if (store.bufferedUpdates(made.id).length > 0) return undefined
    const file = await store.files.byId(made.id)
    if (file?.revision !== made.revision) return undefined
    return { path: file.path, file, foreignClients, asOf, size: mostGrowth(size) }
  }

  async enter(connection: Connection, { file, path, asOf, size }: Address): Promise<Room<Connection>> {
    const isCurrent = !this.store.bus && asOf === this.changes
    const room = file ? this.roomOf(file, isCurrent ? size : undefined) : this.lobbyAt(pathKey(path))
    room.members.add(connection)
    try {
      const entry = file && this.open.get(file.id)
      await Promise.all([entry?.follower?.ready, entry?.measured])
      if (isCurrent) return room
      // The file may have come or gone between looking it up and entering.
      const { files } = this.store
      const now = await (file ? files.byId(file.id) : files.byPath(path))
      if (now) this.fileChanged(now, [connection])
    } catch (error) {
      this.leave(connection, room)
      throw error
    }
    return room
  }

  leave(connection: Connection, room: Room<Connection>): void {
    if (!room.members.delete(connection) || room.members.size > 0) return
    if (room.document === undefined) {
      this.lobbies.delete(this.lobbyKeys.get(room) as string)
      return
    }
    this.open.get(room.document)?.follower?.stop()
    this.open.delete(room.document)
  }

  async difference(document: number | undefined, vector: Uint8Array): Promise<Difference> {
    if (document === undefined) return { vector: Uint8Array.of(0), missing: Uint8Array.of(0, 0) }
    return this.replicas.difference(document, vector)
  }

  async recordsOf(document: number | undefined): Promise<RecordChanges> {
    if (document === undefined) return { revision: 0, complete: true, suggestions: {} }
    return this.store.snapshot((tables) => allRecordsOf(tables, document))
  }

  /** Sends what large rooms are holding back. */
  flush(): void {
    for (const { room } of this.open.values()) room.broadcaster.flush()
  }

  /** Shows an agent among those present in a document. Its state lapses like any other that is not renewed. */
  private showAgent(agent: Principal, document: number): void {
    const room = this.open.get(document)?.room
    const { bus } = this.store
    if (!room && !bus) return
    const client = createHash('sha256').update(agent.id).digest().readUInt32BE()
    const state = Buffer.from(JSON.stringify({ user: { name: agent.name, color: AGENT_COLOR, agent: true } }))
    // The time serves as the clock, so that it rises whichever node the agent calls.
    const entry = { client, clock: Math.floor(Date.now() / 1000), state, principal: agent.id, since: Date.now() }
    if (room) room.announce([room.presence.accept(entry, this) ?? []].flat())
    else if (bus) hintAwareness(bus, document, [entry])
  }

  /** Looks in the store for what other nodes did. Hints may be lost, so this also runs on a slow timer. */
  async poll(): Promise<void> {
    const { files } = this.store
    this.filesChanged(await files.byIds([...this.open.keys()]))
    for (const key of [...this.lobbies.keys()]) {
      const file = await files.byPath(key)
      if (file) this.filesChanged([file])
    }
  }

  removeOutdatedPresence(): void {
    for (const room of [...this.lobbies.values(), ...[...this.open.values()].map((entry) => entry.room)]) {
      room.announce(room.presence.removeOutdated(), false)
    }
  }

  private filesChanged(files: readonly FileRow[]): void {
    this.changes++
    for (const file of files) this.fileChanged(file, this.open.get(file.id)?.room.members ?? [])
  }

  private fileChanged(file: FileRow, members: Iterable<Connection>): void {
    const entry = this.open.get(file.id)
    if (entry) {
      entry.follower?.catchUp(file.revision)
      for (const member of members) member.checkAccess(file)
    }
    if (file.deletedAt === null)
      for (const member of this.lobbies.get(pathKey(file.path))?.members ?? []) member.rejoin()
  }

  private roomOf(file: FileRow, size: Size | undefined): Room<Connection> {
    let entry = this.open.get(file.id)
    if (!entry) {
      const room = new Room<Connection>(this.committer, file.id)
      const { bus } = this.store
      const follower = bus && new Follower(this.store, this.logger, bus, room, file.id, file.revision)
      entry = { room, follower, measured: room.size.measure(async () => size ?? this.mostSizeOf(file.id)) }
      this.open.set(file.id, entry)
    }
    return entry.room
  }

  /** Keystrokes from the room's last members may still be on their way to the log. */
  private async mostSizeOf(document: number): Promise<Size> {
    await this.committer.settledIn(document)
    return this.replicas.mostSizeOf(document)
  }

  private lobbyAt(key: string): Room<Connection> {
    const lobby = this.lobbies.get(key) ?? new Room<Connection>(this.committer, undefined)
    this.lobbies.set(key, lobby)
    this.lobbyKeys.set(lobby, key)
    return lobby
  }
}
