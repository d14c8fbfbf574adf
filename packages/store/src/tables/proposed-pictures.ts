import type { Sql } from '../driver.ts'

interface PictureRow {
  extension: string
  bytes: Uint8Array
}

/** For a recipe, the one picture that becomes a file if a suggestion is accepted. */
export class ProposedPictures {
  constructor(private readonly sql: Sql) {}

  async put(document: number, principal: string, { extension, bytes }: PictureRow): Promise<void> {
    const statement = 'INSERT INTO proposed_pictures (document, principal, extension, bytes) VALUES (?, ?, ?, ?)'
    await this.sql.run(statement, [document, principal, extension, bytes])
  }

  async of(document: number): Promise<(PictureRow & { principal: string }) | undefined> {
    const statement = 'SELECT principal, extension, bytes FROM proposed_pictures WHERE document = ?'
    return (await this.sql.all<PictureRow & { principal: string }>(statement, [document]))[0]
  }

  /** Reads it and removes it. */
  async take(document: number): Promise<(PictureRow & { principal: string }) | undefined> {
    const row = await this.of(document)
    if (row) await this.sql.run('DELETE FROM proposed_pictures WHERE document = ?', [document])
    return row
  }

  /** The size of all that one principal has waiting. */
  async bytesOf(principal: string): Promise<number> {
    const statement = 'SELECT length(bytes) AS size FROM proposed_pictures WHERE principal = ?'
    return (await this.sql.all<{ size: number }>(statement, [principal])).reduce((sum, { size }) => sum + size, 0)
  }
}
