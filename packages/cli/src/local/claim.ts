import { setTimeout as sleep } from 'node:timers/promises'
import { isRefusal, StockpotError } from '@stockpot/core'
import { findHolder, hasAddress } from './holder.ts'
import type { Location } from './locations.ts'

const RETRY_MS = 40
/** For a holder with no address: it is just starting or stopping, or is a program that embeds Stockpot. */
const UNKNOWN_HOLDER_MS = 10_000
/** For a holder that had an address, and so is only slow. */
const KNOWN_HOLDER_MS = 60_000

/** The wait for a data folder that is in use. It counts from the first refusal. */
export class Patience {
  private since: number | undefined
  private limit = UNKNOWN_HOLDER_MS

  constructor(private readonly location: Location) {
    this.lookForAddress()
  }

  /** Pauses before another try, or resolves to false if it is time to give up. */
  async lasts(): Promise<boolean> {
    this.since ??= performance.now()
    this.lookForAddress()
    if (performance.now() - this.since > this.limit) return false
    await sleep(RETRY_MS)
    return true
  }

  private lookForAddress(): void {
    if (hasAddress(this.location)) this.limit = KNOWN_HOLDER_MS
  }
}

export function isInUse(error: unknown): boolean {
  return isRefusal(error) && error.details?.inUse === true
}

/** Asks a command that holds the store to let go. Refuses if `serve` holds it. */
export async function askForStore(location: Location): Promise<void> {
  if (!('data' in location)) return
  const holder = await findHolder(location.data, { makeWay: true })
  if (!holder?.serving) return
  throw new StockpotError(
    'conflict',
    `The data folder ${location.data} is in use: Stockpot is already running on it at ${holder.url} (process ${holder.pid}). Use or stop that one, or choose another folder with --data.`,
    { inUse: true },
  )
}

/** Runs `open`, which takes the store for this process, once commands that merely use it have made way. */
export async function claimStore<T>(location: Location, open: () => Promise<T>): Promise<T> {
  const patience = new Patience(location)
  for (;;) {
    try {
      return await open()
    } catch (error) {
      if (!isInUse(error)) throw error
      await askForStore(location)
      if (!(await patience.lasts())) throw error
    }
  }
}
