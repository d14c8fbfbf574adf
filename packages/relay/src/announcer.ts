import type { Principal } from '@stockpot/core'
import { checkJson, checkLimit, type Limits, StockpotError } from '@stockpot/core'
import { awarenessFrame } from './frames.ts'
import type { Peer } from './peer.ts'
import { nullState } from './presence.ts'
import type { AwarenessEntry } from './protocol.ts'
import type { Room } from './room.ts'

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })

/** One socket's part in its room's awareness. It owns the states that the socket announces. */
export class Announcer {
  /** The size of each state that it has announced. */
  private readonly clients = new Map<number, number>()

  constructor(
    private readonly limits: Limits,
    private readonly peer: Peer,
    private readonly principal: Principal,
  ) {}

  announce(room: Room, entries: readonly AwarenessEntry[]): void {
    const { presence } = room
    const principal = this.principal.id
    // Only a client's last state in a message matters.
    for (const entry of new Map(entries.map((entry) => [entry.client, entry])).values()) {
      const departure = presence.departureOf(entry)
      if (departure) this.peer.write(awarenessFrame([departure]))
      if (!presence.mayAccept(entry, principal, this)) continue
      const state = this.withVerifiedName(entry.state)
      if (state !== nullState) this.count(room, entry.client, state.length)
      const accepted = presence.accept({ ...entry, state, principal, since: Date.now() }, this)
      if (accepted) room.announce([accepted])
    }
  }

  /** Announces in one room what it had announced in another. */
  carry(from: Room, to: Room): void {
    const own = from.presence.states((owner) => owner === this)
    to.announce(own.flatMap((entry) => to.presence.accept(entry, this) ?? []))
  }

  withdraw(room: Room): void {
    room.announce(room.presence.remove(this))
  }

  /** Tells the socket who is in the room. */
  showAll(room: Room): void {
    if (!this.peer.isOpen) return
    const states = room.presence.states()
    if (states.length > 0) this.peer.write(awarenessFrame(states))
  }

  /** A state that has left counts for as long as the room remembers it. */
  private count({ presence }: Room, client: number, bytes: number): void {
    const { clients, peer } = this
    peer.account.add(bytes - (clients.get(client) ?? 0))
    if (!clients.has(client)) {
      for (const [earlier, size] of clients) {
        if (presence.remembers(earlier)) continue
        clients.delete(earlier)
        peer.account.add(-size)
      }
      checkLimit(this.limits, 'awarenessStatesPerSocket', clients.size + 1, 'Awareness states on one socket')
    }
    clients.set(client, bytes)
  }

  /** A state that names a user gets its credential's name. The owner, who names everyone else, may label a cursor freely. */
  private withVerifiedName(given: Uint8Array): Uint8Array {
    checkLimit(this.limits, 'awarenessBytes', given.length, 'An awareness state, in bytes')
    checkJson(this.limits, given, 'an awareness state')
    const state = parseState(given)
    if (state === null) return nullState
    const { kind, name } = this.principal
    if (kind === 'owner' || !('user' in fieldsOf(state))) return given
    const user = fieldsOf(fieldsOf(state).user)
    const isAgent = kind === 'app' || kind === 'embedded' || (kind === 'token' && user.agent === true)
    return Buffer.from(JSON.stringify({ ...fieldsOf(state), user: { ...user, name, agent: isAgent || undefined } }))
  }
}

function parseState(state: Uint8Array): unknown {
  try {
    return JSON.parse(utf8.decode(state))
  } catch {
    throw new StockpotError('invalid', 'Malformed y-websocket message: an awareness state is not JSON')
  }
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && !Array.isArray(value) ? { ...value } : {}
}
