import { closeSync, openSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { kitchen } from '../../packages/library/test/support/kitchen.ts'
import { describeBothStores, newFolder, opened } from '../../packages/store/test/support/stores.ts'
import { pageBytesOf } from '../support/pages.ts'
import { describeOnPostgres, newDatabase } from '../support/postgres.ts'
import { query } from '../support/postgres-server.js'

const files = { 'dal.cook': 'Add @saffron{} and miso.', 'note.md': 'See [[dal]].', 'dal.png': 'A picture' }
const [DAL, NOTE, PICTURE] = Object.keys(files).map((path) => `(SELECT id FROM files WHERE path = '${path}')`)

/** A kitchen whose store has had these statements run on it behind its back. */
async function tampered(location, ...statements) {
  await (await kitchen(files, { location })).close()
  const store = await opened(location)
  for (const statement of statements) await store.driver.run(...[statement].flat())
  await store.close()
  return kitchen({}, { location })
}

/** What the doctor says of files. */
async function findingsOf({ library, owner }) {
  return (await library.operations.doctor(owner)).findings.filter(({ path }) => path !== null)
}

describeBothStores('the doctor', (newLocation) => {
  test('finds nothing in a library that is in use, and changes nothing that shows', async () => {
    const k = await kitchen(
      { ...files, 'old.cook': 'Boil @water{}.', 'empty.md': '' },
      { location: await newLocation() },
    )
    await k.agent.suggest('dal.cook', 'miso', 'soy')
    await k.library.suggestions.propose(k.agent.reader, {
      title: 'Tea',
      changes: [{ path: 'tea.cook', content: 'Brew @tea{}.' }],
    })
    await k.library.moves.move(k.owner, 'note.md', 'notes/note.md')
    await k.library.files.trash(k.owner, await k.idOf('old.cook'))
    const { cursor } = await k.library.feed.changes(k.owner)
    await (await k.open('empty.md')).append('Typed just now.')
    expect(await k.library.operations.doctor(k.owner)).toMatchObject({ documents: 5, attachments: 1 })
    expect((await k.library.feed.changes(k.owner, { cursor })).changes).toMatchObject([{ path: 'empty.md' }])
    expect(await findingsOf(k)).toEqual([])
  })

  test.each([
    ['its text', `DELETE FROM contents WHERE file = ${DAL}`],
    ['its links', 'DELETE FROM links'],
    ['its entry among the recipes', 'DELETE FROM recipes'],
    ['its entry among the recipes', "UPDATE recipes SET slug = 'other'"],
    ['its size, hash and count of suggestions', `UPDATE files SET pending = 3 WHERE id = ${NOTE}`],
  ])('rebuilds %s after %s', async (what, statement) => {
    const k = await tampered(await newLocation(), statement)
    expect(await findingsOf(k)).toMatchObject([{ state: 'mended', message: expect.stringContaining(what) }])
    expect(await findingsOf(k)).toEqual([])
    expect(await k.text('dal.cook')).toBe(files['dal.cook'])
  })

  test('rebuilds the search index', async () => {
    const k = await tampered(await newLocation(), 'DELETE FROM search')
    const hits = () => k.library.queries.search(k.owner, { query: 'saffron' })
    expect(await hits()).toEqual([])
    await findingsOf(k)
    expect(await hits()).toMatchObject([{ path: 'dal.cook' }])
  })

  test('names what it cannot mend, and leaves the last good text to be exported', async () => {
    const k = await tampered(
      await newLocation(),
      `DELETE FROM snapshots WHERE document = ${DAL}`,
      [`UPDATE snapshots SET bytes = ? WHERE document = ${NOTE}`, [Uint8Array.of(9, 9, 9)]],
      [`UPDATE chunks SET bytes = ? WHERE file = ${PICTURE}`, [Buffer.from('A pitcher')]],
      [`INSERT INTO set_aside VALUES (${NOTE}, 4, 0, 'Unexpected case', ?)`, [Uint8Array.of(1)]],
    )
    const said = (await findingsOf(k)).map(({ state, path, message }) => `${state} ${path} ${message}`).sort()
    expect(said).toEqual([
      expect.stringMatching(/^damaged dal.cook .*lacks revision 1/),
      expect.stringMatching(/^damaged dal.png .*not the ones that were stored/),
      expect.stringMatching(/^damaged note.md .*does not load/),
      expect.stringMatching(/^noted note.md .*revision 4.*Unexpected case/),
    ])
    expect([await k.text('dal.cook'), await k.text('note.md')]).toEqual([files['dal.cook'], files['note.md']])
  })
})

test("the doctor reports what SQLite's own check finds", async () => {
  const location = await newFolder()
  await (await kitchen(files, { location })).close()
  const store = await opened(location)
  const [{ rootpage }] = await store.driver.all("SELECT rootpage FROM sqlite_schema WHERE name = 'links_by_name'")
  await store.close()
  const page = pageBytesOf(join(location.data, 'stockpot.db'))
  const file = openSync(join(location.data, 'stockpot.db'), 'r+')
  writeSync(file, Buffer.alloc(page, 0xff), 0, page, (rootpage - 1) * page)
  closeSync(file)
  const { library, owner } = await kitchen({}, { location })
  expect((await library.operations.doctor(owner)).findings[0]).toMatchObject({ state: 'damaged', path: null })
})

describeOnPostgres('the doctor and amcheck', () => {
  test('it says when amcheck is absent, and otherwise reports what that finds', async () => {
    const location = await newDatabase()
    const { library, owner } = await kitchen(files, { location })
    const findings = async () => (await library.operations.doctor(owner)).findings
    expect(await findings()).toMatchObject([{ state: 'noted', message: expect.stringContaining('CREATE EXTENSION') }])
    await query(location.databaseUrl, 'CREATE EXTENSION amcheck')
    expect(await findings()).toEqual([])
    // Now the index claims to cover a column whose values it does not hold.
    await query(location.databaseUrl, "UPDATE pg_index SET indkey = '3' WHERE indexrelid = 'files_by_name'::regclass")
    expect(await findings()).toMatchObject([{ state: 'damaged', message: expect.stringContaining('files_by_name') }])
  })
})
