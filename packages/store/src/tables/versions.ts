import { promisify } from 'node:util'
import { deflateRawSync, inflateRaw } from 'node:zlib'
import type { VersionInfo } from '@stockpot/core'
import type { Sql } from '../driver.ts'

export interface VersionRow {
  revision: number
  at: number
  cause: VersionInfo['cause']
  authors: VersionInfo['authors']
  decidedBy: string | null
  hash: string
}

/** For a short text, setting up zlib's usual buffers would cost more than the work. */
function compress(text: string): Buffer {
  return deflateRawSync(text, { level: 1, ...(text.length < 8192 && { windowBits: 11, memLevel: 4, chunkSize: 4000 }) })
}

/** History: checkpoints of each document's base view. */
export class Versions {
  constructor(private readonly sql: Sql) {}

  /** The newest first. */
  async of(document: number, limit = Number.MAX_SAFE_INTEGER): Promise<VersionRow[]> {
    const statement = 'SELECT body FROM versions WHERE document = ? ORDER BY revision DESC LIMIT ?'
    return (await this.sql.all<{ body: string }>(statement, [document, limit])).map(({ body }) => JSON.parse(body))
  }

  async read(document: number, revision: number): Promise<(VersionRow & { text: string }) | undefined> {
    const statement = 'SELECT body, bytes FROM versions WHERE document = ? AND revision = ?'
    const [row] = await this.sql.all<{ body: string; bytes: Uint8Array }>(statement, [document, revision])
    return row && { ...JSON.parse(row.body), text: (await promisify(inflateRaw)(row.bytes)).toString() }
  }

  async add(document: number, version: VersionRow, text: string): Promise<void> {
    await this.sql.run('INSERT INTO versions (document, revision, body, bytes) VALUES (?, ?, ?, ?)', [
      document,
      version.revision,
      JSON.stringify(version),
      compress(text),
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
