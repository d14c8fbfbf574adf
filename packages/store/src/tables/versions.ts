import { promisify } from 'node:util'
import { deflateRawSync, inflateRaw } from 'node:zlib'
import type { IdentifiedText, IdRange, VersionInfo } from '@stockpot/core'
import { insertAll, type Sql } from '../driver.ts'

export interface VersionRow {
  revision: number
  at: number
  cause: VersionInfo['cause']
  authors: VersionInfo['authors']
  decidedBy: string | null
  hash: string
}

/** Format 1 did not keep the ids of a version's characters. */
export type Version = VersionRow & { text: string; ids: IdRange[] | undefined }

/** Starts a text that is stored as it is. No deflate stream starts so. */
const UNCOMPRESSED = 0xff

/** Setting up zlib takes as long as the rest of creating a short note. A first version is one row, so it can stay whole. */
function compress(text: string, { cause }: VersionRow): Buffer {
  if (text.length >= (cause === 'created' ? 8192 : 256)) return deflateRawSync(text, { level: 1 })
  const bytes = Buffer.allocUnsafe(1 + Buffer.byteLength(text))
  bytes[0] = UNCOMPRESSED
  bytes.write(text, 1)
  return bytes
}

async function decompress(bytes: Uint8Array): Promise<string> {
  return (bytes[0] === UNCOMPRESSED ? Buffer.from(bytes.subarray(1)) : await promisify(inflateRaw)(bytes)).toString()
}

/** History: checkpoints of each document's base view. */
export class Versions {
  constructor(private readonly sql: Sql) {}

  /** The newest first. */
  async of(document: number, limit = Number.MAX_SAFE_INTEGER): Promise<VersionRow[]> {
    const statement = 'SELECT body FROM versions WHERE document = ? ORDER BY revision DESC LIMIT ?'
    return (await this.sql.all<{ body: string }>(statement, [document, limit])).map(({ body }) => JSON.parse(body))
  }

  async read(document: number, revision: number): Promise<Version | undefined> {
    const statement = 'SELECT body, bytes, ids FROM versions WHERE document = ? AND revision = ?'
    const [row] = await this.sql.all<{ body: string; bytes: Uint8Array; ids: Uint8Array | null }>(statement, [
      document,
      revision,
    ])
    if (!row) return undefined
    const ids = row.ids ? JSON.parse(await decompress(row.ids)) : undefined
    return { ...JSON.parse(row.body), text: await decompress(row.bytes), ids }
  }

  async add(document: number, version: VersionRow, { text, ids }: IdentifiedText): Promise<void> {
    await insertAll(this.sql, 'INSERT INTO versions (document, revision, body, bytes, ids) VALUES (…)', [
      [
        document,
        version.revision,
        JSON.stringify(version),
        compress(text, version),
        compress(JSON.stringify(ids), version),
      ],
    ])
  }

  async update(document: number, version: VersionRow): Promise<void> {
    const statement = 'UPDATE versions SET body = ? WHERE document = ? AND revision = ?'
    await this.sql.run(statement, [JSON.stringify(version), document, version.revision])
  }

  async remove(document: number, revision: number): Promise<void> {
    await this.sql.run('DELETE FROM versions WHERE document = ? AND revision = ?', [document, revision])
  }
}
