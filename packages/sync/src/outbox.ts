import { setTimeout as sleep } from 'node:timers/promises'
import {
  type ErrorCode,
  type Greeting,
  isRefusal,
  LONGEST_BATCH,
  measureJson,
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

/** A batch takes several turns of the event loop to get on its way. Filling the next would make each of them long. */
const LEAVING_MS = 6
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

/** Sends saves in batches, in order. The next batch is filled while the library works on one. */
export class Outbox {
  private queued: QueuedSave[] = []
  private characters = 0
  private values = 0
  private answered = 0
  private inFlight: Batch | undefined

  constructor(
    private readonly client: LibraryClient,
    private readonly greeting: Greeting,
    private readonly listing: Listing,
    private readonly problems: Problems,
    private readonly commit: () => Promise<void>,
  ) {}

  async add(name: string, save: Save, saved: QueuedSave['saved'], refused?: QueuedSave['refused']): Promise<void> {
    // Line breaks and quotes grow no more in JSON than a letter may in UTF-8, which the room allows for.
    const plain = save.action === 'create' && !/[^\t\n -\uffff]/.test(save.text) ? save.text : ''
    const json = JSON.stringify(plain ? { ...save, text: '' } : save)
    const length = json.length + plain.length
    const { values } = measureJson(Buffer.from(json))
    const room = Math.min(BATCH_CHARACTERS, this.greeting.limits.frameBytes / 4)
    const isFull = this.characters + length > room || this.values + values > BATCH_VALUES
    if (isFull || this.queued.length >= LONGEST_BATCH) await this.send({ more: true })
    this.queued.push({ name, save, saved, refused })
    this.characters += length
    this.values += values
  }

  /** Resolves once every save is answered, and the state records that. */
  async flush(): Promise<void> {
    await this.send()
    const last = this.inFlight
    if (!last) return
    this.inFlight = undefined
    await this.receive(last)
    await this.commit()
  }

  /** With `more`, another batch is about to be filled. */
  private async send({ more = false } = {}): Promise<void> {
    const { queued, inFlight: previous } = this
    if (queued.length === 0) return
    this.queued = []
    this.characters = 0
    this.values = 0
    // The state records an edit before it leaves, so that it can be sent again after a crash.
    await this.commit().finally(() => previous?.results)
    const saves = queued.map(({ save }) => save)
    const results = this.client.save(this.greeting.store, saves).catch((error): SaveResult[] => {
      if (!isRefusal(error) || !concernsOneFile(error)) throw error
      return saves.map(() => ({ error }))
    })
    // A failure is thrown where the results are awaited, which may be later.
    results.catch(() => {})
    this.inFlight = { queued, results }
    if (more) await sleep(LEAVING_MS)
    if (!previous) return
    await this.receive(previous)
    // The next round must hear of all this from the change feed too. Now it can be fetched while the library works.
    if (more && ++this.answered % BATCHES_IN_A_PAGE === 0) await this.listing.readAhead(this.client)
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
