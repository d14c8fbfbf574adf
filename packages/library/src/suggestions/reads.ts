// read_docs: an agent may only change what it has read. It is kept in the store, so it does not depend on the transport.

import { createHmac } from 'node:crypto'
import type { DocumentText, Range, SuggestionInfo } from '@stockpot/core'
import {
  isFileKind,
  isRefusal,
  joinRanges,
  type Principal,
  pathKey,
  requireScope,
  StockpotError,
  viewOf,
} from '@stockpot/core'
import type { Events, FileRef, Inspector } from '@stockpot/documents'
import { findFile, hashOf } from '@stockpot/documents'
import type { FileRow, Store, Tables } from '@stockpot/store'
import { documentInfo } from '../files/entries.ts'
import { existingPathMeant, pathMeant } from '../files/near-paths.ts'
import { describePending, describeUnmarked } from './describe.ts'

const READS = 'reads'
/** The texts that were read, for a whole new text to be merged against. */
const TEXTS = 'read-texts'
/** The names of the versions that a credential has read without a session, where its chats cannot be told apart. */
const VERSIONS = 'read-versions'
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

/** What one answer has put before a reader. */
export interface Shown {
  file: Pick<FileRow, 'id' | 'path'>
  base: string
  /** The part of the base view, if it is not all. */
  part?: Range
  /** That of the page before, from a reader whose earlier pages may have been in another session. */
  receipt?: string
}

/** What a reader knows of a document. */
export interface Known {
  /** Names the base view. */
  name: string
  /** Names the path that it had then. A receipt does not tell. */
  place?: string
  /** The parts that were shown, until they add up to all of it. */
  parts?: Range[]
}

export function placeName(path: string): string {
  return textName(pathKey(path))
}

function withShown(earlier: readonly (Known | undefined)[], { file, base, part }: Shown): Known {
  const all = { from: 0, to: base.length }
  const whole = { name: textName(base), place: placeName(file.path) }
  const parts = joinRanges([
    part ?? all,
    ...earlier.flatMap((known) => (known?.name === whole.name ? (known.parts ?? all) : [])),
  ])
  return base === '' || (parts[0]?.from === 0 && parts[0].to >= all.to) ? whole : { ...whole, parts }
}

/** Without a session, a whole read may be another chat's. A reader of a part then starts afresh. */
function toAddTo({ session }: Reader, noted: Known | undefined): Known | undefined {
  return session === '' && !noted?.parts ? undefined : noted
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

  /** The stored text, with what is pending in it. All of it counts as read. */
  async read(reader: Reader, ref: FileRef): Promise<Reading> {
    const { file, text, base = text, suggestions } = await this.describe(reader.principal, ref)
    const [receipt = ''] = await this.count(reader, [{ file, base }])
    return { ...documentInfo(file), text, suggestions, receipt }
  }

  /** As `read`, without counting. `base` is left out where it is the text, and `hidden` is what it lacks of the text. */
  async describe(
    principal: Principal,
    ref: FileRef,
  ): Promise<{ file: FileRow; text: string; base?: string; hidden: Range[]; suggestions: SuggestionInfo[] }> {
    requireScope(principal, 'recipes:read')
    const inspection = await this.inspector.inspect(principal, ref)
    const { file, marked, records } = inspection
    const aboutFile = [...records.values()].filter(({ kind }) => isFileKind(kind))
    return {
      file,
      text: marked.text,
      base: marked.marks.length > 0 ? viewOf(marked, 'base') : undefined,
      hidden: marked.marks.flatMap(({ markup, newSide }) => markup.concat(newSide)),
      suggestions: [
        ...(await describeUnmarked(this.store, principal, inspection, aboutFile)),
        ...(await describePending(this.store, principal, inspection, { effects: false })),
      ],
    }
  }

  /** The path that an agent means by this one. */
  pathMeant(principal: Principal, path: string): Promise<string> {
    return pathMeant(this.store, principal, path)
  }

  /** The same for a file that must exist. If it does not, those of that name are offered. */
  existingPathMeant(principal: Principal, path: string): Promise<string> {
    return existingPathMeant(this.store, principal, path)
  }

  /** How many suggestions wait in a document. */
  async pendingIn(principal: Principal, id: number): Promise<number> {
    requireScope(principal, 'recipes:read')
    return (await findFile(this.store, principal, id, 'document')).pending
  }

  /** Notes that the reader has been shown these, and gives a receipt for each. */
  async count(reader: Reader, pages: readonly Shown[]): Promise<string[]> {
    const receipts: string[] = []
    const changed: [Shown, Known][] = []
    for (const shown of pages) {
      const { id } = shown.file
      this.events.emit('agent', reader.principal, id)
      const entry = await this.entry(this.store, reader, id)
      const known = withShown(
        [toAddTo(reader, entry?.known), this.fromReceipt(reader.principal, id, shown.receipt)],
        shown,
      )
      const isRecent = entry !== undefined && Date.now() - entry.updatedAt < LIFE_MS / 2
      if (!isRecent || JSON.stringify(entry.known) !== JSON.stringify(known)) changed.push([shown, known])
      const start = known.parts && (known.parts[0]?.from === 0 ? known.parts[0].to : 0)
      receipts.push(this.receiptFor(reader.principal, id, known.name, start))
    }
    if (changed.length === 0) return receipts
    const noted = this.store.transaction(async (tables) => {
      // In the order of the ids, so that two readers never wait for each other.
      for (const [shown, known] of changed.sort(([a], [b]) => a.file.id - b.file.id)) {
        // Another page may have been noted meanwhile.
        const latest = known.parts && (await this.entry(tables, reader, shown.file.id))?.known
        await this.put(tables, reader, shown, withShown([known, toAddTo(reader, latest)], shown))
      }
    })
    // Writes run in order, so the reader's next edit finds the note even if the answer does not wait for it.
    if (this.store.driver.isBusy) noted.catch(() => {})
    else
      await noted.catch((error) => {
        // Reading must work on a full disk. The receipt still proves it.
        if (!isRefusal(error, 'unavailable')) throw error
      })
    return receipts
  }

  /** Notes that the reader knows all of this base view, having written it. */
  note(tables: Tables, reader: Reader, file: FileRow, base: string): Promise<void> {
    return this.put(tables, reader, { file, base }, withShown([], { file, base }))
  }

  /** What a valid receipt stands for, else what this session last read. */
  async known(tables: Tables, reader: Reader, file: FileRow, receipt: string | undefined): Promise<Known | undefined> {
    const proven = this.fromReceipt(reader.principal, file.id, receipt)
    if (proven && !proven.parts) return proven
    const noted = (await this.entry(tables, reader, file.id))?.known
    // The receipt of a first page takes nothing away from the pages that followed, if they were this reader's.
    return proven && (proven.name !== noted?.name || reader.session === '') ? proven : noted
  }

  /** Every version that the reader may have seen last, where neither a session nor a receipt tells which. */
  async sharedVersions(tables: Tables, reader: Reader, file: FileRow, receipt: string | undefined): Promise<string[]> {
    const { principal, session } = reader
    if (session !== '' || this.fromReceipt(principal, file.id, receipt)) return []
    return (await tables.entries.of<string>(VERSIONS, `${principal.id} ${file.id}`)).map(({ value }) => value)
  }

  async textNamed(tables: Tables, file: FileRow, name: string): Promise<string | undefined> {
    return (await tables.entries.get<string>(TEXTS, `${file.id} ${name}`))?.value
  }

  /** Refuses unless the reader has read each of these, and names all that it has not. */
  async require(tables: Tables, reader: Reader, wanted: readonly { file: FileRow; receipt?: string }[]): Promise<void> {
    const unread = new Map<number, { file: FileRow; receipt?: string }>()
    const read = new Set<number>()
    for (const { file, receipt } of wanted) {
      if (read.has(file.id)) continue
      this.events.emit('agent', reader.principal, file.id)
      if (await this.known(tables, reader, file, receipt)) read.add(file.id)
      else unread.set(file.id, { file, receipt })
    }
    const [first, ...rest] = [...unread.values()].filter(({ file }) => !read.has(file.id))
    if (!first) return
    if (rest.length > 0) {
      const paths = JSON.stringify([first, ...rest].map(({ file }) => file.path))
      const advice = 'If you did read them, give each change the receipt of its document.'
      throw new StockpotError(
        'invalid',
        `You must \`read\` ${rest.length + 1} documents first. ${advice} Else call read with file_paths: ${paths}`,
      )
    }
    const cause = first.receipt ? 'That receipt is not for this document and credential' : 'You have not read it'
    const advice = 'If you did read it, pass the receipt from the end of that answer.'
    throw new StockpotError('invalid', `You must \`read\` ${first.file.path} first. ${cause}. ${advice}`)
  }

  /** Ends a session's reads. */
  forget(reader: Reader): Promise<void> {
    return this.store.entries.removeOf(READS, ownerOf(reader))
  }

  private async entry(
    tables: Tables,
    reader: Reader,
    id: number,
  ): Promise<{ known: Known; updatedAt: number } | undefined> {
    const entry = await tables.entries.get<Known | string>(READS, `${ownerOf(reader)} ${id}`)
    if (!entry) return undefined
    // Format 1 kept the name alone, and not how much was shown.
    const known = typeof entry.value === 'string' ? { name: entry.value, parts: [] } : entry.value
    return { known, updatedAt: entry.updatedAt }
  }

  private async put(tables: Tables, reader: Reader, { file, base }: Shown, known: Known): Promise<void> {
    const times = { updatedAt: Date.now(), expiresAt: Date.now() + LIFE_MS }
    const owner = ownerOf(reader)
    await tables.entries.put(READS, { name: `${owner} ${file.id}`, owner, value: known, ...times })
    if (reader.session === '') {
      const both = `${reader.principal.id} ${file.id}`
      await tables.entries.put(VERSIONS, { name: `${both} ${known.name}`, owner: both, value: known.name, ...times })
    }
    if (!known.parts)
      await tables.entries.put(TEXTS, { name: `${file.id} ${known.name}`, owner: '', value: base, ...times })
  }

  /** `start` is how much was read from the beginning, if not all was. */
  private receiptFor(principal: Principal, document: number, name: string, start: number | undefined): string {
    const part = start === undefined ? '' : `p${start}`
    const signature = createHmac('sha256', this.secret)
      .update(`${principal.id} ${document} ${name}${part}`)
      .digest('hex')
    return name + signature.slice(0, 16) + part
  }

  private fromReceipt(principal: Principal, document: number, given = ''): Known | undefined {
    const [receipt, name, digits] = /^(\w{12})\w{16}(?:p(\d{1,10}))?$/.exec(given.trim()) ?? []
    const start = digits === undefined ? undefined : Number(digits)
    if (!name || receipt !== this.receiptFor(principal, document, name, start)) return undefined
    return start === undefined ? { name } : { name, parts: [{ from: 0, to: start }] }
  }
}
