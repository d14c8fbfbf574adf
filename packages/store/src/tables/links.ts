import type { Link } from '@stockpot/core'
import { allIn, insertAll, type Sql, type Value } from '../driver.ts'

const PAGE = 1000

/** `suggested` marks a link that only the accepted view has. */
export type Target = Pick<Link, 'kind' | 'target'> & { suggested?: true }

export interface LinkRow {
  document: number
  key: string
  targets: Target[]
}

type Stored = { document: number; name_key: string; body: string }

function toLinks({ document, name_key, body }: Stored): LinkRow {
  return { document, key: name_key, targets: JSON.parse(body) }
}

/** Links as written, by the name that they look for. They are resolved when asked, so they follow new files. */
export class Links {
  constructor(private readonly sql: Sql) {}

  async replace(document: number, byKey: ReadonlyMap<string, Target[]>): Promise<void> {
    const unchanged = new Set<Target[] | undefined>()
    for await (const page of this.pagesOf(document)) {
      for (const { name_key: key, body } of page) {
        if (JSON.stringify(byKey.get(key)) === body) unchanged.add(byKey.get(key))
        else await this.sql.run('DELETE FROM links WHERE document = ? AND name_key = ?', [document, key])
      }
    }
    await this.add(document, byKey, unchanged)
  }

  /** For a document that has no links yet, but those that are `stored`. */
  async add(document: number, byKey: ReadonlyMap<string, Target[]>, stored?: ReadonlySet<unknown>): Promise<void> {
    const statement = 'INSERT INTO links (document, name_key, body) VALUES (…) ON CONFLICT DO NOTHING'
    const rows: Value[][] = []
    for (const [key, targets] of byKey) {
      if (!stored?.has(targets)) rows.push([document, key, JSON.stringify(targets)])
      if (rows.length === PAGE) await insertAll(this.sql, statement, rows.splice(0))
    }
    await insertAll(this.sql, statement, rows)
  }

  async from(documents: number | readonly number[]): Promise<LinkRow[]> {
    const statement = 'SELECT * FROM links WHERE document IN (…) ORDER BY document, name_key'
    return (await allIn<Stored>(this.sql, statement, [documents].flat())).map(toLinks)
  }

  /** One document's links, read a page at a time. */
  async *pagesFrom(document: number): AsyncGenerator<LinkRow[]> {
    for await (const page of this.pagesOf(document)) yield page.map(toLinks)
  }

  async naming(keys: readonly string[]): Promise<LinkRow[]> {
    return (await allIn<Stored>(this.sql, 'SELECT * FROM links WHERE name_key IN (…)', keys)).map(toLinks)
  }

  private async *pagesOf(document: number): AsyncGenerator<Stored[]> {
    const statement = 'SELECT * FROM links WHERE document = ? AND name_key >= ? ORDER BY name_key LIMIT ?'
    for (let from: string | undefined = ''; from !== undefined; ) {
      const rows: Stored[] = await this.sql.all(statement, [document, from, PAGE + 1])
      from = rows[PAGE]?.name_key
      yield rows.slice(0, PAGE)
    }
  }
}
