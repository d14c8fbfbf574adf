import type { Sql } from '../driver.ts'

interface PictureRow {
  extension: string
  bytes: Uint8Array
}

/** For a suggested new recipe, the picture that becomes a file if it is accepted. */
export class ProposedPictures {
  constructor(private readonly sql: Sql) {}

  async put(document: number, principal: string, { extension, bytes }: PictureRow): Promise<void> {
    const statement = 'INSERT INTO proposed_pictures (document, principal, extension, bytes) VALUES (?, ?, ?, ?)'
    await this.sql.run(statement, [document, principal, extension, bytes])
  }

  /** Reads it and removes it. */
  async take(document: number): Promise<PictureRow | undefined> {
    const [row] = await this.sql.all<PictureRow>('SELECT extension, bytes FROM proposed_pictures WHERE document = ?', [
      document,
    ])
    if (row) await this.sql.run('DELETE FROM proposed_pictures WHERE document = ?', [document])
    return row
  }

  /** The size of all that one principal has waiting. */
  async bytesOf(principal: string): Promise<number> {
    const statement = 'SELECT length(bytes) AS size FROM proposed_pictures WHERE principal = ?'
    return (await this.sql.all<{ size: number }>(statement, [principal])).reduce((sum, { size }) => sum + size, 0)
  }
}
