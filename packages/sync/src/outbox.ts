import {
  type ErrorCode,
  type Greeting,
  isRefusal,
  LONGEST_BATCH,
  type Save,
  type Saved,
  type SaveResult,
} from '@stockpot/core'
import { concernsOneFile } from './failures.ts'
import type { LibraryClient } from './library-client.ts'
import type { Listing } from './listing.ts'
import type { Problems } from './problems.ts'

const BATCH_CHARACTERS = 1_000_000
/** Well within what a server takes in one request. */
const BATCH_VALUES = 20_000
/** JSON writes a control character as `\u0001`, and that leaves room for the request around the saves. */
const MOST_BYTES_A_CHARACTER = 7
const BATCHES_IN_A_PAGE = 5

interface QueuedSave {
  name: string
  save: Save
  saved(result: Saved): void | Promise<void>
  /** Returns whether it has dealt with the refusal, which is reported otherwise. */
  refused?(code: ErrorCode): boolean
}

interface Batch {
  queued: QueuedSave[]
  results: Promise<SaveResult[]>
}

/** Sends saves in batches, in order. While the library works on one, the next is filled and the last one's answers read. */
export class Outbox {
  private queued: QueuedSave[] = []
  private characters = 0
  private values = 0
  /** The batches whose answers have not been read. Only the last may still be on its way. */
  private readonly sent: Batch[] = []
  private received = 0

  constructor(
    private readonly client: LibraryClient,
    private readonly greeting: Greeting,
    private readonly listing: Listing,
    private readonly problems: Problems,
    private readonly commit: () => Promise<void>,
  ) {}

  async add(name: string, save: Save, saved: QueuedSave['saved'], refused?: QueuedSave['refused']): Promise<void> {
    const { characters, values } = sizeOf(save)
    const room = Math.min(BATCH_CHARACTERS, this.greeting.limits.frameBytes / MOST_BYTES_A_CHARACTER)
    const isFull = this.characters + characters > room || this.values + values > BATCH_VALUES
    if (isFull || this.queued.length >= LONGEST_BATCH) await this.send()
    this.queued.push({ name, save, saved, refused })
    this.characters += characters
    this.values += values
  }

  /** Resolves once every save is answered, and the state records that. */
  async flush(): Promise<void> {
    await this.send()
    if (this.sent.length === 0) return
    await this.receiveAllBut(0)
    this.received = 0
    await this.commit()
  }

  private async send(): Promise<void> {
    const { queued } = this
    if (queued.length === 0) return
    this.queued = []
    this.characters = 0
    this.values = 0
    const inFlight = this.sent.at(-1)
    // The state records an edit before it leaves, so that it can be sent again after a crash.
    await this.receiveAllBut(1)
      .then(this.commit)
      .finally(() => inFlight?.results)
    const saves = queued.map(({ save }) => save)
    const results = this.client.save(this.greeting.store, saves).catch((error): SaveResult[] => {
      if (!isRefusal(error) || !concernsOneFile(error)) throw error
      return saves.map(() => ({ error }))
    })
    // A failure is thrown where the results are awaited, which may be later.
    results.catch(() => {})
    this.sent.push({ queued, results })
  }

  private async receiveAllBut(newest: number): Promise<void> {
    for (const batch of this.sent.splice(0, this.sent.length - newest)) {
      await this.receive(batch)
      // The next round must hear of all this from the change feed too.
      if (++this.received % BATCHES_IN_A_PAGE === 0) await this.listing.readAhead(this.client)
    }
  }

  private async receive(batch: Batch): Promise<void> {
    const results = await batch.results
    for (const [index, { name, saved, refused }] of batch.queued.entries()) {
      const result = results[index] as SaveResult
      if (!('error' in result)) {
        for (const entry of result.files) this.listing.put(entry)
        await this.problems.attempt(name, async () => saved(result))
      } else if (!refused?.(result.error.code)) {
        this.problems.refused(name, result.error)
      }
    }
  }
}

/** How many values its JSON has, and about how many characters before they are escaped. */
function sizeOf(value: unknown, size = { characters: 0, values: 0 }): { characters: number; values: number } {
  size.values++
  size.characters += 8 + (typeof value === 'string' ? value.length : 0)
  if (typeof value === 'object' && value !== null) for (const item of Object.values(value)) sizeOf(item, size)
  return size
}
