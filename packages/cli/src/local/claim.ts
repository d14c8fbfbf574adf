import { setTimeout as sleep } from 'node:timers/promises'
import { isRefusal, StockpotError } from '@stockpot/core'
import { findServer, hasAddress } from './discovery.ts'
import type { Location } from './locations.ts'

const RETRY_MS = 40
/** For a process with no address: it is just starting or stopping, or is a program that embeds Stockpot. */
const UNKNOWN_SERVER_MS = 10_000
/** For a process that had an address, and so is only slow. */
const KNOWN_SERVER_MS = 60_000

/** Retries while a data folder is in use. It counts from the first refusal. */
export class Retry {
  private since: number | undefined
  private limit = UNKNOWN_SERVER_MS

  constructor(private readonly location: Location) {
    this.lookForAddress()
  }

  /** Pauses before another try, or resolves to false if it is time to give up. */
  async wait(): Promise<boolean> {
    this.since ??= performance.now()
    this.lookForAddress()
    if (performance.now() - this.since > this.limit) return false
    await sleep(RETRY_MS)
    return true
  }

  private lookForAddress(): void {
    if (hasAddress(this.location)) this.limit = KNOWN_SERVER_MS
  }
}

export function isInUse(error: unknown): boolean {
  return isRefusal(error) && error.details?.inUse === true
}

/** Asks a command that holds the store to let go. Refuses if `serve` holds it. */
export async function askForStore(location: Location): Promise<void> {
  if (!('data' in location)) return
  const address = await findServer(location.data, { release: true })
  if (!address?.serving) return
  throw new StockpotError(
    'conflict',
    `The data folder ${location.data} is in use: Stockpot is already running on it at ${address.url} (process ${address.pid}). Use or stop that one, or choose another folder with --data.`,
    { inUse: true },
  )
}

/** Runs `open`, which takes the store for this process, once commands that merely use it have released it. */
export async function claimStore<T>(location: Location, open: () => Promise<T>): Promise<T> {
  const retry = new Retry(location)
  for (;;) {
    try {
      return await open()
    } catch (error) {
      if (!isInUse(error)) throw error
      await askForStore(location)
      if (!(await retry.wait())) throw error
    }
  }
}
