// The backup file. docs/backups.md describes it, and every later release must read it.
import { createHash } from 'node:crypto'
import { pipeline, Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { StockpotError } from '@stockpot/core'
import type { Value } from '../driver.ts'

const MAGIC = Buffer.from('Stockpot backup\n')
/** A large attachment is hashed a slice at a time, so that keystrokes get their turn. */
const SLICE_BYTES = 1024 * 1024

export interface Heading {
  /** The format of the store whose rows these are. */
  format: number
  createdAt: number
}

/** Some rows of one table. */
export interface Page {
  table: string
  columns: string[]
  rows: Value[][]
}

/** In a page's JSON, a value of bytes gives its length. The bytes follow the JSON, in the same order. */
type Written = Omit<Page, 'rows'> & { rows: (Exclude<Value, Uint8Array> | { bytes: number })[][] }

function frame(record: Heading | Written | { sha256: string }): Buffer {
  const json = Buffer.from(JSON.stringify(record))
  const length = Buffer.alloc(4)
  length.writeUInt32BE(json.length)
  return Buffer.concat([length, json])
}

/** A backup's bytes, before gzip. */
export async function* encodeBackup(heading: Heading, pages: AsyncIterable<Page>): AsyncGenerator<Uint8Array> {
  const hash = createHash('sha256')
  const counted = (bytes: Uint8Array): Uint8Array => {
    hash.update(bytes)
    return bytes
  }
  yield counted(Buffer.concat([MAGIC, frame(heading)]))
  for await (const page of pages) {
    const rows = page.rows.map((row) =>
      row.map((value) => (value instanceof Uint8Array ? { bytes: value.length } : value)),
    )
    const attached = page.rows.flat().filter((value) => value instanceof Uint8Array)
    const bytes = Buffer.concat([frame({ ...page, rows }), ...attached])
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) yield counted(bytes.subarray(at, at + SLICE_BYTES))
  }
  yield frame({ sha256: hash.digest('hex') })
}

/** Reads a backup file. Nothing that it gives can be trusted until `pages` has ended without an error. */
export class BackupReader {
  private readonly unpacked: Readable
  private readonly chunks: AsyncIterator<Buffer>
  private readonly hash = createHash('sha256')
  private rest: Buffer = Buffer.alloc(0)

  constructor(
    source: AsyncIterable<Uint8Array>,
    private readonly name: string,
  ) {
    this.unpacked = pipeline(Readable.from(source), createGunzip({ chunkSize: 256 * 1024 }), () => {})
    // An error reaches whoever reads the stream, even if it came before they began.
    this.unpacked.on('error', () => {})
    this.chunks = this.unpacked[Symbol.asyncIterator]()
  }

  async heading(): Promise<Heading> {
    if (!MAGIC.equals(await this.take(MAGIC.length))) throw this.foreign()
    const heading = await this.record<Heading>()
    if (!Number.isInteger(heading.format) || heading.format < 1) throw this.damaged('it names no format')
    return heading
  }

  async *pages(): AsyncGenerator<Page> {
    for (;;) {
      const soFar = this.hash.copy()
      const record = await this.record<Written | { sha256: string }>()
      if (!('sha256' in record)) yield await this.filled(record)
      else if (record.sha256 !== soFar.digest('hex')) throw this.damaged('its checksum is wrong')
      else if (this.rest.length > 0 || (await this.next())) throw this.damaged('it goes on after its end')
      else return
    }
  }

  close(): void {
    this.unpacked.destroy()
  }

  damaged(how: string): StockpotError {
    return new StockpotError('invalid', `${this.name} is damaged or incomplete: ${how}. Use another backup.`)
  }

  private foreign(): StockpotError {
    return new StockpotError(
      'invalid',
      `${this.name} is not a Stockpot backup. Give a file that \`stockpot backup\` wrote.`,
    )
  }

  private async filled({ table, columns, rows: written }: Written): Promise<Page> {
    const isRow = (row: unknown): boolean => Array.isArray(row) && row.length === columns.length
    if (!Array.isArray(columns) || !Array.isArray(written) || !written.every(isRow))
      throw this.damaged('a page is garbled')
    const rows: Value[][] = []
    for (const values of written) {
      const row: Value[] = []
      for (const value of values) row.push(typeof value === 'object' && value ? await this.take(value.bytes) : value)
      rows.push(row)
    }
    return { table, columns, rows }
  }

  private async record<T>(): Promise<T> {
    const json = await this.take((await this.take(4)).readUInt32BE())
    try {
      return { ...JSON.parse(json.toString()) }
    } catch {
      throw this.damaged('a record is garbled')
    }
  }

  private async take(length: number): Promise<Buffer> {
    if (!Number.isInteger(length) || length < 0) throw this.damaged('a length is garbled')
    const pieces = [this.rest]
    for (let held = this.rest.length; held < length; ) {
      const chunk = await this.next()
      if (!chunk) throw this.damaged('it ends early')
      pieces.push(chunk)
      held += chunk.length
    }
    const all = pieces.length === 1 ? this.rest : Buffer.concat(pieces)
    this.rest = all.subarray(length)
    this.hash.update(all.subarray(0, length))
    return all.subarray(0, length)
  }

  private async next(): Promise<Buffer | undefined> {
    try {
      return (await this.chunks.next()).value
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException
      if (!String(code).startsWith('Z_')) throw error
      if (message === 'incorrect header check') throw this.foreign()
      throw this.damaged(code === 'Z_BUF_ERROR' ? 'it ends early' : 'it cannot be unpacked')
    }
  }
}

/** Reads a backup to its end, and rejects unless it is whole. Resolves to the number of files in it. */
export async function verifyBackup(source: AsyncIterable<Uint8Array>, name: string): Promise<number> {
  const reader = new BackupReader(source, name)
  try {
    await reader.heading()
    let files = 0
    for await (const { table, columns, rows } of reader.pages())
      if (table === 'files') files += rows.filter((row) => !row[columns.indexOf('purged')]).length
    return files
  } finally {
    reader.close()
  }
}
