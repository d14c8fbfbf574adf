import type { AwarenessEntry } from './protocol.ts'

/** y-protocols renews a state every 15 seconds, and forgets one after 30. */
const OUTDATED_MS = 30_000
export const nullState = Buffer.from('null')

/** An entry whose name a server has verified. A departure's state is exactly `nullState`. */
export interface Announced extends AwarenessEntry {
  /** The only principal that may speak for this client. */
  principal: string
  /** When it first did, in wall time, since nodes compare it. */
  since: number
}

interface Known extends Announced {
  /** The socket or node that announced it, or undefined once it has been taken away. */
  owner: object | undefined
  at: number
}

/** Who is in a room. A client id belongs to the principal that first announced it, until it has been gone a while. */
export class Presence {
  private readonly known = new Map<number, Known>()

  /** Whether `accept` could take this. Mostly not: the stock provider sends back every state that it hears. */
  mayAccept({ client, clock }: AwarenessEntry, principal: string, owner: object): boolean {
    const known = this.known.get(client)
    if (!known) return true
    return known.principal === principal && (clock > known.clock || (clock === known.clock && known.owner === owner))
  }

  /** Stores an entry, unless it is outdated or another principal's. */
  accept(entry: Announced, owner: object): Announced | undefined {
    const known = this.known.get(entry.client)
    const leaves = nullState.equals(entry.state)
    const isSame = known?.principal === entry.principal
    // A node that has just opened the room may have given a client id away before it heard whose it is.
    const isEarlierClaim = known && !isSame && !leaves && entry.since < known.since
    if (!isEarlierClaim) {
      if (!this.mayAccept(entry, entry.principal, owner)) return undefined
      if (leaves ? !known?.owner : known?.clock === entry.clock) return undefined
    }
    const since = known && isSame ? Math.min(known.since, entry.since) : entry.since
    const state = Buffer.from(entry.state)
    const accepted = { ...entry, state, since, owner: leaves ? undefined : owner, at: performance.now() }
    this.known.set(entry.client, accepted)
    return accepted
  }

  /**
   * The notice of a departure, if this entry is the state that departed. A client that has reconnected announces that
   * state again, and the others would ignore it; told that it has left, it announces itself with a higher clock.
   */
  departureOf(entry: AwarenessEntry): Announced | undefined {
    const known = this.known.get(entry.client)
    return known && !known.owner && known.clock === entry.clock && !nullState.equals(entry.state) ? known : undefined
  }

  /** Whether the client is here, or left a moment ago. */
  remembers(client: number): boolean {
    return this.known.has(client)
  }

  states(isWanted: (owner: object) => boolean = () => true): Announced[] {
    return [...this.known.values()].filter(({ owner }) => owner && isWanted(owner))
  }

  /** Takes away an owner's states, and gives the notices of that. */
  remove(owner: object): Announced[] {
    return this.removeWhere((known) => known.owner === owner)
  }

  removeOutdated(): Announced[] {
    const before = performance.now() - OUTDATED_MS
    for (const [client, { owner, at }] of this.known) if (!owner && at < before) this.known.delete(client)
    return this.removeWhere(({ at }) => at < before)
  }

  private removeWhere(isGone: (known: Known) => boolean): Announced[] {
    const gone = [...this.known.values()].filter((known) => known.owner && isGone(known))
    const notices = gone.map((known) => ({ ...known, state: nullState, owner: undefined, at: performance.now() }))
    for (const notice of notices) this.known.set(notice.client, notice)
    return notices
  }
}
