import { expect, test } from 'vitest'
import { kitchen, temporaryFolder } from '../../library/test/support/kitchen.ts'
import { migrateLimits } from '../src/formats/format-2/limits.ts'

test("format 1's long documents are indexed again, and its suggestions count toward their author's limit", async () => {
  const files = { 'long.md': `${'Stir. '.repeat(20_000)}[[dal]] saffron`, 'dal.md': 'One two.' }
  const k = await kitchen(files, { location: { data: temporaryFolder() }, limits: { suggestionsPerPrincipal: 1 } })
  await k.agent.suggest('dal.md', 'One', 'Three')
  const { store } = k.library
  const long = await k.idOf('long.md')
  await store.transaction(async ({ search, links }) => {
    await search.put(long, '', 'stir')
    await links.replace(long, new Map())
  })
  await store.driver.migration(async (sql) => {
    await sql.run('DROP INDEX suggestions_by_principal')
    for (const column of ['principal', 'ended_at']) await sql.run(`ALTER TABLE suggestions DROP COLUMN ${column}`)
    await migrateLimits(sql)
  })

  expect(await k.library.queries.search(k.owner, { query: 'saffron' })).toMatchObject([{ path: 'long.md' }])
  expect((await k.library.queries.links(k.owner, 'dal.md')).backlinks).toEqual(['long.md'])
  await expect(k.agent.suggest('dal.md', 'two', 'four')).rejects.toMatchObject({ code: 'too_large' })
})
