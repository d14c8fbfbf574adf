import { expect, test } from 'vitest'
import { migrateImporting } from '../../../store/src/formats/format-2/importing.ts'
import { kitchen } from '../support/kitchen.ts'

test("format 1's recipes in Markdown are listed, and its words in other scripts are indexed again", async () => {
  const files = {
    'a.cook.md': 'Stir.',
    'b.md': '---\nrecipe: true\n---\nStir.',
    'c.md': '된장찌개를',
    'd.md': 'Crème.',
  }
  const { library, owner, idOf } = await kitchen(files)
  const { store } = library
  const ids = await Promise.all(Object.keys(files).map(idOf))
  await store.transaction(({ search }) => search.put(ids[2], '', '된장찌개를'.normalize('NFKD')))
  await store.driver.migration(async (sql) => {
    for (const statement of [
      'DELETE FROM recipes',
      'DROP TABLE proposed_pictures',
      'ALTER TABLE files DROP COLUMN recipe',
    ])
      await sql.run(statement)
    await migrateImporting(sql)
  })

  expect((await store.files.byId(ids[3])).stale).toBe(false)
  expect(await library.queries.search(owner, { query: '찌개' })).toMatchObject([{ path: 'c.md' }])
  expect((await library.recipes.list(owner)).recipes.map(({ slug }) => slug)).toEqual(['a', 'b'])
})
