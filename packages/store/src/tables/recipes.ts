import type { Sql, Value } from '../driver.ts'
import { underFolders } from './files.ts'

/** What lists need of a recipe. All of it is derived but `slug` and `namedFor`, which remember what was given. */
export interface RecipeRow {
  document: number
  slug: string
  /** The slug that its title or file name asked for, which is `slug` unless another recipe had it first. */
  namedFor: string
  title: string | null
  tags: string[]
  ingredients: string[]
  /** Those of them that it can do without, if there are any. */
  optional?: string[]
  image: string | null
  broken: boolean
}

export class Recipes {
  constructor(private readonly sql: Sql) {}

  private async where(condition: string, values: readonly Value[]): Promise<(RecipeRow & { path: string })[]> {
    const statement = `SELECT path, body FROM recipes JOIN files ON files.id = document WHERE ${condition}`
    const rows = await this.sql.all<{ path: string; body: string }>(statement, values)
    return rows.map(({ path, body }) => ({ ...JSON.parse(body), path }))
  }

  /** Also for a recipe in the trash, which remembers its slug without holding it. */
  async of(document: number): Promise<RecipeRow | undefined> {
    const [row] = await this.sql.all<{ body: string }>('SELECT body FROM recipes WHERE document = ?', [document])
    return row && JSON.parse(row.body)
  }

  async bySlug(slug: string): Promise<(RecipeRow & { path: string }) | undefined> {
    return (await this.where('slug = ?', [slug]))[0]
  }

  /** The slugs in use that are `slug`, or start with it and a dash, with the document that holds each. */
  async slugsLike(slug: string): Promise<Map<string, number>> {
    const statement = 'SELECT slug, document FROM recipes WHERE slug >= ? AND slug < ?'
    const rows = await this.sql.all<{ slug: string; document: number }>(statement, [slug, `${slug}.`])
    return new Map(rows.map((row) => [row.slug, row.document]))
  }

  list(folders: readonly string[] | null): Promise<(RecipeRow & { path: string })[]> {
    const { condition, values } = underFolders(folders)
    return this.where(`slug IS NOT NULL AND ${condition} ORDER BY slug`, values)
  }

  async count(): Promise<number> {
    return (await this.sql.all<{ recipes: number }>('SELECT count(slug) AS recipes FROM recipes'))[0]?.recipes ?? 0
  }

  async put(recipe: RecipeRow): Promise<void> {
    await this.sql.run(
      `INSERT INTO recipes (document, slug, body) VALUES (?, ?, ?)
        ON CONFLICT (document) DO UPDATE SET slug = excluded.slug, body = excluded.body`,
      [recipe.document, recipe.slug, JSON.stringify(recipe)],
    )
  }

  /** Takes a document off the list and frees its slug. */
  async release(document: number): Promise<void> {
    await this.sql.run('UPDATE recipes SET slug = NULL WHERE document = ?', [document])
  }
}
