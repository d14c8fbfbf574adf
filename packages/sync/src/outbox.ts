import {
  type ErrorCode,
  isRefusal,
  LONGEST_BATCH,
  measureJson,
  type Save,
  type Saved,
  type SaveResult,
} from '@stockpot/core'
import { concernsOneFile } from './failures.ts'
import type { Session } from './session.ts'

const BATCH_CHARACTERS = 1_000_000
/** Well within what a server takes in one request. */
const BATCH_VALUES = 20_000

interface Letter {
  name: string
  save: Save
  saved(result: Saved): void | Promise<void>
  /** Returns whether it has dealt with the refusal, which is reported otherwise. */
  refused?(code: ErrorCode): boolean
}

/** Sends saves in batches. The state is written before each batch leaves and after it is answered. */
export class Outbox {
  private letters: Letter[] = []
  private characters = 0
  private values = 0

  constructor(private readonly session: Session) {}

  async add(name: string, save: Save, saved: Letter['saved'], refused?: Letter['refused']): Promise<void> {
    const json = JSON.stringify(save)
    const { length } = json
    const { values } = measureJson(Buffer.from(json))
    const room = Math.min(BATCH_CHARACTERS, this.session.greeting.limits.frameBytes / 4)
    const isFull = this.characters + length > room || this.values + values > BATCH_VALUES
    if (isFull || this.letters.length >= LONGEST_BATCH) await this.send()
    this.letters.push({ name, save, saved, refused })
    this.characters += length
    this.values += values
  }

  async send(): Promise<void> {
    const { letters, session } = this
    if (letters.length === 0) return
    this.letters = []
    this.characters = 0
    this.values = 0
    await session.commit()
    const saves = letters.map(({ save }) => save)
    const results = await session.link.save(session.greeting.store, saves).catch((error): SaveResult[] => {
      if (!isRefusal(error) || !concernsOneFile(error)) throw error
      return saves.map(() => ({ error }))
    })
    for (const [index, { name, saved, refused }] of letters.entries()) {
      const result = results[index] as SaveResult
      if (!('error' in result)) {
        for (const entry of result.files) session.listing.put(entry)
        await session.attempt(name, async () => saved(result))
      } else if (!refused?.(result.error.code)) {
        session.refused(name, result.error)
      }
    }
    await session.commit()
  }
}
