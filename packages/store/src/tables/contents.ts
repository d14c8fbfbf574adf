import { allIn, type Sql, upsert } from '../driver.ts'

/** An attachment is stored in rows of this size. It is part of the store's format. */
export const CHUNK_BYTES = 128 * 1024

export interface Texts {
  stored: string
  base: string
}

function decode(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString()
}

/** An attachment's bytes, or a document's text as last derived from its log. */
export class Contents {
  constructor(private readonly sql: Sql) {}

  /** An attachment never changes: new bytes make a new file. An empty one has one empty chunk. */
  async put(file: number, bytes: Uint8Array): Promise<void> {
    for (let at = 0; at === 0 || at < bytes.length; at += CHUNK_BYTES) {
      const values = [file, at / CHUNK_BYTES, bytes.subarray(at, at + CHUNK_BYTES)]
      await this.sql.run('INSERT INTO chunks (file, number, bytes) VALUES (?, ?, ?)', values)
    }
  }

  async bytes(file: number): Promise<Uint8Array | undefined> {
    const statement = 'SELECT bytes FROM chunks WHERE file = ? ORDER BY number'
    const rows = await this.sql.all<{ bytes: Uint8Array }>(statement, [file])
    return rows.length === 0 ? undefined : Buffer.concat(rows.map(({ bytes }) => bytes))
  }

  /** An attachment's bytes from `offset` to the end of the chunk that holds it. */
  async chunkAt(file: number, offset: number): Promise<Uint8Array | undefined> {
    const statement = 'SELECT bytes FROM chunks WHERE file = ? AND number = ?'
    const [row] = await this.sql.all<{ bytes: Uint8Array }>(statement, [file, Math.floor(offset / CHUNK_BYTES)])
    return row?.bytes.subarray(offset % CHUNK_BYTES)
  }

  /** The first bytes of attachments, which are enough to tell their formats. */
  async heads(files: readonly number[]): Promise<Map<number, Uint8Array>> {
    const statement = 'SELECT file, substr(bytes, 1, 16) AS head FROM chunks WHERE number = 0 AND file IN (…)'
    const rows = await allIn<{ file: number; head: Uint8Array | null }>(this.sql, statement, files)
    return new Map(rows.map(({ file, head }) => [file, head ?? new Uint8Array()]))
  }

  async putTexts(document: number, { stored, base }: Texts): Promise<void> {
    await upsert(
      this.sql,
      `INSERT INTO contents (file, bytes, base) VALUES (…)
        ON CONFLICT (file) DO UPDATE SET bytes = excluded.bytes, base = excluded.base`,
      [document, Buffer.from(stored), base === stored ? null : Buffer.from(base)],
    )
  }

  async texts(documents: readonly number[]): Promise<Map<number, Texts>> {
    type Row = { file: number; bytes: Uint8Array; base: Uint8Array | null }
    const rows = await allIn<Row>(this.sql, 'SELECT file, bytes, base FROM contents WHERE file IN (…)', documents)
    return new Map(
      rows.map(({ file, bytes, base }) => {
        const stored = decode(bytes)
        return [file, { stored, base: base === null ? stored : decode(base) }]
      }),
    )
  }

  async textsOf(document: number): Promise<Texts> {
    return (await this.texts([document])).get(document) ?? { stored: '', base: '' }
  }
}
