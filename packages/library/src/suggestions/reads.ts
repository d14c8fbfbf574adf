// read_docs: an agent may only change what it has read. It is kept in the store, so it does not depend on the transport.

import { createHmac } from 'node:crypto'
import type { DocumentText, SuggestionInfo } from '@stockpot/core'
import { isRecipePath, isRefusal, type Principal, requireScope, StockpotError, viewOf } from '@stockpot/core'
import type { Events, FileRef, Inspector } from '@stockpot/documents'
import { hashOf } from '@stockpot/documents'
import type { FileRow, Store, Tables } from '@stockpot/store'
import { documentInfo } from '../files/entries.ts'
import { describePending } from './describe.ts'

const READS = 'reads'
/** The recipe texts that were read, for `recipe_update` to merge against. */
const TEXTS = 'read-texts'
const LIFE_MS = 7 * 24 * 60 * 60_000

/** An agent in one session. For a client that has no session, the session is the empty string. */
export interface Reader {
  principal: Principal
  session: string
}

export interface Reading extends DocumentText {
  suggestions: SuggestionInfo[]
  receipt: string
}

function ownerOf({ principal, session }: Reader): string {
  return `${principal.id} ${session}`
}

export function textName(base: string): string {
  return hashOf(base).slice(0, 12)
}

export class Reads {
  constructor(
    private readonly store: Store,
    private readonly inspector: Inspector,
    private readonly events: Events,
    private readonly secret: string,
  ) {}

  /** The stored text, with what is pending in it. It counts as a read. */
  async read(reader: Reader, ref: FileRef): Promise<Reading> {
    const { file, text, base = text, suggestions } = await this.describe(reader.principal, ref)
    return { ...documentInfo(file), text, suggestions, receipt: await this.count(reader, file, base) }
  }

  /** As `read`, without counting. `base` is left out where it is the text. */
  async describe(
    principal: Principal,
    ref: FileRef,
  ): Promise<{ file: FileRow; text: string; base?: string; suggestions: SuggestionInfo[] }> {
    requireScope(principal, 'recipes:read')
    const inspection = await this.inspector.inspect(principal, ref)
    const { file, marked } = inspection
    const suggestions = await describePending(this.store, principal, inspection, { effects: false })
    return { file, text: marked.text, base: marked.marks.length > 0 ? viewOf(marked, 'base') : undefined, suggestions }
  }

  /** Notes that the reader knows this base view, and gives the receipt for that. */
  async count(reader: Reader, file: FileRow, base: string): Promise<string> {
    const name = textName(base)
    this.events.emit('agent', reader.principal, file.id)
    try {
      const known = await this.store.entries.get(READS, `${ownerOf(reader)} ${file.id}`)
      if (known?.value !== name || Date.now() - known.updatedAt > LIFE_MS / 2) {
        const noted = this.store.transaction((tables) => this.note(tables, reader, file, base))
        // Writes run in order, so the reader's next edit finds the note even if the answer does not wait for it.
        if (this.store.driver.isBusy) noted.catch(() => {})
        else await noted
      }
    } catch (error) {
      // Reading must work on a full disk. The receipt still proves it.
      if (!isRefusal(error, 'unavailable')) throw error
    }
    return `${name}${this.sign(reader.principal, file.id, name)}`
  }

  async note(tables: Tables, reader: Reader, file: FileRow, base: string): Promise<void> {
    const times = { updatedAt: Date.now(), expiresAt: Date.now() + LIFE_MS }
    const [owner, name] = [ownerOf(reader), textName(base)]
    await tables.entries.put(READS, { name: `${owner} ${file.id}`, owner, value: name, ...times })
    if (isRecipePath(file.path))
      await tables.entries.put(TEXTS, { name: `${file.id} ${name}`, owner: '', value: base, ...times })
  }

  /** The name of the text that a valid receipt stands for, else of the one that this session last read. */
  async lastRead(
    tables: Tables,
    reader: Reader,
    file: FileRow,
    receipt: string | undefined,
  ): Promise<string | undefined> {
    const name = receipt?.trim().slice(0, 12)
    if (name && receipt?.trim() === name + this.sign(reader.principal, file.id, name)) return name
    return (await tables.entries.get<string>(READS, `${ownerOf(reader)} ${file.id}`))?.value
  }

  async textNamed(tables: Tables, file: FileRow, name: string): Promise<string | undefined> {
    return (await tables.entries.get<string>(TEXTS, `${file.id} ${name}`))?.value
  }

  async require(tables: Tables, reader: Reader, file: FileRow, receipt: string | undefined): Promise<void> {
    this.events.emit('agent', reader.principal, file.id)
    if (await this.lastRead(tables, reader, file, receipt)) return
    const cause = receipt ? 'That receipt is not for this document and credential' : 'This session has not read it'
    const advice = 'If you did read it, pass the receipt from the end of that answer.'
    throw new StockpotError('invalid', `You must \`read\` ${file.path} first. ${cause}. ${advice}`)
  }

  /** Ends a session's reads. */
  forget(reader: Reader): Promise<void> {
    return this.store.entries.removeOf(READS, ownerOf(reader))
  }

  private sign(principal: Principal, document: number, name: string): string {
    return createHmac('sha256', this.secret).update(`${principal.id} ${document} ${name}`).digest('hex').slice(0, 16)
  }
}
