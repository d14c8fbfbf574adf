import type { Sql } from '../../driver.ts'

/** Hebrew, Arabic, Thai, Lao, Myanmar, Khmer and Korean, whose words format 1 indexed in another way. */
const OTHER_WORDS = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Thai}\p{sc=Lao}\p{sc=Myanmar}\p{sc=Khmer}\p{sc=Hangul}]/u
/** Format 1 listed no Markdown file as a recipe. */
const MAY_BE_RECIPE = /\.cook\.md$|^["']?recipe["']?[ \t]*:[ \t]+["']?true/im
/** Format 1 did not note which ingredients are optional. */
const OPTIONAL_INGREDIENT = /@[@&+-]{0,4}\?/

export async function migrateImporting(sql: Sql): Promise<void> {
  await sql.run(
    `CREATE TABLE proposed_pictures (document BIGINT PRIMARY KEY, principal TEXT NOT NULL,
      extension TEXT NOT NULL, bytes ${sql.dialect.bytes} NOT NULL)`,
  )
  await sql.run('ALTER TABLE files ADD COLUMN recipe BIGINT NOT NULL DEFAULT 0')
  // A suggested new file, or one in the trash, is derived when it becomes real.
  const documents = await sql.all<{ id: number; path: string }>(
    "SELECT id, path FROM files WHERE kind = 'document' AND proposed = 0 AND deleted_at IS NULL",
  )
  // One at a time, since a text may be megabytes long. The others are left alone, since deriving moves `updated_at`.
  for (const { id, path } of documents) {
    const statement = 'SELECT coalesce(base, bytes) AS base FROM contents WHERE file = ?'
    const [row] = await sql.all<{ base: Uint8Array }>(statement, [id])
    const text = `${path}\n${new TextDecoder().decode(row?.base)}`
    if (OTHER_WORDS.test(text) || MAY_BE_RECIPE.test(text) || OPTIONAL_INGREDIENT.test(text))
      await sql.run("UPDATE files SET stale = 1, hash = '' WHERE id = ?", [id])
  }
}
