import { limitVariable, StockpotError } from '@stockpot/core'

/** A body or an answer of up to this size is not counted, so it never waits. */
export const SMALL_BYTES = 64 * 1024
/** A client that takes longer than this over `SMALL_BYTES` has stalled. */
const STALL_MS = 5000
const LONGEST_WAIT_MS = 60_000
const RECHECK_MS = 1000

export interface Reservation {
  /** Notes that the client has sent or taken this many bytes. */
  progress(bytes: number): void
  /** The rest is the server's work, which disconnecting the client would not end. */
  pin(): void
  release(): void
}

/** What the server holds for all HTTP clients together. A stalled client is disconnected when its share is needed. */
export class MemoryBudget {
  private used = 0
  /** Reservations that wait for their client, the longest without progress first. */
  private readonly transfers = new Map<Reservation, { since: number; disconnect(): void }>()
  private readonly waiting = new Set<() => void>()

  constructor(readonly limit: number) {}

  /** Undefined if there is no room. What is larger than the whole budget has room when it is alone. */
  tryReserve(bytes: number, disconnect?: () => void): Reservation | undefined {
    this.makeRoom(bytes, STALL_MS)
    return this.fits(bytes) ? this.take(bytes, disconnect) : undefined
  }

  /** For the answer to a change, which can be neither refused nor made again. The slowest clients make room for it. */
  forceReserve(bytes: number, disconnect: () => void): Reservation {
    this.makeRoom(bytes, 0)
    return this.take(bytes, disconnect)
  }

  /** Waits for room. Whatever fits goes first, so nothing waits behind something larger. */
  async reserve(bytes: number, disconnect: () => void, isWanted: () => boolean): Promise<Reservation> {
    const deadline = performance.now() + LONGEST_WAIT_MS
    while (isWanted() && performance.now() < deadline) {
      const reservation = this.tryReserve(bytes, disconnect)
      if (reservation) return reservation
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          clearTimeout(timer)
          this.waiting.delete(wake)
          resolve()
        }
        const timer = setTimeout(wake, RECHECK_MS).unref()
        this.waiting.add(wake)
      })
    }
    throw this.refusal()
  }

  refusal(): StockpotError {
    const limit = 'httpMemoryBytes'
    const message = `Other large requests fill the limit of ${this.limit} bytes (${limitVariable(limit)}). Try again in a moment.`
    return new StockpotError('unavailable', message, { limit, retry_after: STALL_MS / 1000 })
  }

  private fits(bytes: number): boolean {
    return this.used === 0 || this.used + bytes <= this.limit
  }

  private makeRoom(bytes: number, idleMs: number): void {
    for (const [reservation, { since, disconnect }] of this.transfers) {
      if (this.fits(bytes) || performance.now() - since < idleMs) return
      disconnect()
      reservation.release()
    }
  }

  private take(bytes: number, disconnect?: () => void): Reservation {
    let [held, moved] = [bytes, 0]
    const track = (): unknown => disconnect && this.transfers.set(reservation, { since: performance.now(), disconnect })
    const reservation: Reservation = {
      progress: (more) => {
        moved += more
        if (moved < SMALL_BYTES) return
        moved = 0
        if (this.transfers.delete(reservation)) track()
      },
      pin: () => void this.transfers.delete(reservation),
      release: () => {
        reservation.pin()
        this.used -= held
        held = 0
        for (const wake of this.waiting) wake()
      },
    }
    this.used += bytes
    track()
    return reservation
  }
}
